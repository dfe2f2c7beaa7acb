import { explore, replay } from '@crossweave/cli/testing'
import { expect, test } from 'vitest'
import { FAULTY, FOUND_LATE, NEEDS_REAL_VALUE, SOUND } from './cases.ts'
import { AUTO_READY, compositionOf, managed, optionsFor, patches, script, template, XR, xrdOf } from './compositions.ts'

// A whole search of every case takes minutes. Without this variable, a fault that it finds late is only replayed.
const IS_THOROUGH = process.env.CROSSWEAVE_EXPLORE_ALL === '1'

test.each(FAULTY)('finds %s: %s', async (name, harm, pipeline) => {
  const late = IS_THOROUGH ? undefined : FOUND_LATE[name]
  const xr = { ...XR, spec: { region: 'eu-west-1', ...late?.spec } }
  const { findings } = late
    ? await replay({ ...optionsFor(pipeline), xr, events: late.events ?? [] })
    : await explore({ ...optionsFor(pipeline), ...(!IS_THOROUGH && { xr, runs: 8 }) })
  expect(findings.map((each) => each.harm)).toContain(harm)
})

test.each(SOUND)('finds nothing in %s', async (_, pipeline) => {
  expect((await explore({ ...optionsFor(pipeline), ...(!IS_THOROUGH && { runs: 16 }) })).findings).toEqual([])
})

const GUARDED = template(`{{- if or $id (ne $spec.size "large") }}\n${managed('db', 'Instance')}{{- end }}`)

test('a finding has the smallest XR and one event', async () => {
  const { findings } = await explore({ ...optionsFor(GUARDED), runs: 60 })
  expect(findings).toMatchObject([
    { harm: 'deleted', resources: ['db'], events: [{ type: 'lose-status', resource: 'vpc' }] },
  ])
  expect(findings[0].xr.spec).toEqual({ region: 'eu-west-1', size: 'large' })
})

test('a failure that an edit starts and another ends is told once, of an XR that is created so', async () => {
  const options = optionsFor(template('{{ if eq $spec.size "large" }}{{ len $spec.nothing }}{{ end }}'))
  const events = ['large', 'small'].map((size) => ({ type: 'edit' as const, spec: { ...XR.spec, size } }))
  const harmsOf = async (all) => (await replay({ ...options, xr: XR, events: all })).findings.map(({ harm }) => harm)
  expect(await harmsOf(events)).toEqual(['fails'])
  expect(await harmsOf([{ type: 'flap', resource: 'vpc' }, ...events])).toEqual([])

  const xr = { ...XR, spec: { ...XR.spec, crossplane: { compositionUpdatePolicy: 'Manual' } } }
  const { findings } = await explore({ ...options, xr, runs: 25 })
  expect(findings.map(({ harm, xr, events }) => [harm, xr.spec, events])).toEqual([
    ['fails', { region: 'eu-west-1', size: 'large' }, []],
  ])
})

test('a fault in a nested XR is told by its path', async () => {
  const parent = script(`this.resources.inner('example.org/v1', 'Inner').spec = { region: 'eu-west-1', size: 'large' }`)
  const include = [compositionOf(GUARDED, 'Inner'), xrdOf('Inner')]
  const { findings } = await explore({ ...optionsFor(parent), include, runs: 8 })
  expect(findings).toMatchObject([
    { resources: ['inner/db'], events: [{ type: 'lose-status', resource: 'inner/vpc' }] },
  ])
})

test('a deliberate refusal, and what rests on made-up status, are listed apart', async () => {
  const named = (name: string) => optionsFor(SOUND.find(([each]) => each === name)[1])
  const refused = await replay({
    ...named('a script that refuses'),
    xr: { ...XR, spec: { ...XR.spec, replicas: 0 } },
    events: [],
  })
  expect(refused.refusals).toEqual([expect.stringContaining('replicas must not be 0')])
  const doubtful = await replay({ ...optionsFor(NEEDS_REAL_VALUE), xr: XR, events: [] })
  expect(doubtful.unchecked).toContainEqual(expect.stringContaining('as here it was made up'))
})

test('in Resources mode a field that a patch leaves out stays, and a base value comes back', async () => {
  const harmsWith = async (base: object) => {
    const patch = { type: 'FromCompositeFieldPath', fromFieldPath: 'status.id', toFieldPath: 'spec.forProvider.vpcId' }
    const [{ input }] = patches({ patches: [patch] }, base)
    const { spec, ...rest } = compositionOf([])
    const composition = {
      ...rest,
      spec: { compositeTypeRef: spec.compositeTypeRef, mode: 'Resources', resources: input.resources },
    }
    const { findings } = await replay({ ...optionsFor([]), composition, xr: XR, events: [{ type: 'restore' }] })
    return findings.map(({ harm }) => harm)
  }
  expect(await harmsWith({})).toEqual([])
  expect(await harmsWith({ vpcId: '' })).toEqual(['changed'])
})

test('an event that could not happen is passed over, and one that is none is refused', async () => {
  const options = { ...optionsFor(GUARDED), xr: { ...XR, spec: { ...XR.spec, size: 'large' } } }
  const stalled = await replay({ ...options, events: [{ type: 'stall', resource: 'vpc', at: 'silent' }] })
  expect(stalled.findings).toEqual([])
  expect(stalled.unchecked).toContainEqual(expect.stringContaining('which could not happen'))
  await expect(replay({ ...options, events: [{ type: 'explode' }] })).rejects.toThrow('is no event')
})

test('no secret of the example or of a required Secret is in a result', async () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'team' },
    stringData: { token: 'hunter2-hunter2' },
  }
  const pipeline = script(`const [found] = this.requireds.key('v1', 'Secret', { name: 'key', namespace: 'team' })
    const token = Base64.decode(found.data.token)
    ec2('db', 'Instance', { url: known(vpc.status.atProvider.id) ? \`https://\${token}@host\` : 'none', own: this.spec.password })`)
  const xr = { ...XR, spec: { ...XR.spec, password: 'Swordfish-77' } }
  const result = await explore({ composition: compositionOf([...pipeline, AUTO_READY]), xr, required: secret, runs: 8 })
  expect(result.findings).toMatchObject([{ harm: 'changed', xr: { spec: { password: 'Aaaaaaaaa-00' } } }])
  expect(JSON.stringify(result)).not.toMatch(/hunter2|aHVudGVy|Swordfish/)
})
