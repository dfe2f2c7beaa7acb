import { types } from 'node:util'
import { call } from './call.ts'
import { isCompiled } from './compiled.ts'
import { keysLabel, plain } from './contents.ts'
import { framed } from './framed.ts'
import { Label } from './label.ts'
import { cross } from './native.ts'
import { get, toKey } from './read.ts'
import { surveyConversion } from './survey/calls.ts'
import { Handle, isObject, isUnknown, labelOf, Missing, marked, raw, Tracked } from './tracked.ts'
import type { Tracker } from './tracker.ts'

type Operate = (left: number, right: number) => unknown

// Typed as numbers only to satisfy the checker: each operator takes what it takes in JavaScript.
const BINARY: Record<string, Operate> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  negate: (a) => -a,
  plus: (a) => +a,
  invert: (a) => ~a,
  numeric: (a) => -(-a),
  '++': (a) => ++a,
  '--': (a) => --a,
  text: (a, b) => `${a}${b}`,
}

/** An arithmetic, bitwise or relational operator. Unary ones leave `right` out. */
export function compute(t: Tracker, operator: string, left: unknown, right?: unknown): unknown {
  if (isObject(left) || isObject(right)) return computeWithObject(t, operator, left, right)
  if (operator === '+') return (left as number) + (right as number)
  return (BINARY[operator] as Operate)(left as number, right as number)
}

function computeWithObject(t: Tracker, operator: string, left: unknown, right: unknown): unknown {
  const operate = BINARY[operator] as Operate
  if (operator !== 'text' && (operator !== '+' || typeof left === 'number' || typeof right === 'number')) {
    t.hint(left, 'number')
    t.hint(right, 'number')
  }
  const notData = t.shadowOf(raw(left))?.host?.notData ?? t.shadowOf(raw(right))?.host?.notData
  if (notData !== undefined) throw t.typeError(`Cannot make text or a number of it: ${notData}`)
  const label = labelOf(left).join(labelOf(right))
  if (!label.waiting && !isObject(raw(left)) && !isObject(raw(right))) {
    const result = operate(raw(left) as number, raw(right) as number)
    const lacksOperand = raw(left) === undefined || raw(right) === undefined
    return (lacksOperand ? t.inputs.spoil(result, [left, right], label) : undefined) ?? marked(result, label)
  }
  const result = convert(t, [left, right], ([a, b]) => operate(a as number, b as number))
  return operator === '+' || operator === 'text' ? framed(result, left, right) : result
}

function convert(t: Tracker, operands: unknown[], run: (operands: unknown[]) => unknown): unknown {
  return cross(t, operands, { kind: 'language', run, survey: (label) => surveyConversion(t, label, operands) })
}

/** One step of a template literal. */
export function text(t: Tracker, head: unknown, value: unknown, tail: string): unknown {
  if (typeof head === 'string' && !isObject(value)) return `${head}${value as string}${tail}`
  const joined = compute(t, 'text', head, value)
  return tail === '' ? joined : compute(t, 'text', joined, tail)
}

export function equals(t: Tracker, operator: '===' | '!==' | '==' | '!=', left: unknown, right: unknown): unknown {
  const a = raw(left)
  const b = raw(right)
  const negated = operator[0] === '!'
  if (operator.length === 3) return answer(t, (a === b) !== negated, left, right)
  // biome-ignore lint/suspicious/noDoubleEquals: this is the script's own operator
  const loosely = (x: unknown, y: unknown) => (x == y) !== negated
  const converts = isObject(a) !== isObject(b) && a != null && b != null
  return converts ? convert(t, [left, right], ([x, y]) => loosely(x, y)) : answer(t, loosely(a, b), left, right)
}

export function not(t: Tracker, value: unknown): unknown {
  return answer(t, !raw(value), value)
}

export function typeOf(t: Tracker, value: unknown): unknown {
  return answer(t, typeof raw(value), value)
}

export function instanceOf(t: Tracker, value: unknown, type: unknown): unknown {
  if (isUnknown(type)) return answer(t, false, value, type)
  const instance = raw(value)
  const ofScript = raw(type) as new () => unknown
  const test = isObject(ofScript) ? raw(get(t, ofScript, Symbol.hasInstance)) : undefined
  if (typeof test === 'function' && isCompiled(test)) {
    const verdict = call(t, marked(test, labelOf(type)), type, [value])
    return answer(t, Boolean(raw(verdict)), verdict)
  }
  let result = instance instanceof ofScript
  // Node's modules and errors come from the main realm, where Array or Error is another object.
  if (!result && isObject(instance) && t.realm.intrinsics.has(ofScript)) {
    const ofHost: unknown = Reflect.get(globalThis, ofScript.name)
    result = typeof ofHost === 'function' && instance instanceof ofHost
  }
  return answer(t, result, value, type)
}

/** `key in object`, or `Object.hasOwn` when `own`. */
export function has(t: Tracker, key: unknown, object: unknown, own = false): unknown {
  if (isUnknown(key)) return answer(t, false, key, object)
  const host = t.shadowOf(raw(object))?.host
  if (host?.has !== undefined) return marked(host.has(String(raw(key))), labelOf(key).join(labelOf(object)))
  const container = plain(t, object)
  const target = raw(container)
  const name = toKey(key)
  if (container instanceof Missing) return answer(t, false, get(t, container, key))
  if (isUnknown(container) || (!isObject(target) && (container instanceof Handle || labelOf(container).waiting))) {
    return answer(t, false, container, key)
  }
  if (types.isProxy(target)) {
    return convert(t, [container, key], ([proxy]) =>
      own ? Object.hasOwn(proxy as object, name) : name in (proxy as object),
    )
  }
  const present = own ? Object.hasOwn(target as object, name) : name in (target as object)
  const shadow = t.shadowOf(target)
  if (shadow?.origin !== undefined && (present || !(name in (target as object)))) {
    return answer(t, present, get(t, container, key))
  }
  // In an output, a member that holds an unknown may yet turn out to be left out.
  if (shadow?.tree !== undefined) return answer(t, present, get(t, container, key), marked(0, shadow.shape.softened()))
  const shape = keysLabel(t, container)
  const inherited = t.hasMarks && !present ? get(t, container, key) : undefined
  return answer(t, present, marked(inherited, present ? shape.softened() : shape), key)
}

/** The result of a test, which may see the missing fields of a settled owner as `undefined`. */
export function answer(t: Tracker, result: unknown, first: unknown, second?: unknown): unknown {
  if (!(first instanceof Tracked) && !(second instanceof Tracked)) return result
  const label = testedLabel(t, first).join(testedLabel(t, second))
  return marked(result, label.waiting ? label.asControl() : label)
}

function testedLabel(t: Tracker, value: unknown): Label {
  return value instanceof Tracked ? t.settle(value).label.withoutBlanks() : Label.NONE
}
