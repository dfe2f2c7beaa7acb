import fc from 'fast-check'

/** `FUZZ_RUNS` and `FUZZ_SEED` make a longer or a different search. */
export const search = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) }

// Lengths either side of where the codec changes method, and text whose bytes spell other text.
const edgeText = fc.oneof(
  fc.constantFrom('', 'a', 'b', '__proto__', 'constructor', 'toJSON', '10', '9', 'é', 'Ã©', '😀', '\0', '\uFEFFa'),
  fc
    .tuple(fc.constantFrom('x', 'é'), fc.constantFrom(32, 33, 40, 41, 48, 49, 127, 128, 16383, 16384))
    .map(([unit, count]) => unit.repeat(count)),
)
export const text = fc.oneof({ arbitrary: fc.string({ unit: 'binary', maxLength: 6 }), weight: 2 }, edgeText)

const recordOf = (value, maxLength = 3) =>
  fc.array(fc.tuple(text, value), { maxLength, size: 'max' }).map(Object.fromEntries)

const scalar = fc.oneof(fc.constant(null), fc.boolean(), fc.double({ noNaN: true, noDefaultInfinity: true }), text)

export const { object } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalar, fc.array(tie('value'), { maxLength: 3 }), tie('object')),
  object: recordOf(tie('value'), 4),
}))

export const wideObject = recordOf(scalar, 80)

const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true })
const few = (item) => fc.array(item, { maxLength: 3 })
const bytes = fc.uint8Array({ maxLength: 40, size: 'max' }).map((array) => Buffer.from(array).toString('base64'))
// Enums are open: a later protocol may send any number.
const enumeration = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer())
const resource = some({ resource: object, connectionDetails: recordOf(bytes), ready: enumeration })
const state = some({ composite: resource, resources: recordOf(resource) })
const required = recordOf(some({ items: few(resource) }), 2)
const kind = { apiVersion: text, kind: text }
const selector = fc.oneof(
  some({ ...kind, namespace: text, matchName: text }),
  some({ ...kind, namespace: text, matchLabels: some({ labels: recordOf(text) }) }),
)

/** Messages in protobuf JSON, for the generated model to encode. */
export const requestJson = some({
  meta: some({ tag: text, capabilities: few(enumeration) }),
  observed: state,
  desired: state,
  input: object,
  context: object,
  extraResources: required,
  requiredResources: required,
  requiredSchemas: recordOf(some({ openapiV3: object }), 2),
  credentials: recordOf(some({ credentialData: some({ data: recordOf(bytes) }) }), 2),
})

export const responseJson = some({
  meta: some({ tag: text, ttl: fc.integer().map((eighths) => `${eighths / 8}s`) }),
  desired: state,
  context: object,
  output: object,
  results: few(some({ severity: enumeration, message: text, reason: text, target: enumeration })),
  conditions: few(some({ type: text, status: enumeration, reason: text, message: text, target: enumeration })),
  requirements: some({
    resources: recordOf(selector),
    extraResources: recordOf(selector),
    schemas: recordOf(some(kind)),
  }),
})
