// A template's variables.
import { isDeepStrictEqual } from 'node:util'
import type { Operand, Pipeline } from '@crossweave/go-text'
import { assign, constant, name, typed, typeOf } from '../code/build.ts'
import type { Annotation, Expression, Statement } from '../code/syntax.ts'
import { mayBeNullish, type Type } from '../code/types.ts'
import { isEncoded } from './pieces.ts'
import { refuse } from './refusal.ts'
import { declarationOf } from './usage.ts'
import { asRead, inherit, isVolatile } from './values/live.ts'
import { changing, type Scope } from './values/scope.ts'
import { beforeEmptyFallback, constantType, pathOf, some, textOf } from './values/shapes.ts'
import { narrowText } from './values/text.ts'
import { orElse, orValue } from './values/truth.ts'
import { isScalar, LOOSE, NIL, union } from './values/types.ts'
import { codeOf, type Value, type View } from './values/value.ts'

/** Declares or assigns the variable of a pipeline. */
export function setVariable(pipeline: Pipeline, value: Value, scope: Scope): Statement[] {
  const [variable = ''] = pipeline.variables
  if (pipeline.assigns) return [reassign(variable, codeOf(value), scope)]
  const { usage, lessons } = scope.conversion
  const declaration = declarationOf(pipeline, variable)
  if (!usage.reassigned.has(declaration)) {
    const [bound, statements] = hold(value, [variable, ...wishesOf(pipeline)], scope)
    scope.bind(variable, { value: bound })
    return statements
  }
  const initial = codeOf(value)
  const type = lessons.types.get(declaration) ?? { ...narrowText(initial), absent: false }
  lessons.types.set(declaration, type)
  const pattern = scope.names.variable(variable)
  scope.bind(variable, { value: changing(name(pattern, type)), declaration })
  return [{ kind: 'let', pattern, value: initial, annotation: annotationOfChanging(type, initial) }]
}

/** Keeps a value for later: as a constant, or as itself where it says more when it is written out at each use. */
export function hold(value: Value, wishes: string[], scope: Scope): [Value, Statement[]] {
  if (value.kind === 'view' && value.fields && [...value.fields.values()].some(isRequestView)) {
    const held = [...value.fields].map(([key, each]) => [key, ...hold(each, [key], scope)] as const)
    return [recordOf(value, new Map(held.map(([key, each]) => [key, each]))), held.flatMap(([, , made]) => made)]
  }
  if (standsForItself(value, wishes[0], scope)) return [value, []]
  const whole = codeOf(value)
  // In `$map := .tags | default dict`, the fallback only serves to read through it.
  const given = isKeptApart(whole, scope) ? beforeEmptyFallback(whole) : undefined
  const kept = given ?? whole
  const text = textOf(kept)
  const type = text === undefined ? narrowText(kept) : constantType(narrowText(kept), text)
  const pattern = scope.names.variable(...wishes)
  const variable = name(pattern, type)
  inherit(variable, kept)
  const bound =
    given && whole.kind === 'binary' ? (whole.operator === '??' ? orElse : orValue)(variable, whole.right) : variable
  return [bound, [constant(pattern, kept, needsAnnotation(kept) ? LOOSE : undefined)]]
}

/** A `dict` whose fields are read one by one. */
export function recordOf(dict: View, fields: ReadonlyMap<string, Value>): View {
  const get = (key: Expression) => {
    const text = textOf(key)
    return text === undefined ? undefined : (fields.get(text) ?? typed({ kind: 'literal', value: undefined }, NIL))
  }
  const members = () => [...fields].map(([key, value]) => ({ kind: 'property' as const, key, value: codeOf(value) }))
  return { ...dict, fields, get, code: () => ({ kind: 'object', members: members(), type: dict.code().type }) }
}

/** Names for what a pipeline gives, from the fields and variables that it reads. */
export function wishesOf(operand: Operand | undefined): string[] {
  if (operand?.kind === 'field' || operand?.kind === 'variable') return [operand.name]
  return operand?.kind === 'pipeline' ? operand.commands.flatMap((command) => command.flatMap(wishesOf)) : []
}

function isKeptApart(value: Expression, scope: Scope): boolean {
  const given = beforeEmptyFallback(value)
  if (!given || scope.conversion.usage.changesMaps) return false
  return (
    !isScalar(typeOf(value)) || Boolean(typeOf(given).observed && value.kind === 'binary' && value.operator === '??')
  )
}

function isRequestView(value: Value): boolean {
  return value.kind === 'view' && value.get !== undefined
}

function standsForItself(value: Value, wish: string | undefined, scope: Scope): boolean {
  if (value.kind === 'view') return !value.pieces && !value.fields && scope.isSteady(value.operands)
  if (typeOf(value) === NIL) return true
  if (!scope.isSteady(value) || isVolatile(value)) return false
  const read = beforeEmptyFallback(value) ?? value
  const resource = asRead(read)?.resource
  if (resource) return resource.kind === 'member' && typeof resource.key !== 'object'
  // The fields of the spec get their own names later.
  const isOwn = /^this\.\w+$/.test(pathOf(read) ?? '') || pathOf(value) === `this.spec.${wish?.slice(1)}`
  return isEncoded(value) || read.kind === 'name' || isOwn
}

/** The variable's type must cover all that it is given. If it grows, what was made with the old one is stale. */
function reassign(variable: string, value: Expression, scope: Scope): Statement {
  const { conversion } = scope
  const { value: target, declaration } = scope.variable(variable)
  if (declaration === undefined) refuse(`${variable} cannot be assigned to here. Declare a variable of its own`)
  const type = conversion.lessons.types.get(declaration) as Type
  const wider = union(type, narrowText(value))
  if (!isSameType(type, wider)) {
    conversion.lessons.types.set(declaration, wider)
    conversion.isStale = true
  }
  return assign(codeOf(target), value)
}

function isSameType(a: Type, b: Type): boolean {
  return mayBeNullish(a) === mayBeNullish(b) && !a.observed === !b.observed && isDeepStrictEqual(a.schema, b.schema)
}

/** TypeScript takes a literal map to have no other fields. */
function needsAnnotation(value: Expression): boolean {
  const type = typeOf(value)
  return (
    !isScalar(type) &&
    type.schema.format !== 'dict' &&
    some(value, ({ kind }) => kind === 'object') &&
    value.kind !== 'call'
  )
}

function annotationOfChanging(type: Type, initial: Expression): Annotation | undefined {
  const plain = { string: 'string', integer: 'number', number: 'number', boolean: 'boolean' }[
    type.schema.type as string
  ]
  if (plain && !mayBeNullish(type)) return ['literal', 'template'].includes(initial.kind) ? undefined : plain
  if (type.schema.type !== 'array') return LOOSE
  return type.schema.items?.type === 'string' && !mayBeNullish(type)
    ? 'string[]'
    : { text: 'Loose[]', imports: ['Loose'] }
}
