import { InputError } from '@crossweave/pipeline/files'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import type { Schema } from '@crossweave/schemas'
import { assign, commented, literal, UNDEFINED, when } from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { ANY } from '../code/types.ts'
import { type Context, type Merge, overlap, type Patch } from './model.ts'
import { assignment, type Locate, statementsOf } from './statements.ts'
import {
  type Branch,
  childrenOf,
  expressionOf,
  isNothing,
  isSure,
  nearest,
  patched,
  type Tree,
  update,
} from './tree.ts'
import { certain, go, merged, mergeOptions, orElse, orFail, possible, testOf, type Value } from './value.ts'

export type Write = Pick<Patch, 'at' | 'target' | 'comments'> & Partial<Pick<Patch, 'merge' | 'hasWildcard'>>

/** An object that patches write to. They go into its literals where they can, and else follow as statements, in order. */
export class Target {
  readonly #later: Statement[] = []
  /** The paths that only the running script knows the contents of. */
  readonly #written: FieldPath[]

  /** `unknown` are the paths that may hold something already. With `[[]]`, all may. `read` is for where reading needs `?.`. */
  constructor(
    readonly tree: Branch,
    private readonly locate: Locate,
    private readonly context: Context,
    unknown: readonly FieldPath[] = [],
    private readonly read: Locate = locate,
  ) {
    this.#written = [...unknown]
  }

  write(write: Write, value: Value): void {
    const { target, merge, comments } = write
    if (write.hasWildcard) this.#writeEach(write, value)
    else if (this.#isInTree(write) && !isBulky(value))
      update(this.tree, target, (present) => patched(present, value, merge, comments))
    else {
      const place = this.locate(target)
      const change = (given: Expression) => (merge ? merged(this.read(target), given, merge) : given)
      // To merge nothing changes nothing, so that needs no test.
      const statement =
        merge && value.isCopy
          ? assign(place, change(orElse(value)))
          : assignment(place, { ...value, expression: change(value.expression) }, true)
      this.add(commented(statement, comments), [target])
    }
  }

  /** Merges what has been written to a path into `present`. */
  mergeInto(write: Write, present: Expression, merge: Merge, shape: Schema): void {
    const place = this.locate(write.target)
    if (!this.#isInTree(write)) {
      this.add(assign(place, merged(present, place, merge, shape)), [write.target])
      return
    }
    update(this.tree, write.target, (node) => {
      const value = node ? merged(present, expressionOf(node), merge) : present
      return { value: node && isSure(node) ? certain(value) : possible(value), comments: node?.comments ?? [] }
    })
  }

  /** Takes out a placeholder of the base, where a statement to come is sure to replace it. */
  drop(path: FieldPath): void {
    const { node, rest } = nearest(this.tree, path)
    const isPlaceholder = rest.length === 0 && 'value' in node && node.isScalar && node.comments.length === 0
    if (isPlaceholder && typeof path.at(-1) === 'string' && this.isAllInTree(path))
      update(this.tree, path, () => ({ value: certain(UNDEFINED), comments: [] }))
  }

  /** Adds a statement that may change these paths. */
  add(statement: Statement, paths: readonly FieldPath[]): void {
    this.#later.push(statement)
    // Items of a list are written in the order of their patches.
    this.#written.push(...paths.map((path) => before(path, (step) => typeof step === 'number')))
  }

  /** Whether the tree tells all that is at a path. */
  isAllInTree(path: FieldPath): boolean {
    return !this.#written.some((each) => overlap(each, path))
  }

  statements(depth: number): Statement[] {
    return [...statementsOf(this.tree, [], this.locate, depth), ...this.#later]
  }

  #isInTree({ target, at }: Write): boolean {
    if (!this.isAllInTree(target)) return false
    const { node, rest } = nearest(this.tree, target)
    if (rest.length === 0) return true
    const isWrong = 'children' in node ? node.isList !== (typeof rest[0] === 'number') : node.isScalar
    if (!isWrong) return 'children' in node
    const parent = formatFieldPath(target.slice(0, -rest.length))
    const wanted = typeof rest[0] === 'number' ? 'a list' : 'a map'
    throw new InputError(
      `this patch fails whenever it applies, as ${parent} is not ${wanted}`,
      this.context.step.source.placeOf(at),
    )
  }

  #writeEach(write: Write, value: Value): void {
    const prefix = before(write.target, (step) => step === '*')
    const paths = this.isAllInTree(prefix) ? expand(this.tree, write.target, []) : undefined
    const problem = `${formatFieldPath(write.target)} matches no field`
    if (paths?.length === 0)
      throw new InputError(
        `this patch fails whenever it applies, as ${problem}`,
        this.context.step.source.placeOf(write.at),
      )
    for (const [index, target] of (paths ?? []).entries()) {
      this.write({ ...write, target, hasWildcard: false, comments: index === 0 ? write.comments : [] }, value)
    }
    if (paths) return
    const [place, rest] = [this.locate(prefix), literal(formatFieldPath(write.target.slice(prefix.length)))]
    const each = go('setEach', [
      this.read(prefix),
      rest,
      value.expression,
      ...(write.merge ? [mergeOptions(write.merge)] : []),
    ])
    const [statement, test] = [
      assign(place, orFail(each, ANY, `${formatFieldPath(write.target)} to match a field`, this.context)),
      testOf(value),
    ]
    this.add(commented(test ? when(test, [statement]) : statement, write.comments), [prefix])
  }
}

/** The fields that a path with `[*]` stands for, unless that depends on the XR. */
function expand(node: Tree, [step, ...rest]: FieldPath, path: FieldPath): FieldPath[] | undefined {
  if (!isSure(node)) return undefined
  if (step === undefined) return [path]
  if ('value' in node) return node.isScalar || isNothing(node) ? [] : undefined
  const found = childrenOf(node)
    .filter(([key]) => step === '*' || key === step)
    .map(([key, child]) => expand(child, rest, [...path, key]))
  return found.every((paths) => paths !== undefined) ? found.flat() : undefined
}

/** Text of many lines reads better in an `if` of its own than in an arm of `?:`. */
function isBulky({ needs, expression }: Value): boolean {
  return needs.length > 0 && expression.kind === 'template' && codeOf(expression).includes('\n')
}

function before(path: FieldPath, isEnd: (step: string | number) => boolean): FieldPath {
  return path.some(isEnd) ? path.slice(0, path.findIndex(isEnd)) : path
}
