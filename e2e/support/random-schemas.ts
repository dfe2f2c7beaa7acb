/** Choices that are the same for one seed. */
export function randomFrom(seed: number) {
  let state = seed
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return state / 2 ** 32
  }
  return { chance: (odds: number) => next() < odds, pick: (choices) => choices[Math.floor(next() * choices.length)] }
}

/** For each format, texts on both sides of its rule. */
export const FORMATS = {
  byte: ['YQ==', 'YQ', '', 'YW\nJj', '===='],
  cidr: ['10.0.0.0/8', '10.0.0.1/8', '010.0.0.0/08', '10.0.0.0/33', '::/0', '10.0.0.0'],
  date: ['2024-02-29', '2023-02-29', '2024-1-1', '0000-01-01'],
  'date-time': [
    '2024-01-01T00:00:00Z',
    '2024-01-01t00:00:00.5+01:00',
    '2024-01-01T24:00:00Z',
    '2024-01-01T00:00:00',
    '2024-01-01',
  ],
  duration: ['1h30m', '0', '3 days', '1.5h', '5', 'P1D', '1y', '-1s', ''],
  email: ['a@example.org', 'A <a@b>', 'a', '@b', 'a@'],
  hostname: ['example.org', 'a', 'a-b', 'ab-c', 'a.b', '-a.org', 'bücher.de', '10.0.0.1', ''],
  ipv4: ['10.0.0.1', '010.0.0.1', '256.0.0.1', '::1', '::ffff:1.2.3.4'],
  ipv6: ['::1', '10.0.0.1', 'fe80::1%a', '::ffff:1.2.3.4', ':::'],
  mac: ['00:00:5e:00:53:01', '0000.5e00.5301', '00:00:5e:00:53', '00-00:5e-00-53-01'],
  uri: ['https://example.org', '/a', 'a', 'a:b', 'http://a b', '', '*'],
  uuid: ['00000000-0000-0000-0000-000000000000', '0'.repeat(32), 'A'.repeat(32), '0'.repeat(31)],
  uuid4: ['00000000-0000-4000-8000-000000000000', '00000000-0000-1000-8000-000000000000'],
  hexcolor: ['#fff', 'ffffff', '#ffff'],
  'k8s-short-name': ['a-b', 'a.b', 'A'],
  unheard: ['anything'],
}

const TEXTS = ['', 'a', 'ab', 'abc', 'A1', '😀😀', '12']
const NUMBERS = [-1, 0, 1, 2, 3, 4, 6, 0.5, 1.5, 0.3, 2 ** 40]
const NAMES = ['a', 'b', 'c']

/** A structural schema that uses any of the keywords that a CRD may. */
export function randomSchema(random, depth = 0) {
  const { chance, pick } = random
  const some = (keywords) => Object.fromEntries(Object.entries(keywords).filter(() => chance(0.25)))
  const nullable = some({ nullable: true })
  const type = pick([
    'string',
    'integer',
    'number',
    'either',
    ...(depth < 2 ? ['object', 'object', 'array', 'map', 'keyed', 'open'] : ['boolean']),
  ])
  const inner = () => randomSchema(random, depth + 1)
  switch (type) {
    case 'string':
      if (chance(0.15)) return { type, default: 'a', ...nullable }
      return {
        type,
        ...nullable,
        ...some({
          minLength: 1,
          maxLength: 2,
          pattern: pick(['^[a-z]+$', '\\d', '^(?i)a']),
          enum: ['a', 'ab', ''],
          not: { enum: ['ab'] },
        }),
      }
    case 'integer':
    case 'number': {
      const least = chance(0.4) && { minimum: 1, ...some({ exclusiveMinimum: true }) }
      const most = chance(0.4) && { maximum: 4, ...some({ exclusiveMaximum: true }) }
      return {
        type,
        ...nullable,
        ...least,
        ...most,
        ...some({ multipleOf: 2, format: 'int64' }),
      }
    }
    case 'either':
      return {
        'x-kubernetes-int-or-string': true,
        ...some({ anyOf: [{ type: 'integer' }, { type: 'string' }], pattern: '^a' }),
      }
    case 'object': {
      const choices = [{ required: ['a'] }, { required: ['b'] }]
      const keywords = {
        required: [pick(NAMES)],
        [pick(['oneOf', 'anyOf', 'allOf'])]: choices,
        'x-kubernetes-preserve-unknown-fields': true,
        minProperties: 1,
      }
      return {
        type,
        ...nullable,
        properties: Object.fromEntries(NAMES.map((name) => [name, inner()])),
        ...some(keywords),
      }
    }
    case 'array':
      if (chance(0.3)) return { type, items: { type: 'string' }, 'x-kubernetes-list-type': 'set' }
      return { type, items: inner(), ...nullable, ...some({ minItems: 1, maxItems: 1 }) }
    case 'keyed': {
      const items = { type: 'object', required: ['a'], properties: { a: { type: 'integer' }, b: inner() } }
      return { type: 'array', items, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['a'] }
    }
    case 'map':
      return { type: 'object', additionalProperties: inner(), ...some({ maxProperties: 1 }) }
    case 'open':
      return { 'x-kubernetes-preserve-unknown-fields': true, ...some({ type: 'object' }) }
    default:
      return { type }
  }
}

/** A value that mostly has the schema's shape. */
export function randomValue(random, schema) {
  const { chance, pick } = random
  if (chance(0.06) || !schema) return pick([null, null, true, 'a', 1, 0.5, [], {}, { z: 1 }])
  if (schema.type === 'array') return Array.from({ length: pick([0, 1, 2]) }, () => randomValue(random, schema.items))
  if (schema.type === 'object') {
    const names = [...NAMES.filter(() => chance(0.5)), ...(chance(0.05) ? ['z'] : [])]
    return Object.fromEntries(
      names.map((name) => [name, randomValue(random, schema.properties?.[name] ?? schema.additionalProperties)]),
    )
  }
  if (schema.type === 'boolean') return chance(0.5)
  return pick(schema.type === 'string' || (!schema.type && chance(0.5)) ? TEXTS : NUMBERS)
}

/** Every path in a value. */
export function pathsIn(value, path = []) {
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, each]) => {
    const at = [...path, Array.isArray(value) ? Number(key) : key]
    return [at, ...pathsIn(each, at)]
  })
}
