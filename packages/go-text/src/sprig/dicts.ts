import { fail } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { ANY, GoMap, Slice, typeName, type Value } from '../values.ts'
import { stringSlice, toText } from './cast.ts'
import { merge } from './merge.ts'
import { withMust } from './must.ts'

export const DICTS = {
  dict: func(['...any'], (...args) => {
    const map = new GoMap()
    for (let at = 0; at < args.length; at += 2) map.set(toText(args[at]), at + 1 < args.length ? args[at + 1] : '')
    return map
  }),
  get: func(['map', 'string'], (map, key) => (map.has(key) ? map.get(key) : '')),
  set: func(['map', 'string', 'any'], (map, key, value) =>
    map.isNil ? fail('assignment to entry in nil map') : map.set(key, value),
  ),
  unset: func(['map', 'string'], (map, key) => {
    map.delete(key)
    return map
  }),
  hasKey: func(['map', 'string'], (map, key) => map.has(key)),
  pluck: func(
    ['string', '...map'],
    (key, ...maps) => new Slice(maps.filter((map) => map.has(key)).map((map) => map.get(key))),
  ),
  // Go leaves the order of these two open, and changes it from call to call.
  keys: func(['...map'], (...maps) => stringSlice(maps.flatMap(entriesOf).map(([key]) => key))),
  values: func(['map'], (map) => new Slice(entriesOf(map).map(([, value]) => value))),
  pick: func(
    ['map', '...string'],
    (map, ...keys) => new GoMap(keys.filter((key) => map.has(key)).map((key) => [key, map.get(key)])),
  ),
  omit: func(['map', '...string'], (map, ...keys) => new GoMap(entriesOf(map).filter(([key]) => !keys.includes(key)))),
  dig: func(['...any'], dig),
  ...withMust({ merge: merging(false), mergeOverwrite: merging(true) }),
}

function entriesOf(map: GoMap): [string, Value][] {
  spend(map.size * 4)
  return map.sorted()
}

function merging(overwrite: boolean) {
  return func(['map', '...map'], (target, ...sources) =>
    sources.reduce((merged, source) => merge(merged, source, overwrite), target),
  )
}

/** The keys come first, then the fallback, then the map. */
function dig(...args: Value[]): Value {
  if (args.length < 3) fail('dig needs at least three arguments')
  const keys = args
    .slice(0, -2)
    .map((key) => (typeof key === 'string' ? key : fail(`a key is ${typeName(key)}, not string`)))
  let value = args.at(-1)
  for (const key of keys) {
    if (!(value instanceof GoMap) || value.elementType !== ANY) fail(`cannot look for a key in ${typeName(value)}`)
    if (!value.has(key)) return args.at(-2)
    value = value.get(key)
  }
  return value
}
