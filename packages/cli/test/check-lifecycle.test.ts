import { expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { composition, script, usages, xr } from './support/manifests.ts'
import { expectAtMarks, findingsOf, inCompose } from './support/marked.ts'
import { CRDS, XRD } from './support/schemas.ts'

async function check(body, crds = CRDS) {
  const step = script('')
  step.input.composite = './app.ts'
  const cwd = folderWith({
    'xrd.yaml': XRD,
    'xr.yaml': xr({ region: 'eu', zones: ['a', 'b'] }),
    'crds.yaml': crds,
    'composition.yaml': composition(step, usages),
    'app.ts': `import { BaseComposite, type GeneratedSecret } from '@crossweave/composite'
export default class extends BaseComposite<'example.org/v1', 'App'> {
  compose() {
${body}
  }
}`,
  })
  const { code, stdout } = await crossweave('check composition.yaml --crd crds.yaml --strict --json', { cwd })
  return { code, ...JSON.parse(stdout) }
}

test('all five pass a strict check, with types', async () => {
  const crds = structuredClone(CRDS)
  const text = { type: 'string' }
  const { forProvider } = crds[0].spec.versions[0].schema.openAPIV3Schema.properties.spec.properties
  forProvider.properties.keyRef = { type: 'object', properties: { name: text, key: text }, required: ['name', 'key'] }
  const body = `const key: GeneratedSecret = this.generate('key', { length: 8, rotateOn: this.spec.count })
    const network = this.resources.network('cloud.example.org/v1', 'Network')
    network.movedFrom('old')
    network.protect = this.spec.size !== 'small'
    network.spec.forProvider = { region: this.spec.region, keyRef: key.secretRef, cidrBlock: key }
    network.spec.forProvider.keyRef = key.secretRef
    network.ignoreChanges('spec.forProvider.rules[*].port', 'spec.forProvider.tags.any', 'metadata.annotations[a.b/c]')
    network.replaceOn('spec.forProvider.region', 'kind')`
  expect(await check(body, crds)).toMatchObject({ code: 0, findings: [], notes: [] })
  const wrong = await check(`${body}\nnetwork.protect = 'yes'\nthis.generate('b', { lenght: 8 })`, crds)
  expect(wrong.findings.filter(({ rule }) => rule === 'type').map(({ line }) => line)).toEqual([12, 13])
})

test('a path that the schema lacks is an error, once, with its line and the likely path', async () => {
  const { findings } = await check(`for (const zone of this.spec.zones) {
    const network = this.resource('net-' + zone, 'cloud.example.org/v1', 'Network')
    network.spec.forProvider.region = this.spec.region
    network.replaceOn('spec.forProvider.cidrBlok')
    network.replaceOn('spec.region')
    network.ignoreChanges('spec.forProvider.size',
      'spec.forProvider.rules.port')
    network.ignoreChanges('spec.forProvider.nothingLikeIt')
  }`)
  expect(findings.map(({ line, severity, rule, suggestion }) => [line, severity, rule, suggestion])).toEqual([
    [7, 'error', 'lifecycle', 'spec.forProvider.cidrBlock'],
    [8, 'error', 'lifecycle', 'spec.forProvider.region'],
    [10, 'error', 'lifecycle', 'spec.forProvider.rules[*].port'],
    [11, 'error', 'lifecycle', undefined],
  ])
})

test('with no schema, only a near miss of a written path is a warning', async () => {
  const body = `db.spec.forProvider = { replicas: 1, engine: 'pg', pods: [{ image: 'a' }], zone: 'a' }
    const paths = [▸'spec.forProvider.pods[*].imgae']
    db.ignoreChanges(▸'spec.forProvider.replica', ...paths)
    db.ignoreChanges('spec.forProvider.pods[*].imagePullPolicy', 'spec.forProvider.storage', 'metadata.labels.team')
    db.replaceOn('spec.forProvider.engine', ▸'spec.zone')`
  const found = await expectAtMarks('lifecycle', [inCompose(body)])
  expect(found.map(({ severity, suggestion }) => `${severity} ${suggestion}`)).toEqual([
    'warning spec.forProvider.pods[*].image',
    'warning spec.forProvider.replicas',
    'warning spec.forProvider.zone',
  ])
})

test('replaceOn with a name that would not change is a warning', async () => {
  const each = (key, name, mark = '') => `const ${key} = this.resources.${key}('cloud.example.org/v1', 'Disk')
    ${key}.spec.forProvider.region = this.spec.region; ${name && `${key}.${name}`}
    ${key}.replaceOn(${mark}'spec.forProvider.region')`
  const body = [
    each('a', "metadata.name = 'fixed'", '▸'),
    each('b', "externalName = this.metadata.name + '-disk'", '▸'),
    each('c', "metadata.name = 'disk-' + this.spec.region"),
    each('d', "externalName = 'disk-' + this.spec.region.length"),
    each('e', ''),
  ]
  await expectAtMarks('lifecycle', [inCompose(body.join('\n'))])
})

test('chance gets the advice to generate, which is stable, and secret', async () => {
  const [unstable] = await findingsOf([inCompose('map.data.word = crypto.randomUUID()')])
  expect(unstable.message).toContain("this.generate('password')")
  const findings = await findingsOf([inCompose("this.status.word = this.generate('word', { characters: 'QZ' })")])
  expect(findings.filter(({ rule }) => rule !== 'type').map(({ rule }) => rule)).not.toContain('unstable')
  expect(findings.map(({ rule }) => rule)).toContain('secret')
  expect(JSON.stringify(findings)).not.toMatch(/[QZ]{32}/)
})
