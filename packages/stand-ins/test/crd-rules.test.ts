// Compositions that an API server refuses for v1's CRD. Where v1's composer is at hand, it must refuse them too.
import { expect, test } from 'vitest'
import { outcomeOf, requestOf, standIn, XR } from './call.ts'
import { realComposer } from './real/composer.ts'

const real = realComposer()
const xr = { ...XR, metadata: { name: 't', uid: 'u', labels: { 'crossplane.io/composite': 't' } }, spec: {} }

const entry = (more) => ({ resources: [{ name: 'a', base: { apiVersion: 'example.org/v1', kind: 'Part' }, ...more }] })
// The field is absent, so the patch never runs.
const patch = (more) => entry({ patches: [{ fromFieldPath: 'spec.absent', toFieldPath: 'spec.a', ...more }] })
const transform = (type, settings) => patch({ transforms: [{ type, [type]: settings }] })
const pattern = (more) => ({ patterns: [{ literal: 'a', result: 'b', ...more }] })
const combine = (more) =>
  patch({
    type: 'CombineFromComposite',
    combine: { strategy: 'string', string: { fmt: '%s' }, variables: [{ fromFieldPath: 'spec.absent' }], ...more },
  })

async function run(input) {
  const request = requestOf({ input, xr })
  const { fatal } = outcomeOf(await standIn('Resources mode')(request))
  if (real) expect((await real(request)).fatal === true).toBe(fatal !== undefined)
  return fatal
}

test.each([
  ['patchSets[0].patches is required', { ...entry({}), patchSets: [{ name: 'none' }] }],
  ['connectionDetails[0].type must be one of', entry({ connectionDetails: [{ name: 'a', type: 'FromSecret' }] })],
  ['patches[0].type is required', patch({ type: '' })],
  ['combine.strategy must be one of', combine({ strategy: 'join' })],
  ['combine.string.fmt is required', combine({ string: {} })],
  ['combine.variables is required', combine({ variables: undefined })],
  ['combine.variables[0].fromFieldPath is required', combine({ variables: [{}] })],
  ['match.patterns[0].result is required', transform('match', pattern({ result: undefined }))],
  ['match.patterns[0].result is required', transform('match', pattern({ result: null }))],
  ['match.patterns[0].type is required', transform('match', pattern({ type: '' }))],
  ['match.fallbackTo must be one of', transform('match', { ...pattern({}), fallbackTo: 'input' })],
  ['string.convert must be one of', transform('string', { type: 'Convert', convert: 'ToTitle' })],
  ['string.join.separator is required', transform('string', { type: 'Join', join: {} })],
  ['string.regexp.match is required', transform('string', { fmt: '%s', regexp: {} })],
])('refuses a Composition in which %s', async (problem, input) => {
  expect(await run(input)).toContain(problem)
})

test.each([
  ['a patch set with an empty list', { ...entry({}), patchSets: [{ name: 'none', patches: [] }] }],
  ['a combination', combine({})],
  ['a result that is false', transform('match', pattern({ result: false }))],
  ['an empty separator', transform('string', { type: 'Join', join: { separator: '' } })],
])('accepts %s', async (_, input) => {
  expect(await run(input)).toBeUndefined()
})
