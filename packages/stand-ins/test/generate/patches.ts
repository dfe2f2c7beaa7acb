import { type Call, XR } from '../call.ts'
import type { Random } from './random.ts'

const FIELDS = ['text', 'text', 'text', 'number', 'number', 'flag', 'list', 'list', 'map', 'map', 'any', 'missing']
const ODD_FIELDS = ['list[0]', 'list[5]', 'map.a', 'map[c.d]', 'any.a', 'any[0]', 'text.x']
const TARGETS = ['new', 'new', 'other', 'list', 'list', 'map', 'map', 'any', 'text', 'deep.er[2].x', 'number']
const ODD_TARGETS = ['list[*]', 'items[*].a', 'map[*]', 'any[*].a', 'list[4]', 'any.a', 'map[c.d]', 'x..y', 'l[2000]']
const FORMATS = ['%s', '%v', '%d', 'x-%s-%s', '%q', '%.1f', '%05d|%x', '%t', '%[1]v%[1]v', '%v/%v', '%%', '%6.2v']
const PATTERNS = ['^a', '(\\w+)-(\\d)?', '\\d+', '.*', '(?i)T(rue)?', '^arn:.*::(\\d+):', '[[:upper:]]']
const CONVERSIONS = [
  'ToUpper',
  'ToLower',
  'ToJson',
  'ToBase64',
  'FromBase64',
  'ToSha1',
  'ToSha256',
  'ToSha512',
  'ToAdler32',
]
const POLICIES = ['MergeObjects', 'MergeObjectsAppendArrays', 'ForceMergeObjects', 'ForceMergeObjectsAppendArrays']

export const patchAndTransformCall = (random: Random) => generate(random, false)
export const resourcesModeCall = (random: Random) => generate(random, true)
export const v1EnvironmentCall = (random: Random) => generate(random, true, true)

function generate(random: Random, isV1: boolean, hasEnvironment = !isV1): Call {
  const fields = () => ({
    text: random.text(),
    number: random.number(),
    flag: random.chance(0.5),
    list: random.list(0, 3, () => random.value(1)),
    items: random.list(0, 2, () => random.map(1)),
    map: random.map(3),
    any: random.value(),
  })
  const object = () => ({ apiVersion: 'example.org/v1', kind: 'Part', spec: fields() })
  const keys = ['a', 'b'].slice(0, random.pick(1, 1, 2))
  const desired = isV1
    ? {}
    : random.some(['a', 'z'], 0.2, () => ({ resource: object(), ready: random.pick(true, undefined) }))
  const patches = (least: number, most: number, types: string[]) =>
    random.list(least, most, () => patch(random, random.pick(...types), isV1))
  const composite = ['FromCompositeFieldPath', 'ToCompositeFieldPath', 'CombineFromComposite', 'CombineToComposite']
  const environment = composite.map((type) => type.replace('Composite', 'Environment'))
  const types = [
    'FromCompositeFieldPath',
    'FromCompositeFieldPath',
    ...composite,
    ...(hasEnvironment ? environment : []),
  ]
  const patchSets = random.maybe(0.15, () => [{ name: 'set', patches: patches(1, 2, types) }])
  const resources = keys.map((name) => ({
    name,
    base:
      name in desired && random.chance(0.7)
        ? undefined
        : { ...object(), metadata: random.maybe(0.2, () => ({ name: 'base', namespace: 'ns' })) },
    patches: [...patches(0, 2, types), ...(patchSets ? [{ type: 'PatchSet', patchSetName: 'set' }] : [])],
    connectionDetails: random.maybe(0.3, () => random.list(1, 2, () => connectionDetail(random, isV1))),
    readinessChecks: random.maybe(0.3, () => random.list(0, 2, () => readinessCheck(random))),
  }))
  const observed = random.some(keys, 0.6, (key) => ({
    resource: {
      ...object(),
      metadata: { name: `live-${key}`, annotations: { 'crossplane.io/composition-resource-name': key } },
      status: { conditions: random.conditions('Up') },
    },
    connection: random.some(['password', 'port'], 0.6, () => random.text()),
  }))
  const metadata = { name: 't', uid: 'u', labels: { 'crossplane.io/composite': 'top' } }
  const xr = { ...XR, metadata, spec: fields() as object, status: random.maybe(0.5, fields) }
  if (!hasEnvironment) return { input: { patchSets, resources }, xr, observed }
  if (isV1) {
    const input = {
      patchSets,
      resources,
      environment: random.maybe(0.4, () => ({ patches: patches(1, 2, composite) })),
    }
    const given = { apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment', spec: fields() }
    return { input, xr, observed, context: { 'apiextensions.crossplane.io/environment': given } }
  }

  if (random.chance(0.3)) {
    xr.spec = { ...xr.spec, crossplane: {}, writeConnectionSecretToRef: random.maybe(0.2, () => ({ name: 'own' })) }
  }
  const secretPatch = () => ({
    ...patch(random, random.pick(composite[0], composite[2]) ?? '', false),
    toFieldPath: 'name',
  })
  return {
    input: {
      patchSets,
      resources,
      environment: random.maybe(0.2, () => ({ patches: patches(1, 2, [...composite, ...environment.slice(0, 2)]) })),
      writeConnectionSecretToRef: random.maybe(0.4, () => ({
        ...random.some(['name', 'namespace'], 0.5, () => 'given'),
        patches: random.list(0, 1, secretPatch),
      })),
    },
    xr,
    observed,
    desired,
    desiredXr: random.maybe(0.3, () => ({ resource: { status: fields() }, connection: { early: 'x' }, ready: true })),
    context: random.maybe(0.8, () => ({ 'apiextensions.crossplane.io/environment': { spec: fields() }, other: 1 })),
  }
}

function patch(random: Random, type: string, isV1: boolean) {
  const field = () => (random.chance(0.9) ? random.pick(...FIELDS) : random.pick(...ODD_FIELDS))
  const from = field()
  const root = type.includes('ToComposite') && random.chance(0.8) ? 'status' : 'spec'
  const target = random.chance(0.85) ? random.pick(...TARGETS, from, from, from) : random.pick(...ODD_TARGETS)
  const merge = isV1
    ? {
        mergeOptions: random.maybe(0.8, () =>
          random.some(['keepMapValues', 'appendSlice'], 0.6, () => random.chance(0.8)),
        ),
      }
    : {
        toFieldPath: random.maybe(0.9, () =>
          random.pick(...POLICIES, ...POLICIES, 'Replace', 'MergeObject', 'AppendArray'),
        ),
      }
  const source = type.startsWith('Combine')
    ? {
        combine: {
          strategy: 'string',
          variables: random.list(1, 2, () => ({ fromFieldPath: `spec.${field()}` })),
          string: { fmt: random.pick(...FORMATS) },
        },
      }
    : { fromFieldPath: `spec.${from}` }
  let input = type.startsWith('Combine') ? 'text' : from
  const transforms = random.list(0, random.pick(0, 1, 2), () => {
    const made = transform(random, input, isV1)
    input = made.type === 'string' ? 'text' : made.type === 'math' ? 'number' : 'any'
    return made
  })
  return {
    type: type === 'FromCompositeFieldPath' && random.chance(0.5) ? undefined : type,
    ...source,
    toFieldPath: random.maybe(type.startsWith('Combine') ? 0.98 : 0.85, () => `${root}.${target}`),
    transforms,
    policy: random.maybe(0.5, () => ({ ...merge, fromFieldPath: random.pick('Required', 'Optional', undefined) })),
  }
}

/** Mostly one that suits its input. */
function transform(random: Random, input: string, isV1: boolean) {
  const suited = {
    text: ['map', 'match', 'convert', 'convert'],
    number: ['math', 'math', 'convert'],
    flag: ['convert'],
  }[input]
  const type = random.pick('string', ...(random.chance(0.9) ? (suited ?? []) : ['math', 'map', 'match', 'convert']))
  // v1 has defaults for these, and the function has none.
  const typed = (name: string, usual: string) => (name === usual && random.chance(isV1 ? 0.5 : 0.02) ? undefined : name)
  const settings = {
    math: () => ({
      type: typed(random.pick('Multiply', 'ClampMin', 'ClampMax'), 'Multiply'),
      ...random.some(['multiply', 'clampMin', 'clampMax'], 0.98, () => random.pick(0, 1, 2, -3, 1024)),
    }),
    map: () => Object.fromEntries(random.list(40, 90, () => [random.text(), random.value(1)])),
    match: () => ({
      patterns: random.list(1, 3, () => ({
        type: typed(random.pick('literal', 'regexp'), 'literal'),
        literal: random.text(),
        regexp: random.pick(...PATTERNS),
        result: random.value(1),
      })),
      fallbackValue: random.maybe(0.4, () => random.value(1)),
      fallbackTo: random.pick('Input', 'Value', undefined),
    }),
    string: () => ({
      type: typed(
        input === 'list' && random.chance(0.5)
          ? 'Join'
          : random.pick(
              'Format',
              'Format',
              'Convert',
              'Convert',
              'Convert',
              'TrimPrefix',
              'TrimSuffix',
              'Regexp',
              'Replace',
            ),
        'Format',
      ),
      fmt: random.pick(...FORMATS),
      convert: random.pick(...CONVERSIONS),
      trim: random.pick('', 'a', '1', 'eu-', ']'),
      regexp: { match: random.pick(...PATTERNS), group: random.pick(undefined, 0, 1, 2) },
      join: { separator: random.pick('', ',', ', ') },
      replace: { search: random.pick('a', '1', '.'), replace: random.pick('', '$&', 'x') },
    }),
    convert: () =>
      input === 'text' && random.chance(0.5)
        ? random.pick(
            { toType: 'float64', format: 'quantity' },
            { toType: 'float64', format: 'quantity' },
            { toType: random.pick('object', 'array'), format: 'json' },
          )
        : {
            toType: random.pick('string', 'int', 'int64', 'bool', 'float64'),
            format: random.maybe(0.1, () => random.pick('none', 'json')),
          },
  }
  return { type, [type]: settings[type as keyof typeof settings]() }
}

function connectionDetail(random: Random, isV1: boolean) {
  const detail = random.pick(
    { type: 'FromValue', value: random.text() },
    { type: 'FromConnectionSecretKey', fromConnectionSecretKey: random.pick('password', 'port') },
    { type: 'FromFieldPath', fromFieldPath: `spec.${random.pick(...FIELDS, ...ODD_FIELDS)}` },
  )
  return {
    ...detail,
    type: random.maybe(isV1 ? 0.5 : 0.98, () => detail.type),
    name: random.maybe(isV1 ? 0.85 : 0.98, () => random.pick('x', 'y', 'early')),
  }
}

function readinessCheck(random: Random) {
  const [type, field] = random.pick(
    ['None', 'text'],
    ['NonEmpty', 'any'],
    ['MatchString', 'text'],
    ['MatchInteger', 'number'],
    ['MatchTrue', 'flag'],
    ['MatchFalse', 'flag'],
    ['MatchCondition', 'text'],
  )
  return {
    type,
    fieldPath: `spec.${random.chance(0.8) ? field : random.pick(...FIELDS, ...ODD_FIELDS)}`,
    matchString: random.pick('a', 'b', '1', 'true'),
    matchInteger: random.pick(1, 2, 7),
    matchCondition: { type: random.pick('Ready', 'Up'), status: random.pick('True', 'False', 'Unknown') },
  }
}
