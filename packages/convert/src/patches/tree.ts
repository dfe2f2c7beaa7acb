// An object as its base and its patches leave it, so that it can be written as literals and not patch by patch.
import type { JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import {
  array,
  binary,
  commented,
  conditional,
  helper,
  object,
  property,
  spread,
  typeOf,
  UNDEFINED,
} from '../code/build.ts'
import type { Expression } from '../code/syntax.ts'
import { fieldType } from '../code/types.ts'
import type { Context, Merge } from './model.ts'
import { certain, dataOf, go, merged, orElse, possible, testOf, type Value } from './value.ts'

export type Tree = Leaf | Branch

export interface Leaf {
  value: Value
  /** What stays if the patch is skipped. */
  under?: Tree | undefined
  /** Whether it is text, a number, a bool or null, as the base has it. */
  isScalar?: boolean
  comments: string[]
}

export interface Branch {
  isList: boolean
  children: Map<string | number, Tree>
  /** Whether the base has it. If not, it exists only if a patch below it applies. */
  isGiven: boolean
  comments: string[]
}

export function emptyTree(): Branch {
  return { isList: false, children: new Map(), isGiven: false, comments: [] }
}

/** `at` is its place in the step's input, where its comments are. */
export function treeOf(json: JsonValue, at: FieldPath, context: Context): Tree {
  const comments = context.step.source.commentsAt(at)
  if (typeof json !== 'object' || json === null) {
    const expression = json === null && typeof at.at(-1) === 'number' ? helper('Null') : dataOf(json, context)
    return { value: certain(expression), isScalar: true, comments }
  }
  const entries: [string | number, JsonValue][] = Array.isArray(json) ? [...json.entries()] : Object.entries(json)
  const children = new Map(entries.map(([key, each]) => [key, treeOf(each, [...at, key], context)]))
  return { isList: Array.isArray(json), children, isGiven: true, comments }
}

/** The deepest node on a path, and the rest of the path. */
export function nearest(root: Tree, path: FieldPath): { node: Tree; rest: FieldPath } {
  const child = 'children' in root && path[0] !== undefined && root.children.get(path[0])
  return child ? nearest(child, path.slice(1)) : { node: root, rest: path }
}

/** Replaces the node at a path, which must lead through branches only. */
export function update(root: Branch, [key, ...rest]: FieldPath, change: (present: Tree | undefined) => Tree): void {
  if (key === undefined) return
  const present = root.children.get(key)
  if (rest.length === 0) return void root.children.set(key, change(present))
  const child = present && 'children' in present ? present : { ...emptyTree(), isList: typeof rest[0] === 'number' }
  root.children.set(key, child)
  update(child, rest, change)
}

/** The node that a patch leaves in place of `present`. */
export function patched(present: Tree | undefined, value: Value, merge: Merge | undefined, given: string[]): Tree {
  const comments = [...(present?.comments ?? []), ...given]
  const under = present && !isNothing(present) ? { ...present, comments: [] } : undefined
  if (!under || !merge) return { value, under: value.needs.length > 0 ? under : undefined, comments }
  const dropEmpty = merge.append && ('value' in under ? !under.isScalar : under.isList && under.children.size === 0)
  const expression =
    spreadOver(under, value, merge) ?? merged(expressionOf(under), orElse(value), { ...merge, dropEmpty })
  return { value: isSure(under) || value.needs.length === 0 ? certain(expression) : possible(expression), comments }
}

/** Whether it is there, whichever patches are skipped. */
export function isSure(node: Tree): boolean {
  if ('children' in node) return node.isGiven || [...node.children.values()].some(isSure)
  return node.value.needs.length === 0 || (node.under !== undefined && isSure(node.under))
}

/** A null of Resources mode, which only holds a place for a patch. */
export function isNothing(node: Tree): boolean {
  return 'value' in node && node.value.expression === UNDEFINED
}

/** The node in one expression, which is `undefined` if the node is not there. */
export function expressionOf(node: Tree): Expression {
  if ('value' in node) return orElse(node.value, node.under && expressionOf(node.under))
  const [test, whole] = [presenceOf(node), literalOf(node, (child) => expressionOf(child))]
  return test ? conditional(test, whole, UNDEFINED) : whole
}

/** A branch as a literal. A field for which `express` gives nothing is left out. */
export function literalOf(
  branch: Branch,
  express: (child: Tree, key: string | number) => Expression | undefined,
): Expression {
  const members = new Map(
    childrenOf(branch).flatMap(([key, given]) => {
      const child = branch.isList ? withCommentsOutside(given) : given
      const value = isNothing(child) ? undefined : express(child, key)
      return value ? [[key, commented(value, child.comments)] as const] : []
    }),
  )
  if (!branch.isList) return object([...members].map(([key, value]) => property(key, value)))
  // Go fills a gap with null, where a script would close it.
  const length = Math.max(-1, ...[...members.keys()].map(Number)) + 1
  const items = array(Array.from({ length }, (_, index) => members.get(index) ?? UNDEFINED))
  const hasGap =
    members.size < length ||
    childrenOf(branch)
      .slice(0, -1)
      .some(([, item]) => !isSure(item))
  return hasGap ? go('list', [items]) : items
}

export function childrenOf({ children, isList }: Branch): [string | number, Tree][] {
  return isList ? [...children].sort(([a], [b]) => Number(a) - Number(b)) : [...children]
}

/** The test of whether a node is there, unless it always is. */
export function presenceOf(node: Tree): Expression | undefined {
  if (isSure(node)) return undefined
  const tests =
    'children' in node
      ? [...node.children.values()].map(presenceOf)
      : [testOf(node.value), node.under && presenceOf(node.under)]
  return tests.filter((test) => test !== undefined).reduce((any, test) => binary(any, '||', test))
}

/** A comment above an item lets the item stay on one line. */
function withCommentsOutside(item: Tree): Tree {
  if ('value' in item || [...item.children.values()].some((child) => 'children' in child)) return item
  const children = new Map([...item.children].map(([key, child]) => [key, { ...child, comments: [] }]))
  return { ...item, children, comments: [item, ...item.children.values()].flatMap(({ comments }) => comments) }
}

/** Merging two maps of text is a spread. */
function spreadOver(under: Tree, value: Value, { keep }: Merge): Expression | undefined {
  const type = typeOf(value.expression)
  const { type: held, nullable } = fieldType(type).schema
  if (type.schema.type !== 'object' || held !== 'string' || nullable || !('children' in under) || under.isList)
    return undefined
  const own = expressionOf(under)
  // An empty value does not count as one to keep.
  const isKept = (each: Expression) => each.kind === 'literal' && Boolean(each.value)
  if (own.kind !== 'object' || (keep && !own.members.every((member) => isKept(member.value)))) return undefined
  const added = spread(orElse(value))
  return object(keep ? [added, ...own.members] : [...own.members, added])
}
