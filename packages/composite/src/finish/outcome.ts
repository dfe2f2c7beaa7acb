import { because, type Carried, type Edge, type EdgeField, type Held, type Wait } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { type Influence, Label, type Path, type Source } from '@crossweave/tracking'
import { Composed } from '../members/composed.ts'
import { fieldOf, READINESS_FIELD, readOf, type Subject, subjectOf } from '../members/subject.ts'
import { isAwaited } from '../pass.ts'
import type { Field, Rendered } from './render.ts'

const MAX_TESTED = 8
const MAX_WAITS = 8

/** What a pass has to say for itself: the makings of its graph and its condition. */
export class Outcome {
  readonly edges: Edge[] = []
  /** Edges that no value travels along. They give way in a cycle. */
  readonly weak = new Set<Edge>()
  readonly held: Held[] = []
  readonly waits: Wait[] = []
  readonly carried: Carried[] = []
  readonly previews = new Map<string, JsonObject>()
  /** For each resource that the script wrote, the paths that a skipped branch would have. */
  readonly skipped = new Map<string, Path[]>()
  /** Live resources that have an unknown and must fail for it. */
  readonly fatal: string[] = []
  readonly postponed: string[] = []
  readonly postponedFields: string[] = []
  #lastPath: Path = []
  #lastText = ''
  #lastFields: EdgeField[] = []

  addEdges(resource: Composed, fields: readonly Field[]): void {
    const { control, dependencies } = resource
    const only = fields.length === 1 ? fields[0] : undefined
    const [influence, another] = only?.label.influences ?? []
    if (only && influence?.control === false && !another && !dependencies && control === Label.NONE) {
      // The usual case, in a loop over many resources: they all share one list.
      const to = this.#format(only.path)
      const from = fieldOf(influence.source)
      if (this.#lastFields[0]?.to !== to || this.#lastFields[0].from !== from) this.#lastFields = [{ to, from }]
      this.#addEdge(resource, subjectOf(influence.source), this.#lastFields)
      return
    }
    const uses = new Map<Subject, { to: string; influence: Influence }[]>()
    const use = (path: Path, influence: Influence) => {
      const entry = { to: this.#format(path), influence }
      if (uses.get(subjectOf(influence.source))?.push(entry) === undefined)
        uses.set(subjectOf(influence.source), [entry])
    }
    for (const { path, label } of fields)
      for (const influence of label.influences) if (!influence.control) use(path, influence)
    const used = new Set(uses.keys())
    for (const { path, label } of fields) {
      // A condition around the whole resource is told once, and not for each field.
      for (const influence of deciding(label.without(control), used, 3)) use(path, influence)
    }
    for (const [subject, all] of uses) {
      const edge = this.#addEdge(resource, subject, edgeFields(all))
      if (edge && !used.has(subject)) this.weak.add(edge)
    }
    const linked = new Set(uses.keys())
    for (const { subject } of dependencies ?? []) {
      if (subject !== undefined && !linked.has(subject) && linked.add(subject)) this.#addEdge(resource, subject, [])
    }
    for (const { source } of deciding(control, used, 2)) {
      if (linked.has(subjectOf(source)) || !linked.add(subjectOf(source))) continue
      const edge = this.#addEdge(resource, subjectOf(source), [])
      if (edge) this.weak.add(Object.assign(edge, because({ kind: 'condition', field: fieldOf(source) })))
    }
  }

  /** Notes what `label` waits for. With no `by`, it is the XR or the context that waits. */
  addWaits(by: string | undefined, to: Path | undefined, label: Label, except = Label.NONE): void {
    const awaited = label.without(except).influences.filter(isAwaited)
    // A value may be made of any number of fields. What a branch waits for is in the draft in any case.
    const shown = [
      ...awaited.filter(({ control }) => !control),
      ...awaited.filter(({ control }) => control).slice(0, MAX_WAITS),
    ]
    for (const { source } of shown) {
      this.waits.push({
        ...(by !== undefined && { by }),
        ...(to?.length && { to: this.#format(to) }),
        ...waitFor(source),
      })
    }
  }

  /** Notes where the values of the context or the XR's status came from, for the next script step. */
  carry(prefix: Path, { fields, holes }: Rendered): void {
    for (const { path, label } of fields) {
      if (label !== Label.NONE && !label.influences.some(isAwaited))
        this.carried.push({ path: [...prefix, ...path], reads: label.influences.map(carriedRead) })
    }
    for (const { path, keep, label } of holes) {
      this.carryUnknown([...prefix, ...path.slice(0, keep.length)], label)
      this.addWaits(undefined, [...prefix, ...path], label)
    }
  }

  /** Tells the next script step not to build on a value that was left out, or kept from observed state. */
  carryUnknown(path: Path, label: Label): void {
    const reads = label.influences.filter(isAwaited).slice(0, MAX_WAITS).map(carriedRead)
    if (reads.length > 0) this.carried.push({ path: [...path], reads })
  }

  #addEdge(resource: Composed, subject: Subject, fields: EdgeField[]): Edge | undefined {
    const { target } = subject
    const exists = !(subject instanceof Composed) || subject.live !== undefined || subject.isComposed
    if ('requirement' in target || subject === resource || !exists || resource.isOutput) return undefined
    const edge = { by: resource.key, of: target, fields }
    this.edges.push(edge)
    return edge
  }

  /** One resource after another tends to have the same path. */
  #format(path: Path): string {
    const last = this.#lastPath
    if (path.length !== last.length || path.some((key, index) => key !== last[index])) {
      this.#lastPath = path
      this.#lastText = formatFieldPath(path)
    }
    return this.#lastText
  }
}

/**
 * The tests that give edges. One over many resources, as in a filter, is no tie to each of them: that is assumed when
 * there are `several` and the resource takes a value from one of those, or when there are more than a handful.
 */
function deciding(label: Label, used: Set<Subject>, several: number): Influence[] {
  const tests = label.influences.filter(({ control }) => control)
  const subjects = new Set(tests.map(({ source }) => subjectOf(source)))
  const isSweep =
    subjects.size > MAX_TESTED || (subjects.size >= several && [...used].some((subject) => subjects.has(subject)))
  return isSweep ? [] : tests
}

function carriedRead(influence: Influence): Carried['reads'][number] {
  return {
    ...readOf(influence.source),
    ...(isAwaited(influence) && { unknown: true as const }),
    ...(influence.source.secret && !influence.control && { secret: true as const }),
  }
}

export function waitFor(source: Source): Wait {
  const read = readOf(source)
  const lacking = source.owner.isSettled(source.path) && read.from !== READINESS_FIELD
  return { ...read, ...(lacking && { lacking }), ...(source.usedAs && { usedAs: source.usedAs }) }
}

/** One line for each field and source, without those that a line about a whole container covers. */
function edgeFields(uses: { to: string; influence: Influence }[]): EdgeField[] {
  if (uses.length === 1) return uses.map(({ to, influence }) => ({ to, from: fieldOf(influence.source) }))
  const data = uses.filter(({ influence }) => !influence.control)
  const targets = new Set(data.map(({ to }) => to))
  const whole = new Set(data.map(({ to, influence }) => `${to} = ${fieldOf(influence.source)}`))
  const lines = new Map<string, EdgeField>()
  for (const { to, influence } of uses) {
    const { source, control } = influence
    const covered = source.path.some((_key, length) =>
      whole.has(`${to} = ${formatFieldPath(source.path.slice(0, length))}`),
    )
    if (!covered && !(control && targets.has(to)))
      lines.set(`${to} = ${fieldOf(source)}`, { to, from: fieldOf(source) })
  }
  return [...lines.keys()].sort().map((line) => lines.get(line) as EdgeField)
}
