// Writes a tree as assignments.

import type { FieldPath } from '@crossweave/resource'
import { assign, comment, commented, when } from '../code/build.ts'
import { codeOf, WIDTH } from '../code/print.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { childrenOf, expressionOf, isNothing, isSure, literalOf, presenceOf, type Tree } from './tree.ts'
import { orElse, testOf, type Value } from './value.ts'

/** The columns that a statement of `compose()` has. */
const ROOM = WIDTH - 4
const LONGEST_TARGET = 90
const FEW = 2

/** Where the fields of an object are written in the script. */
export type Locate = (path: FieldPath) => Expression

/**
 * A map is written as a literal if that fits on a line or has many fields, and else field by field, as is one less deep
 * than `depth`. A literal would leave an empty map behind where its patches are skipped, so those follow as statements of their own.
 */
export function statementsOf(node: Tree, path: FieldPath, locate: Locate, depth: number): Statement[] {
  const statements = isNothing(node) ? [] : bare(node, path, locate, depth)
  const [first = comment([]), ...rest] = statements
  return node.comments.length > 0 ? [commented(first, node.comments), ...rest] : statements
}

/** One patch as a statement. If the field may have a value already, skipping the patch must leave that. */
export function assignment(target: Expression, value: Value, isOccupied: boolean): Statement {
  const test = testOf(value)
  const needsTest = test && (isOccupied || !value.isCopy)
  return needsTest ? when(test, [assign(target, value.expression)]) : assign(target, orElse(value))
}

function bare(node: Tree, path: FieldPath, locate: Locate, depth: number): Statement[] {
  if ('value' in node)
    return [node.under ? assign(locate(path), expressionOf(node)) : assignment(locate(path), node.value, false)]
  const children = childrenOf(node).filter(([, child]) => !isNothing(child))
  const split = () => childrenOf(node).flatMap(([key, child]) => statementsOf(child, [...path, key], locate, depth))
  const isRoomy = path.length > 0 && children.every(([key]) => codeOf(locate([...path, key])).length < LONGEST_TARGET)
  const canSplit = !node.isList && (!node.isGiven || children.some(([, child]) => isSure(child)))
  if (path.length === 0 || (canSplit && (path.length < depth || (children.length === 1 && isRoomy) || !isSure(node))))
    return split()

  const after: Statement[] = []
  const express = (inner: Tree, at: FieldPath): Expression => {
    if ('value' in inner || !isSure(inner)) return expressionOf(inner)
    return literalOf(inner, (child, key) => {
      if (inner.isList || isSure(child) || ('value' in child && (child.value.isCopy || child.under)))
        return express(child, [...at, key])
      // The index of an item is only known if none before it can be left out.
      if (!hasFixedPlace(node, [...at, key].slice(path.length))) return expressionOf(child)
      after.push(...statementsOf(child, [...at, key], locate, 0))
      return undefined
    })
  }
  const test = presenceOf(node)
  if (test)
    return [
      when(test, [
        assign(
          locate(path),
          literalOf(node, (child) => present(child, children.length)),
        ),
      ]),
    ]
  const [target, whole] = [locate(path), express(node, path)]
  const isOneLine = sizeOf(node) < ROOM / 8 && fitsLine(`${codeOf(target)} = ${codeOf(whole)}`)
  const isFew = isOneLine
    ? children.length - after.length <= 1
    : children.length <= FEW || node.children.has('forProvider')
  const fields = canSplit && isRoomy && isFew ? split() : undefined
  // A long run of assignments with one beginning reads worse than a literal.
  const isBetter = fields && (isOneLine || node.children.has('forProvider') || fields.length <= FEW)
  return isBetter ? fields : [assign(target, whole), ...after]
}

function fitsLine(code: string): boolean {
  return code.length <= ROOM && !code.includes('\n')
}

function sizeOf(node: Tree): number {
  return 'children' in node ? [...node.children.values()].reduce((sum, child) => sum + sizeOf(child), 1) : 1
}

/** An item of a list that is known to be there. If it is the only one, so is it. */
function present(item: Tree, count: number): Expression {
  if (count > 1) return expressionOf(item)
  if ('children' in item) return literalOf(item, (child) => present(child, item.children.size))
  return item.under ? expressionOf(item) : item.value.expression
}

function hasFixedPlace(node: Tree | undefined, [key, ...rest]: FieldPath): boolean {
  if (!node || key === undefined || 'value' in node) return true
  const before = childrenOf(node).filter(([index]) => Number(index) < Number(key))
  const isFixed = !node.isList || (before.length === key && before.every(([, item]) => isSure(item)))
  return isFixed && hasFixedPlace(node.children.get(key), rest)
}
