import type { JsonValue } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { type Schema, scalarFor } from '@crossweave/schemas'
import { distinct } from '../seen.ts'
import { type Builder, fits } from './builder.ts'
import { type Hint, isPort } from './hints.ts'
import { isProse, mayBeLarge, plainText, samplesFor } from './meanings.ts'
import { childSlot, idOf, SECRET_REFERENCE, type Slot } from './slots.ts'

/** What to try in one slot. `undefined` leaves the field out. */
export interface Variations {
  /** The values at which a Composition is likely to branch. These are combined with those of other fields. */
  main: (JsonValue | undefined)[]
  /** Values that people write less often. */
  rare: JsonValue[]
}

type Values = { main: JsonValue[]; rare: JsonValue[] }

const MAX_MAIN = 12
const MAX_LENGTH = 300
const MAX_ITEMS = 24
/** From a million on, Go prints a number that came from JSON as `1e+06`. */
const LARGE = 10_000_000

/** `present` is what the slot usually holds. */
export function variationsOf(slot: Slot, present: JsonValue, builder: Builder): Variations {
  const { schema, isOptional } = slot
  const { main, rare } = valuesOf(slot, present, builder)
  const given = [...builder.examplesAt(slot), ...(schema.default === undefined ? [] : [schema.default])]
  const isContainer = typeof present === 'object'
  // What is wrong inside a list or an object may yet be repaired.
  const isUsable = (value: JsonValue) => fits(value, isContainer ? { ...slot, schema: withoutContents(schema) } : slot)
  const first = distinct([present, ...main, ...given, ...(schema.nullable ? [null] : [])], idOf).filter(isUsable)
  const all = distinct([...first, ...rare.filter(isUsable)], idOf)
  const count = Math.min(first.length, MAX_MAIN)
  return { main: [...(isOptional ? [undefined] : []), ...all.slice(0, count)], rare: all.slice(count) }
}

function withoutContents({ type, nullable, minItems, maxItems, minProperties, maxProperties }: Schema): Schema {
  return { type, nullable, minItems, maxItems, minProperties, maxProperties, rest: {} }
}

function valuesOf(slot: Slot, present: JsonValue, builder: Builder): Values {
  const { schema, name, entryOf } = slot
  const hints = [
    ...builder.hints.of(name),
    // A port of the XR's may collide with one that the Composition fixes.
    ...(isPort(name) ? builder.hints.ports : []),
    ...(entryOf ? builder.hints.of(entryOf).filter(({ is }) => is !== 'length') : []),
  ]
  // A literal that could not be traced to its field may belong to any that is read.
  const loose = builder.hints.mentioned.has(name) ? builder.hints.of(undefined) : []
  // Crossplane's schema takes any text here, and Crossplane itself does not.
  if (slot.path[1] === SECRET_REFERENCE && slot.path.length > 2) return { main: [], rare: ['other'] }
  if (schema.enum?.length) {
    const tested = new Set(hints.map(({ value }) => value))
    return { main: schema.enum.toSorted((a, b) => Number(tested.has(b)) - Number(tested.has(a))), rare: [] }
  }
  switch (schema.type) {
    case 'boolean':
      return { main: [false, true], rare: [] }
    case 'integer':
    case 'number':
      return numbers(slot, present, hints, loose)
    case 'string':
      return texts(slot, present, hints, loose)
    case 'array':
      return lists(slot, Array.isArray(present) ? present : [], hints, builder)
    case 'object':
      return objects(slot, present, builder)
    case undefined:
      return { main: hints.filter(({ is }) => is !== 'key').map(({ value }) => value), rare: [0, false, ''] }
    default: {
      const { main, rare } = numbers(slot, present, hints, loose)
      const text = scalarFor({ ...schema, type: 'string', default: undefined }, [
        /port/i.test(name) ? 'http' : '50%',
        '1Gi',
      ])
      return { main: [text, ...main, ...hints.map(({ value }) => value)], rare }
    }
  }
}

function numbers(slot: Slot, present: JsonValue, hints: Hint[], loose: Hint[]): Values {
  const { schema, name } = slot
  const { minimum, maximum, multipleOf: step = 1, type } = schema
  const around = (all: Hint[]) =>
    all.flatMap(({ is, value }) => {
      const number = typeof value === 'string' && value !== '' ? Number(value) : value
      if (typeof number !== 'number' || !Number.isFinite(number)) return []
      return is === 'bound' ? [number, number + step, number - step] : [number]
    })
  const inside = (limit: number | undefined, direction: 1 | -1) => {
    if (limit === undefined) return []
    const edge = (direction > 0 ? Math.ceil : Math.floor)(limit / step) * step
    const found = [limit, edge, edge + direction * step].find((value) => fits(value, slot))
    return found === undefined ? [] : [found]
  }
  const usual = typeof present === 'number' ? present : 1
  // A count is not tried large: a loop over it would not end, and nobody would mend that.
  const large = (usual >= 1000 && usual !== 8080) || mayBeLarge(name) ? [LARGE] : []
  return {
    main: [0, ...around(hints), ...inside(minimum, 1), ...inside(maximum, -1), 1],
    rare: [
      ...(type === 'number' ? [usual + 0.5, 0.5] : []),
      ...large,
      usual + step,
      3,
      11,
      ...around(loose).slice(0, 9),
    ],
  }
}

function texts(slot: Slot, present: JsonValue, hints: Hint[], loose: Hint[]): Values {
  const { schema, name, isOptional, entryOf } = slot
  const isEntry = entryOf !== undefined
  const { minLength, maxLength, pattern, format } = schema
  const usual = String(present)
  const samples = samplesFor(name, present)
  const ofLength = (length: number) =>
    length <= MAX_LENGTH ? [usual.slice(0, length).replace(/\W$/, 'x').padEnd(length, 'x')] : []
  const matching = (source: string, seeds: number[], preferred: string[] = []) =>
    seeds.map((seed) => scalarFor({ type: 'string', pattern: source, minLength, maxLength }, preferred, seed * 7919))
  const fromHint = (hint: Hint): JsonValue[] => {
    const text = String(hint.value)
    const sampleOr = (has: (sample: string) => boolean, made: string) => [samples.find(has) ?? made]
    if (hint.is === 'prefix') return sampleOr((each) => each.startsWith(text), text + usual)
    if (hint.is === 'suffix') return sampleOr((each) => each.endsWith(text), usual + text)
    if (hint.is === 'part' && samples.length > 0 && !/\w/.test(text))
      return samples.filter((each) => each.includes(text)).slice(0, 1)
    if (hint.is === 'part') return sampleOr((each) => each.includes(text), /^\w/.test(text) ? text : `a${text}b`)
    if (hint.is === 'pattern') return matching(text, [1], samples)
    if (hint.is === 'length') return hint.value > 1 ? [...ofLength(hint.value), ...ofLength(hint.value + 1)] : []
    return hint.is === 'key' ? [] : [text]
  }
  const tested = hints.flatMap(fromHint)
  const lengths = [minLength, maxLength].flatMap((length) => (length ? ofLength(length) : []))
  if (name.startsWith('metadata.')) return { main: tested, rare: lengths }
  const main = [...tested, ...(isOptional ? [''] : [])]
  const shortest = pattern ? [scalarFor({ type: 'string', pattern, minLength, maxLength }, [], 'least')] : []
  const fromPattern = pattern ? [...matching(pattern, [1, 2, 3]), ...shortest] : []
  if (samples.length > 0 || format) {
    const others = samples.filter((sample) => sample !== usual && fits(sample, slot))
    return {
      main: [...main, ...others.slice(0, 1)],
      rare: [...others.slice(1, 3), ...(others.length > 0 ? shortest : fromPattern)],
    }
  }
  // Written without quotes into YAML, these become a number or a boolean, or break the document.
  const retyped = ['123', 'true', ...(isEntry || pattern ? ['no', '1e3', '0123'] : [])]
  const prose = isProse(name) || isEntry ? ['Note: it\'s "one" #1'] : []
  const untraced = loose.flatMap((hint) => (hint.is === 'equal' ? [hint.value] : [])).slice(0, 8)
  return {
    main: [...main, ...fromPattern.slice(0, 1)],
    rare: [...retyped, plainText(name, 1), ...lengths, ...fromPattern, ...prose, 'Mixed_Case', '', ...untraced],
  }
}

function lists(slot: Slot, present: JsonValue[], hints: Hint[], builder: Builder): Values {
  const { minItems = 0, maxItems, uniqueBy } = slot.schema
  const ofLength = (length: number) => (length >= 0 && length <= MAX_ITEMS ? [builder.list(slot, length, present)] : [])
  const tested = hints.flatMap(({ is, value }) => (is === 'length' ? [value, value + 1, value - 1] : []))
  const [first] = present
  const bare = builder.least(childSlot(slot, 1), 1)
  const other = builder.full(childSlot(slot, 1), 1)
  // Two items that agree in all but one field, where a key made of the others collides.
  const nearTwins =
    isObject(first) && isObject(other)
      ? Object.entries(other)
          .slice(0, 5)
          .map(([field, value]) => [first, { ...first, [field]: value }])
      : []
  const rearranged =
    first === undefined
      ? []
      : [[first, bare], ...nearTwins, ...(uniqueBy ? [] : [[first, first]]), present.toReversed(), present.slice(1)]
  return {
    main: [minItems, 1, 2, 3, ...tested].flatMap(ofLength),
    rare: [...ofLength(maxItems ?? 5), ...rearranged].filter((list) => list.length > 0),
  }
}

function objects(slot: Slot, present: JsonValue, builder: Builder): Values {
  const main = [builder.least(slot)]
  if (!slot.schema.rest || slot.schema.isEmbedded || !isObject(present) || slot.path[0] === 'metadata')
    return { main, rare: [] }
  const withKey = (key: string) => ({ ...present, [key]: builder.full(childSlot(slot, key), 1) })
  const tested = builder.hints.of(slot.name).flatMap(({ is, value }) => (is === 'equal' ? [String(value)] : []))
  const isLabels = /(labels|annotations|tags|selector)$/i.test(slot.name)
  // Tags that a Composition sets itself, so that it shows who wins.
  const common = ['Name', 'name', 'app', 'environment', 'team', 'owner', 'managed-by', 'app.kubernetes.io/name']
  const own = isLabels ? common.filter((key) => builder.hints.mentioned.has(key)).slice(0, 3) : []
  const keys = ['another', ...own, ...(isLabels ? ['example.org/team'] : [])]
  return { main: [...main, ...tested.filter(Boolean).map(withKey)], rare: keys.map(withKey) }
}
