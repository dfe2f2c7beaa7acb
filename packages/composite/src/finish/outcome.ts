import type { Carried, Edge, EdgeField, Held, Wait } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { type Influence, Label, type Path, type Source } from '@crossweave/tracking'
import { Composed } from '../members/composed.ts'
import { fieldOf, READINESS_FIELD, readOf, type Subject, subjectOf } from '../members/subject.ts'
import { isAwaited } from '../pass.ts'
import type { Field, Rendered } from './render.ts'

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
  readonly #paths = new Map<string, string>()

  addEdges(resource: Composed, fields: readonly Field[]): void {
    const { control, dependencies } = resource
    const uses = new Map<Subject, { to: string; influence: Influence }[]>()
    for (const { path, label } of fields) {
      for (const influence of label.influences) {
        // A condition around the whole resource is told once, and not for each field.
        if (influence.control && control.influences.includes(influence)) continue
        const subject = subjectOf(influence.source)
        const use = { to: this.#format(path), influence }
        if (uses.get(subject)?.push(use) === undefined) uses.set(subject, [use])
      }
    }
    for (const [subject, used] of uses) {
      const edge = this.#addEdge(resource, subject, edgeFields(used))
      if (edge && used.every(({ influence }) => influence.control)) this.weak.add(edge)
    }
    if (dependencies === undefined && control === Label.NONE) return
    const linked = new Set(uses.keys())
    for (const { subject } of dependencies ?? []) {
      if (subject !== undefined && !linked.has(subject) && linked.add(subject)) this.#addEdge(resource, subject, [])
    }
    for (const { source } of control.influences) {
      if (linked.has(subjectOf(source)) || !linked.add(subjectOf(source))) continue
      const edge = this.#addEdge(resource, subjectOf(source), [])
      if (edge)
        this.weak.add(Object.assign(edge, { found: `Composed on a condition: ${fieldOf(source) || 'it exists'}` }))
    }
  }

  /** Notes what `label` waits for. With no `by`, it is the XR or the context that waits. */
  addWaits(by: string | undefined, to: Path | undefined, label: Label, except = Label.NONE): void {
    for (const influence of label.influences) {
      if (isAwaited(influence) && !except.influences.includes(influence)) {
        this.waits.push({
          ...(by !== undefined && { by }),
          ...(to?.length && { to: this.#format(to) }),
          ...waitFor(influence.source),
        })
      }
    }
  }

  /** Notes where the values of the context or the XR's status came from, for the next script step. */
  carry(prefix: Path, { fields, holes }: Rendered): void {
    const places = [
      ...fields.filter(({ label }) => !label.influences.some(isAwaited)),
      ...holes.map(({ keep, path, label }) => ({ path: path.slice(0, keep.length), label })),
    ]
    for (const { path, label } of places) {
      const reads = label.influences.map((influence) => ({
        ...readOf(influence.source),
        ...(isAwaited(influence) && { unknown: true as const }),
        ...(influence.source.secret && !influence.control && { secret: true as const }),
      }))
      this.carried.push({ path: [...prefix, ...path], reads })
    }
    for (const { path, label } of holes) this.addWaits(undefined, [...prefix, ...path], label)
  }

  #addEdge(resource: Composed, subject: Subject, fields: EdgeField[]): Edge | undefined {
    const { target } = subject
    const exists = !(subject instanceof Composed) || subject.live !== undefined || subject.isComposed
    if ('requirement' in target || subject === resource || !exists || resource.isOutput) return undefined
    const edge = { by: resource.key, of: target, fields }
    this.edges.push(edge)
    return edge
  }

  /** Resources of one kind have the same paths. */
  #format(path: Path): string {
    const key = path.join('\0')
    let text = this.#paths.get(key)
    if (text === undefined) {
      text = formatFieldPath(path)
      this.#paths.set(key, text)
    }
    return text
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
