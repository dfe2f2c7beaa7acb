import { because, type Edge, type EdgeField } from '@crossweave/graph'
import { formatFieldPath } from '@crossweave/resource'
import { type Influence, Label, type Path } from '@crossweave/tracking'
import type { Composed } from '../members/composed.ts'
import { fieldOf, type Subject, subjectOf } from '../members/subject.ts'
import type { Field } from './render.ts'

const MAX_TESTED = 8

/** Works out which objects each resource uses, from the labels of its fields. */
export class Edges {
  readonly all: Edge[] = []

  add(resource: Composed, fields: readonly Field[]): void {
    const { control, dependencies } = resource
    const only = fields.length === 1 ? fields[0] : undefined
    const [influence, another] = only?.label.influences ?? []
    if (only && influence?.control === false && !another && !dependencies && control === Label.NONE) {
      // The usual case, in a loop over many resources.
      const { source } = influence
      this.#addEdge(resource, subjectOf(source), [{ to: formatFieldPath(only.path), from: fieldOf(source) }])
      return
    }
    const uses = new Map<Subject, { to: string; influence: Influence }[]>()
    const use = (path: Path, influence: Influence) => {
      const entry = { to: formatFieldPath(path), influence }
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
      if (edge && !used.has(subject)) edge.tested = true
    }
    const linked = new Set(uses.keys())
    for (const { subject } of dependencies ?? []) {
      if (subject !== undefined && !linked.has(subject) && linked.add(subject)) this.#addEdge(resource, subject, [])
    }
    for (const { source } of deciding(control, used, 2)) {
      if (linked.has(subjectOf(source)) || !linked.add(subjectOf(source))) continue
      const edge = this.#addEdge(resource, subjectOf(source), [])
      if (edge) Object.assign(edge, { tested: true }, because({ kind: 'condition', field: fieldOf(source) }))
    }
  }

  #addEdge(resource: Composed, subject: Subject, fields: EdgeField[]): Edge | undefined {
    const { target } = subject
    if ('requirement' in target || subject === resource || subject.exists === false || resource.isOutput)
      return undefined
    const edge = { by: resource.key, of: target, fields }
    this.all.push(edge)
    return edge
  }
}

/**
 * The tests that give edges. One over many resources, as in a filter, is no tie to each of them: that is assumed when
 * there are `several` and the resource takes a value from one of those, or when there are more than a handful.
 */
function deciding(label: Label, used: Set<Subject>, several: number): Influence[] {
  const tests = label.influences.filter(({ control }) => control)
  if (tests.length === 0) return tests
  const subjects = new Set(tests.map(({ source }) => subjectOf(source)))
  const isSweep =
    subjects.size > MAX_TESTED || (subjects.size >= several && [...used].some((subject) => subjects.has(subject)))
  return isSweep ? [] : tests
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
