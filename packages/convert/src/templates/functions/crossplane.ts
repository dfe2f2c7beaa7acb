// The functions that function-go-templating adds.
import { array, arrow, binary, field, literal, method, name, path, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { ANY, INTEGER, listType, OBJECT, STRING } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { asRead } from '../values/live.ts'
import { readKey, required } from '../values/read.ts'
import { credentialsOf, EXTRA_RESOURCES_KEY, requiredItems } from '../values/request.ts'
import type { Scope } from '../values/scope.ts'
import { sprig, textOf } from '../values/shapes.ts'
import { joinText } from '../values/text.ts'
import { choose, nonEmpty, orElse } from '../values/truth.ts'
import { codeOf, type Value, view } from '../values/value.ts'
import { fromArguments, pairOf, type Translation, type Translations } from './call.ts'

export const NAME_ANNOTATION = 'gotemplating.fn.crossplane.io/composition-resource-name'
const OPTIONAL_TEXT = { ...STRING, optional: true }

export const CROSSPLANE: Translations = {
  setResourceNameAnnotation: fromArguments((key) => joinText(`${NAME_ANNOTATION}: `, required(key))),
  getCompositeResource: reading(() => ['observed', 'composite', 'resource']),
  getComposedResource: reading((key) => ['observed', 'resources', key, 'resource']),
  getComposedConnectionDetails: reading((key) => ['observed', 'resources', key, 'connectionDetails']),
  getExtraResources: ({ args }) => requiredItems(codeOf(args[1] as Value)),
  getExtraResourcesFromContext({ args: [request, key], scope }) {
    const items = readPath(request as Value, ['context', EXTRA_RESOURCES_KEY, codeOf(key as Value), 'items'], scope)
    return typed(codeOf(items), { ...listType(), optional: true })
  },
  getCredentialData({ args }) {
    const data = credentialsOf(codeOf(args[1] as Value))
    return view({
      code: () => refuse('the data of a credential can be read only by its keys'),
      test: () => nonEmpty(data),
      get: (key) => bytesView(field(data, key)),
    })
  },
  getResourceCondition: ({ args, scope }) => conditionView(codeOf(args[0] as Value), args[1] as Value, scope),
  include({ args, scope, include }) {
    const [definition, dot] = pairOf(args)
    const text = textOf(codeOf(definition)) ?? refuse('include can be converted only where it names its definition')
    return include(text, dot, scope)
  },
}

/** Go prints bytes as a list of numbers, so only `toString` makes sense of them. */
function bytesView(text: Expression): Value {
  return view({
    code: () => refuse('the bytes of a credential can be converted only where they go through toString'),
    test: () => text,
    text: binary(text, '??', literal('<nil>')),
  })
}

function reading(pathOf: (key: Expression) => (string | Expression)[]): Translation {
  return ({ args: [request, key], scope }) => readPath(request as Value, pathOf(key ? codeOf(key) : literal('')), scope)
}

function readPath(start: Value, keys: (string | Expression)[], scope: Scope): Value {
  return keys.reduce((value: Value, key) => readKey(value, typeof key === 'string' ? literal(key) : key, scope), start)
}

/** Crossplane's Go struct, whose fields have capitals. One that is missing is Unknown. */
function conditionView(type: Expression, owner: Value, scope: Scope): Value {
  const status = statusOf(owner, scope)
  const read = asRead(status)
  const isComposed = read?.field === '.status'
  const found = isComposed ? path(read.resource, 'conditions', type) : search(status, type)
  const get = (key: string, fallback: Expression, own = OPTIONAL_TEXT) =>
    orElse(typed(isComposed ? path(found, key) : field(found, key), own), fallback)
  const is = (value: boolean) => binary(path(found, 'status'), '===', literal(value))
  const fields = new Map(
    Object.entries({
      Type: type,
      Status: isComposed
        ? choose(is(true), literal('True'), choose(is(false), literal('False'), literal('Unknown')))
        : get('status', literal('Unknown')),
      Reason: get('reason', literal('')),
      Message: get('message', literal('')),
      ObservedGeneration: orElse(
        typed(field(search(status, type), 'observedGeneration'), { ...INTEGER, optional: true }),
        literal(0),
      ),
    }),
  )
  return view({
    code: () => refuse('a whole condition can be converted only where it goes through toYaml'),
    yaml: sprig('condition', [type, conditionsOf(status)], {
      ...OBJECT,
      schema: { ...OBJECT.schema, minProperties: 1 },
    }),
    test: () => literal(true),
    operands: [type, status],
    get(key) {
      const value = fields.get(textOf(key) ?? '')
      return value ?? refuse(`the field ${textOf(key)} of a condition cannot be converted`)
    },
  })
}

/** It takes an object, or what holds one as its `resource`. */
function statusOf(owner: Value, scope: Scope): Expression {
  const read = (...keys: string[]) => codeOf(readPath(owner, keys, scope))
  if (owner.kind === 'view') return owner.get?.(literal('resource')) ? read('resource', 'status') : read('status')
  return typeOf(owner).schema.properties ? read('status') : orElse(read('resource', 'status'), read('status'))
}

function conditionsOf(status: Expression): Expression {
  const { observed } = typeOf(status)
  const conditions = field(typed(status, { ...ANY, observed }), 'conditions')
  return observed ? typed(binary(conditions, '??', array([])), listType()) : conditions
}

function search(status: Expression, type: Expression): Expression {
  return method(conditionsOf(status), 'find', [arrow(['each'], binary(path(name('each'), 'type'), '===', type))])
}
