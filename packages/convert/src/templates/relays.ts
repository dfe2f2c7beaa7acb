// A value that goes from one resource to the XR's status, and from there to another, can be read directly.
import type { Expression, Statement } from '../code/syntax.ts'
import { walk } from '../code/walk.ts'
import { asRead } from './values/live.ts'
import { argumentsOf, beforeEmptyFallback, isWithin, pathOf, some } from './values/shapes.ts'
import { subjectOf } from './values/truth.ts'

/** The fields of the status that are read, and that are written once, always, and with a field of a resource. */
export function relaysIn(body: readonly Statement[], others: unknown): Map<string, Expression> {
  const [written, read] = [[] as string[], [] as string[]]
  walk([body, others], (node) => {
    if (node.kind === 'assign') written.push(pathOf(node.target) ?? '')
    const path = node.kind === 'member' ? pathOf(node) : undefined
    if (path?.startsWith('this.observed.status.')) read.push(path.replace('.observed', ''))
  })
  const relays = new Map<string, Expression>()
  for (const statement of body) {
    const isGuarded = statement.kind === 'if' && !statement.otherwise?.length
    for (const each of isGuarded ? statement.body : [statement]) {
      if (each.kind !== 'assign') continue
      const target = pathOf(each.target) ?? ''
      const source = sourceOf(each.value)
      if (!source || !read.includes(target)) continue
      const tested = isGuarded ? asRead(subjectOf(statement.test)) : undefined
      const isAlways =
        !isGuarded ||
        (tested &&
          (tested.field === '.observed'
            ? isWithin(pathOf(source) ?? '', pathOf(tested.resource) ?? '')
            : isWithin(pathOf(source) ?? '', pathOf(tested.expression) ?? '')))
      if (isAlways && written.filter((other) => isWithin(target, other) || isWithin(other, target)).length === 1)
        relays.set(target, source)
    }
  }
  return relays
}

/** The field of a resource with a literal key that a value is, printing aside. */
function sourceOf(value: Expression): Expression | undefined {
  const inner =
    argumentsOf(value, 'unquoted')?.[0] ?? argumentsOf(value, 'Sprig.text')?.[0] ?? beforeEmptyFallback(value)
  if (inner) return sourceOf(inner)
  return asRead(value) && !some(value, (node) => node.kind === 'name' && node.name !== 'this')
    ? { ...value, comments: undefined }
    : undefined
}
