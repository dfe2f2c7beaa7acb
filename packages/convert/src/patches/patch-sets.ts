import { type FieldPath, getField } from '@crossweave/resource'
import { call, commented, name, path, run, THIS } from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression, FunctionDeclaration, Parameter, Statement } from '../code/syntax.ts'
import { mentions } from '../code/walk.ts'
import { type Context, type Entry, overlap, type Patch, type PatchSet, type SetUse } from './model.ts'
import type { Order } from './order.ts'
import { isChangedLater, locateIn, mergeWithLive, valueFor } from './resource.ts'
import type { Status } from './status.ts'
import { Target } from './target.ts'
import { emptyTree } from './tree.ts'

const RESOURCE = { text: 'Resource', imports: ['Resource'] }

/** One patch of a set, in one resource that uses it. */
interface Use {
  entry: Entry
  index: number
}

/** Makes a method of each patch set that several resources use, if it does the same for all. The others are inlined. */
export class PatchSets {
  readonly #methods = new Map<PatchSet, { method: FunctionDeclaration; paths: FieldPath[]; replaced: FieldPath[] }>()

  constructor(
    private readonly order: Order,
    private readonly variables: ReadonlyMap<Entry, Expression>,
    private readonly status: Status,
    private readonly context: Context,
  ) {
    const sets = new Set(order.entries.flatMap(({ patches }) => patches.flatMap(({ use }) => use?.set ?? [])))
    for (const set of sets) this.#define(set)
  }

  get methods(): FunctionDeclaration[] {
    return [...this.#methods.values()].map(({ method }) => method)
  }

  isFunction(set: PatchSet): boolean {
    return this.#methods.has(set)
  }

  call({ set, comments }: SetUse, resource: Expression, target: Target): void {
    const { method, paths = [], replaced = [] } = this.#methods.get(set) ?? {}
    if (!method) return
    for (const each of replaced) target.drop(each)
    const others = method.parameters.slice(1).map(({ pattern }) => name(pattern as string))
    target.add(commented(run(call(path(THIS, method.name), [resource, ...others])), comments), paths)
  }

  #define(set: PatchSet): void {
    const { context, status } = this
    // What a set writes to the XR goes with the rest of the XR's status.
    const patches = set.patches.filter(({ to }) => to !== 'composite')
    if (!patches[0] || this.#usesOf(patches[0]).length < 2) return
    if (!patches.every((patch) => this.#usesOf(patch).every((use) => this.#isAlike(patch, use)))) return
    const resource = name(context.step.names.child().variable('resource', 'target'))
    const body: Statement[] = []
    const paths: FieldPath[] = []
    const replaced: FieldPath[] = []
    for (const patch of patches) {
      const uses = this.#usesOf(patch)
      const value = valueFor(patch, (uses[0] as Use).entry, status, context)
      if (value?.mayFail && uses.some(({ entry, index }) => isChangedLater(entry, index))) return
      const isTaken =
        uses.some((use) => isOccupied(patch.target, use)) || patch.target.some((step) => typeof step === 'number')
      const target = new Target(emptyTree(), locateIn(resource), context, isTaken ? [[]] : [])
      if (!value) continue
      target.write(patch, value)
      mergeWithLive(patch, value, resource, target, context)
      if (value.needs.length === 0 && !patch.merge) replaced.push(patch.target)
      body.push(...target.statements(Number.POSITIVE_INFINITY))
      paths.push(patch.target)
    }
    if (body.length === 0) return
    const parameters = [{ pattern: codeOf(resource), annotation: RESOURCE }, ...this.#variablesIn(body)]
    const identifier = context.step.names.method(/^(apply|add|set)\b/i.test(set.name) ? set.name : `apply ${set.name}`)
    this.#methods.set(set, {
      method: { kind: 'function', name: identifier, parameters, body, comments: set.comments },
      paths,
      replaced,
    })
  }

  #isAlike(patch: Patch, use: Use): boolean {
    if (patch.to === 'environment' || patch.hasWildcard || this.order.staysRelayed(use.entry, patch)) return false
    if (patch.liveMerge && isChangedLater(use.entry, use.index)) return false
    // A statement can add an item to a list only at its end.
    return patch.target.every(
      (step, depth) =>
        typeof step !== 'number' || step === 0 || isOccupied([...patch.target.slice(0, depth), step - 1], use),
    )
  }

  #usesOf(patch: Patch): Use[] {
    return this.order.entries.flatMap((entry) =>
      entry.patches.flatMap((each, index) => (each.patch === patch ? [{ entry, index }] : [])),
    )
  }

  /** The variables of `compose()` that a method must be given. */
  #variablesIn(body: readonly Statement[]): Parameter[] {
    const { constants } = this.status
    return [
      ...[...this.variables.values()].map((variable) => ({ pattern: codeOf(variable), annotation: RESOURCE })),
      ...constants.flatMap((each) =>
        each.kind === 'const' ? [{ pattern: each.pattern as string, annotation: 'Crossweave.Loose' }] : [],
      ),
    ].filter(({ pattern }) => mentions(body, pattern))
  }
}

/** Whether a path may hold something by the time that a resource comes to one of its patches. */
function isOccupied(keys: FieldPath, { entry, index }: Use): boolean {
  if (!entry.base || (getField(entry.base, keys) ?? null) !== null) return true
  return entry.patches.slice(0, index).some(({ patch }) => patch.to === 'composed' && overlap(patch.target, keys))
}
