import { type Instance, type Marks, release } from '@crossweave/graph'
import { type DesiredResource, type JsonObject, Ready, toJson } from '@crossweave/proto'
import { findCondition, formatFieldPath, hasUnknownReadiness, isReady } from '@crossweave/resource'
import type { EvaluatedResource, Lifecycle, Output } from '../../evaluation.ts'
import { answeredSchema } from '../../kind-schemas.ts'
import { overlaps } from '../../lifecycle/paths.ts'
import { keyOf, type Path, publishedPath } from '../../reads.ts'
import { StepError } from '../../step-error.ts'
import { providerError } from '../failing.ts'
import { REPLACEMENT } from '../rules.ts'
import { areTwins, collisionWith } from './collisions.ts'
import { hasChanged, recordOf } from './differences.ts'
import { leaveToOthers } from './ignore.ts'
import type { Placing } from './placing.ts'

/** A resource with `replaceOn`, held against its live objects. */
export class Replacement {
  /** What to record on the object that gets what is written. An uncertain path keeps its record. */
  readonly record: Record<string, string> = {}
  /** The paths that call for a new object. */
  readonly changed: Path[]
  /** Another object that has what is written: the new one or, if the edit is undone late, the old one. */
  readonly match: Instance | undefined
  readonly #uncertain = new Set<Path>()
  readonly #output: Output
  readonly #lifecycle: Lifecycle
  readonly #current: Instance | undefined

  constructor(
    private readonly placing: Placing,
    private readonly resource: EvaluatedResource,
    private readonly entry: DesiredResource,
  ) {
    this.#output = resource.output as Output
    this.#lifecycle = resource.lifecycle as Lifecycle
    this.#current = placing.instancesOf(resource.key)[0]
    const { holes, skipped, guards } = this.#output
    const doubted = [...holes, ...skipped, ...guards]
    for (const { path } of this.#lifecycle.replaceOn) {
      const name = formatFieldPath(path)
      const isUncertain =
        this.#current && (placing.deciding.draft.isFrozen || doubted.some(({ keep }) => overlaps(path, keep)))
      if (isUncertain) this.#uncertain.add(path)
      const record = isUncertain ? this.#current?.marks.written?.[name] : recordOf(this.#written, this.#output, path)
      if (record !== undefined) this.record[name] = record
    }
    this.changed = this.#current ? this.#changedFrom(this.#current) : []
    const others = this.changed.length > 0 ? placing.instancesOf(resource.key).slice(1) : []
    this.match = others.find((other) => this.#changedFrom(other).length === 0)
  }

  /**
   * Places the objects of a resource that is to be replaced, or may be, and says whether that took in what is written.
   * `changing` has the keys of all that are to be replaced.
   */
  place(marks: Marks, changing: ReadonlySet<string>): boolean {
    const { placing, resource } = this
    const { key } = resource
    const [current, ...others] = placing.instancesOf(key)
    if (current === undefined) return false
    const { draft, outcome } = placing.deciding
    const { holes, skipped } = this.#output
    const source = this.#sources().find((other) => changing.has(other))
    const verdict = outcome.verdicts.of(REPLACEMENT, {
      key,
      hasChanged: this.changed.length > 0,
      // To go back to a protected object deletes nothing: the one in service is then kept.
      isProtected: (current.marks.protect === true || resource.protect === true) && !this.match?.marks.protect,
      isCertain:
        !draft.isFrozen &&
        this.#uncertain.size + holes.length + skipped.length + resource.guessed.length + resource.blockers.length === 0,
      followsReplacement: source !== undefined,
    })
    if (verdict === 'wait' || (verdict === 'update' && this.#uncertain.size > 0)) {
      for (const other of others) if (other.pending) placing.keep(other, 'replacing')
    }
    if (verdict === 'update') return false

    if (verdict === 'replace') {
      this.#replace(current, others, marks)
    } else if (verdict === 'refuse') {
      this.#stay(
        current,
        'Protected',
        `${key} is protected, so it stays as it is and is not replaced for ${this.#fields}. Undo that change, or ${release(key)}`,
      )
    } else {
      this.#stay(
        current,
        'Replacing',
        `${key} stays as it is, and is replaced for ${this.#fields} once ${source === undefined ? 'all that its replacement needs is known' : `${source} has been`}`,
      )
    }
    return true
  }

  #replace(current: Instance, others: readonly Instance[], marks: Marks): void {
    const { placing, resource, entry } = this
    const { key } = resource
    const xrNamespace = placing.view.actual.observed.composite?.resource.stringAt('metadata', 'namespace') || undefined
    const collision = collisionWith(this.#written, current, xrNamespace)
    if (collision !== undefined) {
      throw new StepError(
        `${this.#lifecycle.replaceOn[0]?.at}: Resource "${key}" cannot be replaced for ${this.#fields}, as the new object would have the same ${collision} as the old. Make that depend on ${this.#fields}, or leave it out`,
      )
    }
    const next = this.match
    if (next === undefined && others.some((other) => collisionWith(this.#written, other, xrNamespace))) {
      this.#stay(
        current,
        'Replacing',
        `${key} is replaced for ${this.#fields} once an earlier object of the same name is gone`,
      )
      return
    }
    const serial = next?.pending ? next.serial : Math.max(...[current, ...others].map((one) => one.serial)) + 1
    const under = next?.under ?? placing.freeKey(key, serial)
    const obstacle = this.#obstacle(current, next)
    const json = next ? leaveToOthers(this.#written, this.#lifecycle.ignoreChanges, next.object) : this.#written
    const place = { key, under, serial, was: current.was, ...(obstacle !== undefined && { pending: true as const }) }
    placing.put(
      place,
      { ...entry, resource: json, ready: obstacle === undefined ? Ready.TRUE : Ready.FALSE },
      { ...marks, written: this.record },
    )
    placing.targets.set(key, under)
    placing.keep(current, 'replacing', { ready: entry.ready })
    placing.say(
      current,
      'Replacing',
      `${key} is being replaced for ${this.#fields}. ${obstacle ?? 'The new object is ready, and its dependents move over'}`,
    )
  }

  /** Why the new object cannot go into service yet. */
  #obstacle(current: Instance, next: Instance | undefined): string | undefined {
    const { request, evaluation, readyOnTrial } = this.placing.deciding
    const waiting = 'The old object stays in service until the new one is ready'
    if (!next?.pending || next.object.at('metadata', 'deletionTimestamp')) return waiting
    const { object } = next
    if (areTwins(current, next)) {
      return `The new object, ${object.stringAt('metadata', 'name')}, manages the same external resource as the old. Undo the change, or give it another name in the cloud`
    }
    const error = providerError(object, evaluation.secrets)
    if (findCondition(object, 'Synced')?.status === 'False') return `${waiting}, and that is not synced${error}`
    const schema = answeredSchema(request, object)
    const isUp = this.#lifecycle.statesReadiness
      ? readyOnTrial.has(next.under) && (isReady(object, schema) || hasUnknownReadiness(object, schema))
      : isReady(object, schema)
    return isUp ? undefined : waiting
  }

  #stay(current: Instance, reason: 'Protected' | 'Replacing', message: string): void {
    this.placing.keep(current, 'unchanged', { ready: this.entry.ready })
    this.placing.targets.set(current.key, current.under)
    this.placing.say(current, reason, message)
  }

  #changedFrom(instance: Instance): Path[] {
    return this.#lifecycle.replaceOn
      .map(({ path }) => path)
      .filter((path) =>
        // With live values in its holes, an uncertain path differs only in what is certain.
        this.#uncertain.has(path)
          ? hasChanged(toJson(this.entry.resource) as JsonObject, undefined, instance, path)
          : hasChanged(this.#written, this.record[formatFieldPath(path)], instance, path),
      )
  }

  /** The resources that its `replaceOn` fields are made from. */
  #sources(): string[] {
    const isWatched = (to: string) => this.#lifecycle.replaceOn.some(({ path }) => overlaps(path, publishedPath(to)))
    return this.placing.graph.edges
      .filter(({ by, fields }) => by === this.resource.key && fields.some(({ to }) => isWatched(to)))
      .flatMap((edge) => keyOf(edge) ?? [])
      .filter((key) => key !== this.resource.key)
  }

  get #written(): JsonObject {
    return this.#lifecycle.written as JsonObject
  }

  get #fields(): string {
    return [...new Set(this.changed.map(formatFieldPath))].join(' and ')
  }
}
