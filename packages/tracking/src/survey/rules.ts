import { REASONS } from '../reasons.ts'
import type { Survey } from './survey.ts'
import { ANY, Arguments, Pattern, Thing, things, type Values } from './values.ts'

/** All that a built-in could do, and all that it could return. */
export type Rule = (survey: Survey, self: Values, args: Arguments) => Values

/** Returns a primitive, and runs none of the script's code. */
export const tests: Rule = () => [ANY]

/** Returns new data made from its arguments. A callback gets only such data. */
export const converts: Rule = (survey, _self, args) => {
  survey.look(args.all)
  return [survey.data()]
}

/** The same, for a method whose receiver is an input too. */
export const reads: Rule = (survey, self, args) => {
  survey.look(self)
  survey.usePatterns([...self, ...args.all])
  return converts(survey, self, args)
}

/** Changes its receiver, by data made from its arguments. */
const absorbs: Rule = (survey, self, args) => {
  survey.look(args.all)
  survey.change(self, [ANY])
  return [...self, ANY]
}

/** Changes its receiver, and may keep its arguments in it. */
const stores: Rule = (survey, self, args) => {
  survey.change(self, args.all)
  return [...self, ANY]
}

/** Takes items out of its receiver or moves them, and may put its arguments in their place. */
const rearranges =
  (result: Rule): Rule =>
  (survey, self, args) => {
    survey.set(self, ['length'], [])
    survey.change(self, args.all)
    return result(survey, self, args)
  }

const itself: Rule = (_survey, self) => self
const element: Rule = (survey, self) => survey.elements(self)
const copies: Rule = (survey, self, args) => [survey.list([...survey.elements(self), ...args.all])]

/** Calls the callback as `map` and its kin do, and gives what that returns. */
const visit: Rule = (survey, self, args) =>
  survey.call(args.at(0), args.at(1), new Arguments([survey.elements(self), [ANY, ...survey.mapKeys(self)], self]))

const visits =
  (result: (survey: Survey, self: Values, returned: Values) => Values): Rule =>
  (survey, self, args) =>
    result(survey, self, visit(survey, self, args))

const reduces: Rule = (survey, self, args) => {
  const total = survey.cell(survey.spot, 'total')
  const items = survey.elements(self)
  total.add(args.listed.length > 1 ? args.at(1) : [...items, ...args.rest])
  total.add(survey.call(args.at(0), [], new Arguments([total.read(), items, [ANY], self])))
  return total.read()
}

const compares: Rule = (survey, self, args) => {
  const items = survey.elements(self)
  survey.look(args.at(0).includes(undefined) ? items : [])
  survey.look(survey.call(args.at(0), [], new Arguments([items, items])))
  return [survey.list(items)]
}

const flattens: Rule = (survey, self) => {
  const all = survey.cell(survey.spot, 'flat')
  all.add(survey.elements(self))
  all.add(survey.opened(all.read()))
  return [survey.list(all.read())]
}

/** Methods by name. A name has one rule for all the types that have it, as an unknown's type is not known. */
export const METHODS = new Map<string, Rule>(
  Object.entries<Rule>({
    'includes indexOf lastIndexOf has hasOwnProperty propertyIsEnumerable isPrototypeOf': tests,
    [`charAt charCodeAt codePointAt startsWith endsWith localeCompare normalize padStart padEnd repeat split substr
      substring trim trimStart trimEnd trimLeft trimRight toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase
      isWellFormed toWellFormed match matchAll search replace replaceAll test exec join toString toLocaleString toJSON
      toFixed toPrecision toExponential toISOString toUTCString toDateString getTime getTimezoneOffset getDay getUTCDay
      getFullYear getMonth getDate getHours getMinutes getSeconds getMilliseconds getUTCFullYear getUTCMonth getUTCDate
      getUTCHours getUTCMinutes getUTCSeconds getUTCMilliseconds getAll encode decode equals readUInt8 readUInt16BE
      readUInt16LE readUInt32BE readUInt32LE readInt32BE readInt32LE readBigUInt64BE`]: reads,
    [`append update digest setTime setFullYear setMonth setDate setHours setMinutes setSeconds setMilliseconds
      setUTCFullYear setUTCMonth setUTCDate setUTCHours setUTCMinutes setUTCSeconds setUTCMilliseconds`]: absorbs,
    'push add': stores,
    set: (survey, self, args) => {
      survey.change(self, args.all)
      return self
    },
    'unshift delete clear': rearranges(tests),
    'pop shift': rearranges(element),
    'reverse fill copyWithin': rearranges(itself),
    splice: rearranges(copies),
    sort: (survey, self, args) => {
      compares(survey, self, args)
      return rearranges(itself)(survey, self, new Arguments([]))
    },
    toSorted: compares,
    valueOf: itself,
    'at get': element,
    'slice toReversed toSpliced with values': copies,
    concat: (survey, self, args) => copies(survey, self, new Arguments([args.all, survey.opened(args.all)])),
    flat: flattens,
    keys: (survey, self) => [survey.list([ANY, ...survey.mapKeys(self)])],
    entries: (survey, self) => [
      survey.list([survey.pair(survey.spot, [ANY, ...survey.mapKeys(self)], survey.elements(self))]),
    ],
    'forEach some every findIndex findLastIndex': visits(() => [ANY]),
    'find findLast': visits((survey, self) => survey.elements(self)),
    filter: visits((survey, self) => [survey.list(survey.elements(self))]),
    map: visits((survey, _self, returned) => [survey.list(returned)]),
    flatMap: visits((survey, _self, returned) => [survey.list([...returned, ...survey.opened(returned)])]),
    'reduce reduceRight': reduces,
    'call apply': (survey) => survey.refuse(REASONS.indirectCall),
  }).flatMap(([names, rule]) => names.split(/\s+/).map((name) => [name, rule] as const)),
)

export const calls: Rule = (survey, self, args) => survey.call(self, args.at(0), args.from(1))

export const applies: Rule = (survey, self, args) =>
  survey.call(self, args.at(0), new Arguments([], survey.elements(args.at(1))))

const membersOf = (survey: Survey, objects: Values): Values => survey.get(objects, survey.keys(objects))

const listsItems: Rule = (survey, _self, args) => {
  const source = args.at(0)
  const items = survey.items(source)
  const mapper = things(args.at(1))
  return [survey.list(mapper.length === 0 ? items : survey.call(mapper, args.at(2), new Arguments([items, [ANY]])))]
}

const groups =
  (kind: 'object' | 'map'): Rule =>
  (survey, _self, args) => {
    const items = survey.items(args.at(0))
    const keys = survey.call(args.at(1), [], new Arguments([items, [ANY]]))
    const result = survey.made(kind)
    result.change([survey.list(items), ...(kind === 'map' ? keys : [])])
    survey.look(keys)
    return [result]
  }

/** Static functions of the language, by owner. */
export const STATICS: Record<string, Record<string, Rule>> = {
  Array: { isArray: tests, of: (survey, _self, args) => [survey.list(args.all)], from: listsItems },
  Map: { groupBy: groups('map') },
  JSON: {
    parse: converts,
    stringify: (survey, self, args) =>
      things(args.at(1)).length > 0 ? survey.refuseForm('a replacer') : converts(survey, self, args),
  },
  Object: {
    is: tests,
    hasOwn: tests,
    isFrozen: tests,
    groupBy: groups('object'),
    keys: (survey, _self, args) => [survey.list(survey.keys(args.at(0)))],
    values: (survey, _self, args) => [survey.list(membersOf(survey, args.at(0)))],
    entries: (survey, _self, args) => [
      survey.list([survey.pair(survey.spot, survey.keys(args.at(0)), membersOf(survey, args.at(0)))]),
    ],
    fromEntries(survey, _self, args) {
      const entries = survey.items(args.at(0))
      const result = survey.made('object')
      survey.set([result], survey.get(entries, ['0']), survey.get(entries, ['1']))
      return [result]
    },
    assign(survey, _self, args) {
      survey.copyMembers(args.from(1).all, args.at(0))
      return args.at(0)
    },
  },
}

/** What `new` does with the language's classes. */
export const CONSTRUCTIONS: Record<string, Rule> = {
  Array: (survey, _self, args) => [survey.list(args.all)],
  Set: listsItems,
  Map(survey, _self, args) {
    const map = survey.made('map')
    map.change(survey.get(survey.items(args.at(0)), ['0', '1']))
    return [map]
  },
}

/** Methods of text that are worked out for real where all is literal, so that `name.toLowerCase()` is still a key. */
export function computed(name: string, self: Values, args: Arguments): Values | undefined {
  const [given, isExact] = [args.listed.map(([first]) => first), args.listed.every(({ length }) => length === 1)]
  const isLiteral = (value: unknown) =>
    !(value instanceof Thing || value instanceof Pattern || typeof value === 'symbol')
  const isListed = /^(to(Lower|Upper)Case|trim|replace(All)?|slice|substring)$/.test(name) && args.rest.length === 0
  if (!isListed || !isExact || !given.every(isLiteral) || !self.every((text) => typeof text === 'string'))
    return undefined
  return self.map((text) => Reflect.apply(Reflect.get(String.prototype, name), text, given))
}
