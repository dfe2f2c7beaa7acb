import fc from 'fast-check'
import { mostly, pick, words } from './sample.ts'

const some = (arbitrary, maxLength) => mostly(fc.array(arbitrary, { minLength: 1, maxLength }), pick([], null), 30)
const rarely = (usual, ...rare) => mostly(usual, pick(...rare), 60)
/** An object that now and then lacks a field of `usual`, or has null for it, and often lacks one of `optional`. */
const object = (usual, optional = {}) =>
  fc.record({
    ...Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, rarely(value, undefined, null)])),
    ...Object.fromEntries(Object.entries(optional).map(([key, value]) => [key, fc.oneof(value, pick(undefined))])),
  })

const type = words('Synced Synced Synced Ready')
const status = mostly(words('False False False True'), pick('Unknown', '', 'true'))
const reason = words('Error Error Error Fine')
const target = words('Composite CompositeAndClaim Claim')

const observedCondition = object(
  {
    type: rarely(type, 7),
    status: rarely(status, false),
    reason,
    message: rarely(pick('failed: quota', 'failed: quota', 'failed: no "é"\nid 7', 'code 403', ''), {}),
  },
  {
    lastTransitionTime: mostly(
      pick('2026-01-01T00:00:00Z', '2024-02-29T23:59:59.5+01:00'),
      pick(
        '',
        'today',
        5,
        null,
        '2025-02-29T00:00:00Z',
        '2026-01-01T1:00:00Z',
        '2026-01-01t00:00:00z',
        '2026-01-01T24:00:00Z',
      ),
      20,
    ),
    observedGeneration: rarely(pick(1, 2), 1.5, '2', 1e19, null),
    Type: pick('Other'),
  },
)
const resource = object(
  {
    apiVersion: mostly(words('apps/v1 v1'), pick('a/b/c', '/', 5)),
    kind: words('Thing Other'),
    metadata: object({ name: words('one two') }, { namespace: pick('team') }),
    status: rarely(object({ conditions: rarely(some(rarely(observedCondition, null, 'x'), 3), 'x', {}) }), 'x', []),
  },
  {},
)

const messagePattern = mostly(
  pick(
    'failed: (?P<Error>.+)',
    '(?s)(?P<Error>.*)',
    '(\\w+)',
    '(?P<Code>\\d+)|(?P<Error>q.*)',
    '(?P<Error>f)|(?P<Error>c)',
    'a',
    '',
  ),
  pick('(', '(?=x)'),
  20,
)
const message = mostly(
  pick('plain', '', '{{ .Error }}', 'got {{ or .Code .Error | printf "%q" }}', '{{ . }}'),
  pick('{{ .Error }', '{{ eq .Error 1 }}'),
)
const matcher = object(
  {
    resources: some(
      object({ name: rarely(words('.* .* db db-\\d ^vpc$ extra Thing\\.team \\.apps\\. \\.\\.\\. reserved'), '[') }),
      2,
    ),
    conditions: some(object({ type }, { status: rarely(status, false), reason, message: messagePattern }), 2),
    type: mostly(
      words(`AnyResourceMatchesAnyCondition AnyResourceMatchesAnyCondition AnyResourceMatchesAllConditions
        AllResourcesMatchAnyCondition AllResourcesMatchAllConditions`),
      pick('MatchAny'),
    ),
  },
  {
    name: pick('label'),
    includeCompositeAsResource: fc.boolean(),
    includeExtraResources: rarely(fc.boolean(), 'true'),
  },
)
const hook = object(
  {
    matchers: mostly(some(rarely(matcher, null), 1), some(matcher, 3), 3),
    setConditions: some(
      object(
        { condition: object({ type: words('A B'), status }, { reason, message }) },
        { target, force: fc.boolean() },
      ),
      2,
    ),
  },
  {
    createEvents: some(
      object(
        { event: object({ message }, { type: rarely(words('Normal Warning'), 'normal', ''), reason }) },
        { target },
      ),
      2,
    ),
  },
)

const extraResources = mostly(
  fc.dictionary(words('first second'), fc.array(resource, { maxLength: 2 }), { maxKeys: 2 }),
  pick(null, 'x', [], { first: null }, { first: {} }, { first: [true] }, { first: [[]] }),
  15,
)

/** Requests in protobuf JSON, most of them sensible and some wrong in every way that the Go function tolerates. */
export const request = fc
  .record({
    meta: pick({ tag: 'tag' }),
    input: rarely(
      object({ statusConditionHooks: some(hook, 4) }, { kind: pick('Any'), metadata: pick({ name: 'x' }) }),
      undefined,
      { statusConditionHooks: {} },
      { StatusConditionHooks: [] },
      { other: null },
      { statusConditionHooks: [{ matcher: [] }] },
      JSON.parse('{"__proto__": {}}'),
    ),
    observed: object({
      composite: fc.record({ resource }),
      resources: fc.dictionary(words('vpc db db-1 db-2 my-db'), fc.record({ resource }), { minKeys: 1, maxKeys: 3 }),
    }),
    desired: pick(undefined, { resources: { vpc: { resource: { kind: 'VPC' }, ready: 'READY_TRUE' } } }),
    context: object({}, { 'apiextensions.crossplane.io/extra-resources': extraResources, other: pick([1]) }),
  })
  .map((value) => JSON.parse(JSON.stringify(value)))
