import { type Event, explore, replay } from '@crossweave/cli/testing'
import { expect, test } from 'vitest'
import { compositionOf, managed, optionsFor, patches, template, XR } from './compositions.ts'

const SELECTOR = { matchControllerRef: true }
const RESTORE: Event[] = [{ type: 'restore' }]
const idTo = (field: string) => ({
  patches: [{ fromFieldPath: 'status.id', toFieldPath: `spec.forProvider.${field}` }],
})

async function detailsOf(pipeline: object[], events: Event[] = []) {
  const { findings } = await replay({ ...optionsFor(pipeline), xr: XR, events })
  return findings.flatMap(({ details }) => details)
}

async function harmsInResourcesMode([{ input }]: object[], events: Event[]) {
  const { spec, ...rest } = compositionOf([])
  const composition = {
    ...rest,
    spec: { compositeTypeRef: spec.compositeTypeRef, mode: 'Resources', resources: input.resources },
  }
  const { findings } = await replay({ ...optionsFor([]), composition, xr: XR, events })
  return findings.map(({ harm }) => harm)
}

test.each([
  ['a reference in a list', 'note', { rules: [{ vpcIdSelector: SELECTOR }] }, []],
  ['a list that a selector fills', 'vpcIds[0]', { vpcIds: [], vpcIdSelector: SELECTOR }, []],
  ['a list that nothing fills', 'subnetIds[0]', { subnetIds: [], vpcIdSelector: SELECTOR }, ['changed']],
  ['a fallback beside a selector', 'vpcId', { vpcId: 'none', vpcIdSelector: SELECTOR }, ['changed']],
  ['a reference with no selector', 'rules[0].vpcIdRef.name', { rules: [{ port: 80 }] }, ['changed']],
])('a merge patch that overwrites %s', async (_, field, base, harms) => {
  expect(await harmsInResourcesMode(patches(idTo(field), base), RESTORE)).toEqual(harms)
})

test('a field may be left to its selector, but not lost along with it', async () => {
  const db = (otherwise: string, more = '') =>
    template(managed('db', 'Instance', `{{ if $id }}vpcId: {{ $id }}${more}{{ else }}${otherwise}{{ end }}`))
  const selector = 'vpcIdSelector: { matchControllerRef: true }'
  expect(await detailsOf(db('', `\n    ${selector}`), RESTORE)).toContainEqual(
    expect.stringContaining('loses spec.forProvider.vpcId,'),
  )
  const kept = template(managed('db', 'Instance', `${selector}\n    {{ with $id }}vpcId: {{ . }}{{ end }}`))
  expect(await detailsOf(kept, RESTORE)).toEqual([])
})

test('a resource that cannot be applied for a while is not said to hold back the others', async () => {
  const secret = `---
apiVersion: v1
kind: Secret
metadata:
  annotations: { gotemplating.fn.crossplane.io/composition-resource-name: login }
data: { id: {{ if $id }}{{ b64enc $id }}{{ else }}not-yet{{ end }} }
`
  expect(await detailsOf(template(secret))).toEqual([
    expect.stringContaining('must be base64'),
    "until that ends the XR's status is not updated",
  ])
})

test.each([
  ['servicePort', []],
  ['storageGB', []],
  ['diskSizeGiB', []],
  ['minSize', ['ignored-value']],
  ['maxAllocatedStorage', ['ignored-value']],
])('a fallback for a %s of 0', async (field, harms) => {
  const composition = compositionOf(template(managed('db', 'Instance', `value: {{ $spec.${field} | default 20 }}`)))
  const { findings } = await replay({ composition, xr: { ...XR, spec: { ...XR.spec, [field]: 0 } }, events: [] })
  expect(findings.map(({ harm }) => harm)).toEqual(harms)
})

test('a story has no edit that the harm does not need', async () => {
  const note = '{{ if eq $spec.region "us-east-1" }}1{{ else }}none{{ end }}'
  const pipeline = template(`---\napiVersion: example.org/v1\nkind: Store\nstatus:\n  note: ${note}\n`)
  const { findings } = await explore({ ...optionsFor(pipeline), runs: 20 })
  expect(findings).toMatchObject([{ harm: 'invalid', events: [], xr: { spec: { region: 'us-east-1' } } }])
})
