import type * as ES from 'estree'
import { staticKey } from '../syntax.ts'
import { type Emitter, quote } from './emitter.ts'
import { expression, namedExpression, shortCircuit } from './expressions.ts'

/** A value for a variable or member of the author's or, with no target, an assignment to a variable of ours. */
export interface Step {
  target?: ES.Identifier | ES.MemberExpression
  value: string
}

/** Turns a pattern into plain reads, since the language's own destructuring would bypass tracking. */
export function destructure(e: Emitter, pattern: ES.Node, value: string, source?: ES.Node): Step[] {
  switch (pattern.type) {
    case 'Identifier':
    case 'MemberExpression':
      return [{ target: pattern, value }]
    case 'AssignmentPattern': {
      const { left, right } = pattern
      const fallback = () => namedExpression(e, right, left.type === 'Identifier' ? left.name : undefined)
      return destructure(e, left, shortCircuit(e, pattern, '=', value, fallback))
    }
    case 'ObjectPattern':
      return objectPattern(e, pattern, value, source && e.describe(source))
    case 'ArrayPattern':
      return arrayPattern(e, pattern, value, source && e.describe(source))
    default:
      return e.refuse(pattern, `${pattern.type} is not supported here`)
  }
}

/** Folds our own assignments into the declarations that follow them: `[name, value]`, or no name for what is left. */
export function bindings(steps: Step[]): [name: string | undefined, value: string][] {
  const result: [string | undefined, string][] = []
  let pending = ''
  for (const { target, value } of steps) {
    if (target === undefined) {
      pending += `${value},`
    } else {
      result.push([(target as ES.Identifier).name, pending === '' ? value : `(${pending}${value})`])
      pending = ''
    }
  }
  return pending === '' ? result : [...result, [undefined, `(${pending}0)`]]
}

/** The declarators that bind `pattern` to `value`. */
export function declarators(e: Emitter, kind: string, pattern: ES.Node, value: string, source?: ES.Node): string {
  return bindings(destructure(e, pattern, value, source))
    .map(([name, code]) => {
      // A var outlives the branch that it is declared in.
      return name === undefined ? `{}=${code}` : `${name}=${kind === 'var' ? e.op(pattern, 'assign', code) : code}`
    })
    .join()
}

function objectPattern(e: Emitter, pattern: ES.ObjectPattern, value: string, name: string | undefined): Step[] {
  const object = e.temp()
  const steps: Step[] = [{ value: `${object}=${value}` }]
  const keys: string[] = []
  for (const item of pattern.properties) {
    if (item.type === 'RestElement') {
      steps.push(...destructure(e, item.argument, e.op(item, 'restMembers', object, `[${keys.join()}]`)))
      continue
    }
    const spelled = staticKey(item.key, item.computed)
    const key = spelled === undefined ? e.temp() : quote(spelled)
    if (spelled === undefined) steps.push({ value: `${key}=${expression(e, item.key)}` })
    keys.push(key)
    const read = e.op(item, 'get', object, key, name)
    const nested = name !== undefined && spelled !== undefined ? quote(`${JSON.parse(name)}.${spelled}`) : undefined
    steps.push(
      ...(item.value.type === 'ObjectPattern'
        ? objectPattern(e, item.value, read, nested)
        : destructure(e, item.value, read)),
    )
  }
  return steps
}

function arrayPattern(e: Emitter, pattern: ES.ArrayPattern, value: string, name: string | undefined): Step[] {
  const items = e.temp()
  const hasRest = pattern.elements.at(-1)?.type === 'RestElement'
  const count = pattern.elements.length - Number(hasRest)
  const steps: Step[] = [{ value: `${items}=${e.op(pattern, 'unpack', value, String(count), String(hasRest), name)}` }]
  pattern.elements.forEach((item, index) => {
    if (item !== null)
      steps.push(...destructure(e, item.type === 'RestElement' ? item.argument : item, `${items}[${index}]`))
  })
  return steps
}
