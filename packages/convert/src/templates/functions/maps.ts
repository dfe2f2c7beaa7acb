import { call, literal, name, object, path, property, spread, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { listType, OBJECT, STRING } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { isFresh } from '../usage.ts'
import { hasKey, readKey } from '../values/read.ts'
import { pathOf, sprig, textOf } from '../values/shapes.ts'
import { joinText, narrowText, printed } from '../values/text.ts'
import { asBoolean, orElse } from '../values/truth.ts'
import { EMPTY_MAP, memberSchema } from '../values/types.ts'
import { codeOf, type Value, view } from '../values/value.ts'
import { type Call, fromArguments, pairOf, type Translations } from './call.ts'
import { listOf } from './collections.ts'

const NOTHING = typed(object([]), EMPTY_MAP)

export const MAPS: Translations = {
  dict,
  get: ({ args, scope }) => withFallback(readKey(args[0] as Value, codeOf(args[1] as Value), scope), literal('')),
  dig({ args, scope }) {
    if (args.length < 3) refuse('dig needs at least three arguments')
    const [fallback, map] = pairOf(args.slice(-2))
    const found = args.slice(0, -2).reduce((container, key) => readKey(container, codeOf(key), scope), map)
    return withFallback(found, fallback)
  },
  hasKey: ({ args, scope }) => asBoolean(hasKey(args[0] as Value, codeOf(args[1] as Value), scope)),
  // Go gives these in an order that changes from call to call. Sorted is one that it may give.
  keys({ args }) {
    const lists = args.map((map) => (map.kind === 'view' && map.keys?.()) || sortedKeys(codeOf(map)))
    return lists.length === 1 ? lists[0] : typed(listOf(lists.map(spread)), listType(STRING))
  },
  values: fromArguments((map) => sprig('items', [map], listType())),
  set(given) {
    const [map, key, value] = given.args.map(codeOf) as [Expression, Expression, Expression]
    if (textOf(key) === '__proto__') refuse('set of the key __proto__ cannot be converted. Put it in the dict itself')
    return changed(given, map, object([property(key, value)]))
  },
  unset: () => refuse('unset can be converted only as an action of its own, such as $_ := unset $map "key"'),
  merge,
  mergeOverwrite: merge,
}

function dict({ args, scope }: Call): Value {
  const pairs = Array.from({ length: Math.ceil(args.length / 2) }, (_, at) => {
    const key = joinText(printed(codeOf(args[at * 2] as Value), '<nil>'))
    return { key, text: key.kind === 'literal' ? textOf(key) : undefined, value: args[at * 2 + 1] ?? literal('') }
  }).filter(({ text }, at, all) => text === undefined || all.findLastIndex((other) => other.text === text) === at)
  const isOpen = scope.conversion.usage.changesMaps || pairs.some(({ text }) => text === undefined)
  if (pairs.length === 0) return isOpen ? typed(object([]), OBJECT) : NOTHING
  const code = () => {
    const members = pairs.map(({ key, text = '', value }) => ({ key, text, value: codeOf(value) }))
    const made = object(members.map(({ key, value }) => property(key, value)))
    const properties = new Map(members.map(({ text, value }) => [text, memberSchema(typed(value, narrowText(value)))]))
    const schema = { type: 'object' as const, format: 'dict', properties, required: [...properties.keys()] }
    return isOpen ? made : typed(made, { schema, optional: false })
  }
  if (pairs.some(({ text }) => text === undefined)) return code()
  return view({ code, fields: new Map(pairs.map(({ text = '', value }) => [text, value])) })
}

function withFallback(found: Value, fallback: Value): Value {
  const code = () => orElse(codeOf(found), codeOf(fallback))
  const isEmpty = fallback.kind !== 'view' && (fallback.kind === 'object' ? !fallback.members.length : false)
  return found.kind === 'view' && isEmpty ? { ...found, code } : code()
}

function sortedKeys(map: Expression): Expression {
  return call(path(call(path(name('Object'), 'keys'), [orElse(map, NOTHING)]), 'sort'), [], listType(STRING))
}

function merge(given: Call): Expression {
  const [target, ...sources] = given.args.map(codeOf) as [Expression, ...Expression[]]
  checkSharedParts(given, sources)
  const merged = sprig(given.name, [target, ...sources], OBJECT)
  return isSeenAgain(given) ? changed(given, orElse(target, NOTHING), merged) : merged
}

/** Sprig's merge takes an inner map in without copying it, so the next source is merged into the one before. */
function checkSharedParts({ operands, scope }: Call, sources: readonly Expression[]): void {
  const { source } = scope.conversion.input
  const innerMaps = (map: Expression) =>
    [...(typeOf(map).schema.properties ?? [])].flatMap(([key, { type }]) => (type === 'object' ? [key] : []))
  for (const [at, map] of sources.entries()) {
    const operand = operands[at + 1]
    const key = innerMaps(map).find((each) => sources.slice(at + 1).some((later) => innerMaps(later).includes(each)))
    if (key === undefined || !operand || isFresh(operand)) continue
    const written = source.slice(operand.start, operand.end)
    if (source.includes(written, operand.end) || /\b(?:range|define)\b/.test(source.slice(0, operand.start))) {
      refuse(`this merge also changes the field ${key} of ${written}. Give it (deepCopy ${written}) instead`)
    }
  }
}

/** Whether anything can tell that the first argument was changed in place. */
function isSeenAgain({ operands: [first], pipeline, scope }: Call): boolean {
  if (!first || isFresh(first)) return false
  const { source } = scope.conversion.input
  const written = source.slice(first.start, first.end)
  if (pipeline.assigns && pipeline.commands.length === 1 && pipeline.variables[0] === written) return false
  const [word = written] = written.match(/\$?\w+(?=\s*(?:\||\)|$))/) ?? []
  return source.includes(word, first.end) || first.kind === 'variable'
}

function changed({ operands: [first] }: Call, map: Expression, entries: Expression): Expression {
  if (isFresh(first)) return object([spread(map), ...(entries.kind === 'object' ? entries.members : [spread(entries)])])
  const subject = map.kind === 'binary' ? map.left : map
  const { schema } = typeOf(subject)
  if (schema.properties?.size && schema.format !== 'dict') {
    refuse(`this changes ${pathOf(subject) ?? 'a part of the XR'} in place. Merge into a new dict instead`)
  }
  return call(path(name('Object'), 'assign'), [map, entries], OBJECT)
}
