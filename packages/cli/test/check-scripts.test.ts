import { expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { CRDS, XRD } from './support/schemas.ts'

const PRELUDE = `const network = this.resources.network('cloud.example.org/v1', 'Network')
network.spec.forProvider.region = this.spec.region`

/** One Composition with a step for each body of `compose()`, and the line of the file on which each body starts. */
function compositionOf(bodies) {
  const lines = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:`.split('\n')
  const starts = bodies.map((body, index) => {
    const script = (text) => text.split('\n').map((line) => `        ${line}`)
    lines.push(`  - step: s${index}`, '    functionRef: {name: crossweave-script}', '    input:')
    lines.push('      apiVersion: crossweave.fn.crossplane.io/v1alpha1', '      kind: Composite', '      composite: |')
    lines.push(...script(`export default class extends BaseComposite { async compose() {\n${PRELUDE}`))
    const start = lines.length + 1
    lines.push(...script(`${body}\n} }`))
    return start
  })
  return { text: `${lines.join('\n')}\n`, starts }
}

async function typeFindings(text, withSchemas = true) {
  const cwd = folderWith({ 'composition.yaml': text, 'schemas/xrd.yaml': XRD, 'schemas/crds.yaml': CRDS })
  const flags = withSchemas ? ' --xrd schemas/xrd.yaml --crd schemas/crds.yaml' : ''
  const { stdout } = await crossweave(`check composition.yaml --json${flags}`, { cwd })
  return JSON.parse(stdout).findings.filter(({ rule }) => rule !== 'schema')
}

const SOUND = [
  // JavaScript that TypeScript would refuse.
  "const tags = {}; tags.team = 'a'; network.spec.forProvider.tags = tags",
  "let size = 1; size = 'large'; size.toUpperCase()",
  "const name = (a, b) => a + (b ?? ''); name('x'); name('x', 'y', 'z')",
  'this.cache ??= new Map(); this.cache.set(1, 2); this.count = 1; this.count++',
  'const state = { items: [], best: null }; state.items.push(1); state.best = { a: 1 }; state.more = true',
  'const byZone = this.spec.zones.reduce((all, zone) => ({ ...all, [zone]: 1 }), {}); byZone.a',
  'try { JSON.parse("") } catch (error) { this.logger.info(error.message) }',
  '/** @param {Zone} zone */\nconst use = (zone) => zone',
  "if (typeof Deno !== 'undefined') this.logger.info(true + 1, [] * 2)",
  "const { createHash } = await import('node:crypto'); createHash('md5'); Buffer.from('a'); structuredClone(new URL('http://a').host)",
  'const started = Date.now(); this.logger.debug(`took ${Date.now() - started}`)',
  'for (const key of Object.keys(this.spec.owner ?? {})) network.spec.forProvider[key] = this.spec[key]',
  // The API.
  'for (const { type } of network.conditions) this.conditions[type]({ status: true }); this.results.info("A").claim = this.results.length > 0',
  "const common = { managementPolicies: ['*'], deletionPolicy: 'Orphan' }; network.spec = { ...common, forProvider: { region: 'a' } }",
  'network.spec.forProvider.tags = this.spec.tags; network.spec.forProvider.tags.owner = this.spec.backup?.window',
  "network.spec.forProvider.tags = this.spec.owner; network.metadata.labels = { ...this.metadata.labels, a: 'b' }",
  'network.spec.forProvider.rules.push({ port: 1 }); network.spec.forProvider.rules[1] = { port: 2 }; network.spec.forProvider.rules[2].from.cidr = "a"',
  'network.spec.forProvider.rules = network.spec.forProvider.rules.concat({ port: 1 })',
  'network.spec.forProvider.cidrBlock = null; delete network.spec.forProvider.cidrBlock; network.spec.forProvider.size = undefined',
  "this.resources.map = { apiVersion: 'v1', kind: 'ConfigMap', data: { a: 'b' } }; delete this.resources.map",
  "const secret = this.resources.secret('Secret', 'v1', { name: 'a' }); secret.type = 'Opaque'; secret.stringData.a = 'b'",
  "for (const [key, resource] of this.resources) resource.metadata.labels.key = key; for (const each of Object.values(this.resources)) each.usages = 'network' in this.resources",
  "const [found] = this.requireds.shared('cloud.example.org/v1', 'Network', { labels: { a: 'b' } }); network.spec.forProvider.cidrBlock = found.spec.forProvider.cidrBlock; network.addDependency(found)",
  "this.status.id = network.status.atProvider.id; this.status.extra.any.depth = 1; this.status = { id: 'a' }",
  "this.conditions.Up('Available', 'yes', true); this.conditions.Up.status = false; this.events.info('A', 'b', { claim: true }); this.connection.port = 5432",
  'if (this.spec.backup) this.spec.zones.forEach(() => this.logger.info(this.spec.backup.window))',
  "this.logger.info(this.spec.crossplane?.compositionRef?.name, this.environment.a, this.parameters?.b, known(network.status.atProvider.id), Yaml.parse('a: 1').a)",
  "const make = (key, kind) => this.resources[key]('cloud.example.org/v1', kind); make('x', 'Other').spec.anything = 1",
  "network.spec.deletionPolicy = this.spec.size === 'small' ? 'Delete' : 'Orphan'",
  // TypeScript, as loose as people write it.
  "const tags: Record<string, string> = {}; tags.a = 'b'; const twice = (x) => x * 2; twice(this.spec.count ?? 1)",
  'let best: string = null; const all = { list: [] }; all.list.push(best); for (const [, v] of Object.entries(this.parameters ?? {})) v.name',
  'interface Spec { region: string }\nconst spec = this.spec as Spec; enum Tier { A }\nconst seen = new Set<string>([spec.region]); this.logger.info(Tier.A, seen)',
]

test.each([
  ['with schemas', true],
  ['without', false],
])('sound scripts have no findings, %s', async (_, withSchemas) => {
  const findings = await typeFindings(compositionOf(SOUND).text, withSchemas)
  expect(findings.map(({ message, frame }) => `${message}\n${frame}`)).toEqual([])
})

// The finding is at the mark ▸, which is taken out of the script.
const MISTAKES = [
  ['this.logger.info(this.spec.▸regoin)', 'App has no field spec.regoin. Did you mean region?'],
  ['const { ▸zone } = this.spec', 'App has no field spec.zone. Did you mean zones?'],
  ['this.logger.info(this.spec.backup?.▸windw)', 'App has no field spec.backup.windw. Did you mean window?'],
  ["this.logger.info(▸this.spec['nowhere'])", 'App has no field spec.nowhere'],
  ['this.status.id = ▸network.status.atProvider[0].id', 'Network has an object at status.atProvider, not a list'],
  ['this.logger.info(this.spec.▸nothingLikeIt)', /^App has no field spec.nothingLikeIt$/],
  ["this.status.▸idd = 'a'", 'App has no field status.idd. Did you mean id?'],
  ["network.spec.forProvider.▸cidr = 'a'", 'Network has no field spec.forProvider.cidr. Did you mean cidrBlock?'],
  [
    "network.spec.forProvider = { ▸cidrBlok: 'a' }",
    'Network has no field spec.forProvider.cidrBlok. Did you mean cidrBlock?',
  ],
  [
    'network.spec = { forProvider: { rules: [{ ▸prot: 1 }] } }',
    'has no field spec.forProvider.rules[*].prot. Did you mean port?',
  ],
  ['network.spec.forProvider.rules.push({ ▸prot: 1 })', 'Did you mean port?'],
  ['this.status.id = network.status.▸atProvder.id', 'Network has no field status.atProvder. Did you mean atProvider?'],
  ["this.resource('b', 'Network', 'cloud.example.org/v1').spec.▸forprovider.region = 'a'", 'Did you mean forProvider?'],
  ["network.▸externalname = 'a'", 'Did you mean externalName?'],
  ['network.metadata.▸label.a = "b"', "Did you mean 'labels'?"],
  ["▸network.spec.forProvider.size = 'large'", "Type 'string' is not assignable to type 'number'"],
  ['network.spec.forProvider = { tags: { ▸count: 1 } }', "Type 'number' is not assignable to type 'string'"],
  ["▸network.spec.forProvider.rules = 'all'", "Type 'string' is not assignable"],
  ['▸network.metadata.labels.count = this.spec.count', "Type 'number' is not assignable to type 'string'"],
  ["▸network.spec.deletionPolicy = 'Orphaned'", '"Orphaned" is not one of Delete, Orphan. Did you mean Orphan?'],
  ["▸this.ready = 'yes'", "not assignable to type 'boolean'"],
  ["this.▸resouces.a('v1', 'Secret')", 'this.resouces does not exist. Did you mean resources?'],
  ["this.events.▸warn('A')", "Property 'warn' does not exist"],
  ['this.status.id = ▸netwrok.name', "Did you mean 'network'?"],
  ["const note = 'é 😀'; this.logger.info(note, this.spec.▸regoin)", 'Did you mean region?'],
  ["const ▸count: number = 'one'", "Type 'string' is not assignable to type 'number'"],
  ['const a: string = this.spec.▸regoin', 'Did you mean region?'],
  ['const a = 1 +▸* 2', /^Unexpected token/],
  ['network.metadata.name = `n-${▸Date.now()}`', 'Date.now() differs on every pass'],
  ['network.spec.forProvider.size = ▸Math.random()', 'Math.random() differs on every pass'],
  ['network.spec.forProvider.size = ▸Math.random() > 0.5 ? 1 : 2', 'Math.random() differs on every pass'],
  ['this.logger.info(▸this.spec.backup.window)', 'an XR may leave out', 'warning'],
  ["if (▸this.spec.size === 'smal') this.ready = true", 'no overlap', 'warning'],
]

test('each mistake is found once, at its line and column in the YAML', async () => {
  const { text, starts } = compositionOf(MISTAKES.map(([body]) => body.replace('▸', '')))
  const findings = await typeFindings(text)
  for (const [index, [body, message, severity = 'error']] of MISTAKES.entries()) {
    const here = findings.filter(({ line }) => line === starts[index])
    const wanted = typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message)
    expect.soft(here, body).toMatchObject([{ column: 9 + body.indexOf('▸'), severity, message: wanted }])
  }
  expect(findings).toHaveLength(MISTAKES.length)
})
