import { readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { compare } from '../src/testing.ts'
import { crossweave, folderWith, root, run, yaml } from './support/cli.ts'
import { composition, script, usages, xr, xrd } from './support/manifests.ts'

const XRD = xrd({
  size: { type: 'integer', default: 20 },
  tier: { type: 'string', enum: ['dev', 'prod'], default: 'dev' },
  backup: { type: 'boolean' },
})
XRD.spec.versions[0].schema.openAPIV3Schema.properties.status = {
  type: 'object',
  properties: { networkId: { type: 'string' }, url: { type: 'string' } },
}

const ready = { step: 'ready', functionRef: { name: 'function-auto-ready' } }
const templated = (template, ...more) =>
  composition(
    {
      step: 'compose',
      functionRef: { name: 'function-go-templating' },
      input: {
        apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
        kind: 'GoTemplate',
        source: 'Inline',
        inline: { template },
      },
    },
    ...(more.length > 0 ? more : [ready]),
  )
const document = (key, kind, forProvider) => `
---
apiVersion: cloud.example.org/v1
kind: ${kind}
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: ${key}}}
spec: {forProvider: {${forProvider}}}`

// One Composition in three languages.
const TEMPLATE = `{{ $spec := .observed.composite.resource.spec }}
{{ $of := dig "resources" "network" "resource" "status" "atProvider" dict .observed }}
${document('network', 'Network', 'region: eu')}
${document('db', 'Database', 'size: {{ $spec.size }}, class: {{ if eq $spec.tier "prod" }}large{{ else }}small{{ end }}{{ with $of.id }}, networkId: {{ . }}{{ end }}{{ if hasKey $spec "backup" }}, backup: {{ $spec.backup }}{{ end }}')}
{{ with $of.id }}
---
apiVersion: example.org/v1
kind: App
status: {networkId: {{ . }}}
{{ end }}`
const SCRIPT = `
    const network = add('network', 'Network')
    const { size, tier, backup } = this.spec
    const db = add('db', 'Database', { size, class: tier === 'prod' ? 'large' : 'small', networkId: network.status.atProvider.id, backup })
    this.status.networkId = network.status.atProvider.id`
const base = (kind, forProvider = {}) => ({ apiVersion: 'cloud.example.org/v1', kind, spec: { forProvider } })
const copy = (from, to, more = {}) => ({ fromFieldPath: from, toFieldPath: to, ...more })
const RESOURCES = [
  {
    name: 'network',
    base: base('Network', { region: 'eu' }),
    patches: [copy('status.atProvider.id', 'status.networkId', { type: 'ToCompositeFieldPath' })],
  },
  {
    name: 'db',
    base: base('Database'),
    patches: [
      copy('spec.size', 'spec.forProvider.size'),
      copy('spec.backup', 'spec.forProvider.backup'),
      copy('status.networkId', 'spec.forProvider.networkId'),
      copy('spec.tier', 'spec.forProvider.class', {
        transforms: [{ type: 'map', map: { dev: 'small', prod: 'large' } }],
      }),
    ],
  },
]
const patched = (resources) => ({
  ...composition(),
  spec: { compositeTypeRef: composition().spec.compositeTypeRef, resources },
})
const scripted = (body, ...more) => composition(script(body), ...more)

const between = (old, next, more = {}) => compare({ old, new: next, xrd: XRD, runs: 14, ...more })
const placesIn = ({ counterexamples }) =>
  counterexamples.flatMap(({ differences }) =>
    differences.map(({ when, part, resource, path }) =>
      [when, part, resource, path.join('.')].filter(Boolean).join(' '),
    ),
  )

it('a resource that only the new side holds back is a difference, though both hold back another', async () => {
  const required = copy('spec.backup', 'spec.forProvider.backup', { policy: { fromFieldPath: 'Required' } })
  const old = patched([
    { name: 'vault', base: base('Vault'), patches: [required] },
    { name: 'db', base: base('Database') },
  ])
  const next = scripted(`const backup = this.spec.backup ?? Unknown()
    add('vault', 'Vault', { backup })
    add('db', 'Database', this.spec.backup === undefined ? { backup } : {})`)
  const comparison = await between(old, next)
  expect(comparison.verdict).toBe('different')
  expect(placesIn(comparison)).toContainEqual(expect.stringContaining('db'))
})

describe('two Compositions that mean the same', () => {
  it.each([
    ['a template', templated(TEMPLATE)],
    ['Resources mode', patched(RESOURCES)],
  ])('agree, from %s to a script, but for timing and Usages', async (_, old) => {
    expect(await between(old, scripted(SCRIPT, usages), { runs: 20 })).toMatchObject({
      verdict: 'same',
      counterexamples: [],
      compared: 20,
      timing: expect.arrayContaining(['db now waits for network status.atProvider.id']),
      addedUsages: ['db uses network'],
      neverVaried: [],
    })
  })

  it('see the same status, though only one of them says what it reads', async () => {
    const whole = templated(`${document('network', 'Network', 'region: eu')}
{{ range $name, $value := dig "resources" "network" "resource" "status" "atProvider" dict .observed }}{{ if hasPrefix "ar" $name }}
${document('db', 'Database', 'owner: "{{ $value }}"')}{{ end }}{{ end }}`)
    const next = scripted(`add('db', 'Database', { owner: add('network', 'Network').status.atProvider.arn })`)
    expect(await between(whole, next, { runs: 2 })).toMatchObject({ verdict: 'same', compared: 2 })
  })

  it('may hold back what Resources mode passes over, under the names that its entries are given', async () => {
    const required = copy('spec.backup', 'spec.forProvider.backup', { policy: { fromFieldPath: 'Required' } })
    const old = patched([{ base: base('Network') }, { base: base('Database'), patches: [required] }])
    const next = scripted(
      `add('resource-0', 'Network', {}); add('resource-1', 'Database', { backup: this.spec.backup ?? Unknown() })`,
    )
    expect(await between(old, next)).toMatchObject({
      verdict: 'same',
      notes: expect.arrayContaining([expect.stringContaining('resource-0')]),
    })
  })

  it('may differ where Resources mode blanks an external name, and re-apply the live one', async () => {
    const naming = copy('spec.name', 'metadata.annotations[crossplane.io/external-name]')
    const old = patched([
      {
        name: 'db',
        base: base('Database'),
        patches: [
          naming,
          copy('metadata.annotations[crossplane.io/external-name]', 'status.url', { type: 'ToCompositeFieldPath' }),
        ],
      },
      {
        name: 'dns',
        base: base('Record'),
        patches: [
          copy('status.url', 'spec.forProvider.to', { transforms: [{ type: 'string', string: { fmt: '%s.db' } }] }),
        ],
      },
    ])
    const next = scripted(`const db = add('db', 'Database', {})
    if (this.spec.name) db.externalName = this.spec.name
    this.status.url = db.externalName
    add('dns', 'Record', { to: db.externalName + '.db' })`)
    const named = structuredClone(XRD)
    named.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties = { name: { type: 'string' } }
    const { verdict, uncompared } = await between(old, next, { xrd: named })
    expect([verdict, uncompared]).toMatchObject(['same', [{ reason: expect.stringContaining('empty external name') }]])
  })

  it('take a null label for an empty one, and not for none', async () => {
    const old = templated(document('db', 'Database', '').replace('metadata: {', 'metadata: {labels: {zone: }, '))
    const verdictWith = async (more) =>
      (await between(old, scripted(`add('db', 'Database', {})${more}`), { runs: 1 })).verdict
    expect([await verdictWith(".metadata.labels.zone = ''"), await verdictWith('')]).toEqual(['same', 'different'])
  })

  it('may write a Secret, a quantity or an empty label set in two ways', async () => {
    const having = (secret, cpu, more = '') =>
      scripted(`Object.assign(this.resources.secret('v1', 'Secret'), ${secret})
    this.resources.quota('v1', 'ResourceQuota').spec = { hard: { cpu: ${cpu} } }; ${more}`)
    const next = having(`{ data: { a: 'eA==' } }`, `'500m'`, 'this.resources.quota.metadata.labels = {}')
    expect((await between(having(`{ stringData: { a: 'x' } }`, 0.5), next, { runs: 1 })).verdict).toBe('same')
  })
})

describe('a small mistake in the new Composition', () => {
  it.each([
    [
      'id, backup }',
      'id, backup: backup || undefined }',
      'settled field db spec.forProvider.backup',
      { backup: false },
    ],
    ['{ size, class', '{ size: size || 20, class', 'settled field db spec.forProvider.size', { size: 0 }],
    ['{ size, class', '{ size: Math.min(size, 500), class', 'settled field db spec.forProvider.size', { size: 501 }],
    [
      "=== 'prod'",
      "=== 'prod' && backup !== false",
      'settled field db spec.forProvider.class',
      { tier: 'prod', backup: false },
    ],
    ["add('db'", "add('database'", 'switch resource db', {}],
    [
      'networkId = network.status.atProvider.id',
      'networkId = network.status.atProvider.arn',
      'settled status status.networkId',
      {},
    ],
    ['this.status', "db.metadata.name = 'fixed'; this.status", 'settled field db metadata.name', {}],
    ['this.status', 'db.ready = true; this.status', 'settled readiness', {}],
    ['this.status', "if (tier === 'prod') throw new Error('no'); this.status", 'settled outcome', { tier: 'prod' }],
    ['this.status', 'db.spec.forProvider.n = Math.random(); this.status', 'settled outcome', {}],
  ])('is found and shrunk: %s → %s', async (from, to, place, spec) => {
    const comparison = await between(templated(TEMPLATE), scripted(SCRIPT.replace(from, to)), { runs: 16 })
    expect(comparison.verdict).toBe('different')
    expect(placesIn(comparison)).toContain(place)
    expect(comparison.counterexamples[0].xr.spec).toEqual(spec)
  })

  it('is found where only the switch shows it', async () => {
    // Each keeps what a live object has, and only the new one mistakes the old one's marker.
    const marking = (marker) =>
      templated(`{{ $live := dig "resources" "db" "resource" "metadata" "labels" "by" "${marker}" .observed }}
${document('network', 'Network', '')}{{ if eq $live "${marker}" }}
${document('db', 'Database', '').replace('metadata: {', `metadata: {labels: {by: ${marker}}, `)}{{ end }}`)
    expect(placesIn(await between(marking('a'), marking('b'), { runs: 1 }))).toContain('switch resource db')
  })

  it('is found where only an edit shows it', async () => {
    const sticky = templated(
      document(
        'db',
        'Database',
        'size: {{ dig "resources" "db" "resource" "spec" "forProvider" "size" .observed.composite.resource.spec.size .observed }}',
      ),
    )
    const { counterexamples } = await between(sticky, scripted(`add('db', 'Database', { size: this.spec.size })`), {
      runs: 60,
    })
    expect(counterexamples[0].events).toEqual([{ type: 'edit', spec: expect.any(Object) }])
  })

  it('is found in the fallback for a status field', async () => {
    const falling = (text) => scripted(`this.status.url = add('db', 'Database').status.atProvider.url ?? '${text}'`)
    const { counterexamples } = await between(falling('none'), falling('unknown'))
    expect(counterexamples).toMatchObject([
      { events: [{ type: 'omit', resource: 'db' }], differences: [{ before: 'none', after: 'unknown' }] },
    ])
  })

  it('is found when it drops a resource whose source turns unready', async () => {
    const isUp = 'eq (getResourceCondition "Ready" (dig "resources" "network" dict .observed)).Status "True"'
    const guarded = (test) =>
      templated(`${document('network', 'Network', '')}\n{{ if ${test} }}${document('db', 'Database', '')}{{ end }}`)
    const { counterexamples } = await between(guarded('true'), guarded(isUp))
    expect(counterexamples).toMatchObject([{ events: [{ type: 'flap', resource: 'network' }] }])
  })

  it('is found when a restore makes it lose what the old one keeps', async () => {
    const id = 'dig "resources" "network" "resource" "status" "atProvider" "id" "" .observed'
    const network = document('network', 'Network', '')
    const careful = scripted(`add('db', 'Database', { networkId: add('network', 'Network', {}).status.atProvider.id })`)
    const deleting = templated(
      `${network}\n{{ with ${id} }}${document('db', 'Database', 'networkId: {{ . }}')}{{ end }}`,
    )
    const wiping = templated(network + document('db', 'Database', ` {{ with ${id} }}networkId: {{ . }}{{ end }} `))
    for (const [careless, part] of [
      [deleting, 'resource'],
      [wiping, 'field'],
    ]) {
      const { counterexamples } = await between(careful, careless)
      expect(counterexamples).toMatchObject([
        { events: [{ type: 'restore' }], differences: [{ part, resource: 'db' }] },
      ])
      expect((await between(careless, careful)).verdict).toBe('same')
    }

    const required = copy('status.networkId', 'spec.forProvider.networkId', { policy: { fromFieldPath: 'Required' } })
    const passingOver = patched([RESOURCES[0], { name: 'db', base: base('Database'), patches: [required] }])
    expect(placesIn(await between(passingOver, deleting))).toContain('settled resource db')
  })

  it('includes a Usage that is dropped', async () => {
    const comparison = await between(scripted(SCRIPT, usages), scripted(SCRIPT), { runs: 1 })
    expect(comparison.counterexamples[0].differences).toContainEqual(
      expect.objectContaining({ when: 'switch', kind: 'Usage' }),
    )
  })
})

describe('chance', () => {
  const zone = (value) => templated(document('db', 'Database', `zone: "{{ ${value} }}"`))
  const sticky = zone('dig "resources" "db" "resource" "spec" "forProvider" "zone" (randomChoice "a" "b") .observed')

  it.each([
    ['a choice that is kept', sticky],
    ['a choice that now and then settles by luck', zone('randomChoice "a" "b" "c" "d" "e" "f" "g"')],
    ['a new value in each reconcile', zone('randAlpha 8')],
    ['a generated secret', scripted(`add('db', 'Database', { password: this.generate('password') + '' })`)],
  ])('raises no alarm for %s, and says so', async (_, both) => {
    const { verdict, varying } = await between(both, both, { runs: 8 })
    expect(verdict).toBe('same')
    expect(varying.join()).toMatch(/db spec.forProvider/)
  })

  it('excuses a field only for the XRs that leave it to chance', async () => {
    const given = (text) => zone(`ternary "${text}" (randAlpha 8) (eq .observed.composite.resource.spec.tier "prod")`)
    const { counterexamples } = await between(given('a'), given('b'), { runs: 8 })
    expect(counterexamples.map(({ xr }) => xr.spec)).toEqual([{ tier: 'prod' }])
  })

  it('does not excuse a switch that changes the choice, or chance in the new one alone', async () => {
    expect(placesIn(await between(sticky, zone('"c"')))).toEqual(['switch field db spec.forProvider.zone'])
    expect((await between(zone('"a"'), sticky, { runs: 25 })).verdict).toBe('different')
  })
})

describe('failures', () => {
  const failing = (test) => templated(`{{ if ${test} }}{{ fail "not yet" }}{{ end }}${document('db', 'Database', '')}`)
  const inProd = failing('eq .observed.composite.resource.spec.tier "prod"')

  it('are no agreement', async () => {
    expect(await between(failing('true'), failing('true'))).toMatchObject({ verdict: 'inconclusive', compared: 0 })
    const { verdict, uncompared, neverVaried } = await between(inProd, inProd)
    expect([verdict, neverVaried]).toEqual(['same', ['spec.tier']])
    expect(uncompared).toEqual([{ reason: expect.stringMatching(/^both fail: .*not yet/), count: expect.any(Number) }])
  })

  it('differ when the new one composes what the old one refused', async () => {
    expect(placesIn(await between(inProd, failing('false')))).toEqual(['settled outcome'])
  })

  it('are listed apart where the old one wrote broken YAML', async () => {
    const broken = templated(document('db', 'Database', ' {{ if .observed.composite.resource.spec.backup }}[{{ end }}'))
    const { verdict, uncompared } = await between(broken, failing('false'))
    expect([verdict, uncompared[0].reason]).toEqual(['same', expect.stringMatching(/^only the old one/)])
  })

  describe('of one resource under the old one', () => {
    const withBackup = (body) => `{{ if .observed.composite.resource.spec.backup }}${body}\n{{ end }}`
    const log = (metadata = '') => document('log', 'Bucket', '').replace('metadata: {', `metadata: {${metadata}`)
    const vault = (days) => document('vault', 'Vault', `days: ${days}`)
    const port = (body) => templated(`${document('db', 'Database', '')}\n${withBackup(body)}`)
    const blank = log().replace('annotations: {', 'annotations: {crossplane.io/external-name: "", ')

    it.each([
      ['a label that is refused', log('labels: {a: "b c"}, ')],
      ['an empty external name', blank],
    ])('hide no loss of another: %s', async (_, broken) => {
      const placesWith = async (body) => placesIn(await between(port(broken + vault(7)), port(body), { runs: 2 }))
      expect(await placesWith(log())).toEqual(['switch resource vault'])
      expect(await placesWith(log() + vault(1))).toEqual(['switch field vault spec.forProvider.days'])
      expect(await placesWith(log() + vault(7))).toEqual([])
    })
  })

  it('of a stand-in, for some XRs, leave the verdict open', async () => {
    const unsupported = '{{ if .observed.composite.resource.spec.backup }}{{ genPrivateKey "dsa" }}{{ end }}'
    const db = document('db', 'Database', '')
    const { verdict, compared } = await between(templated(db), templated(unsupported + db), { runs: 4 })
    expect([verdict, compared > 0]).toEqual(['inconclusive', true])
  })

  it('leave nothing to compare while a requirement is missing', async () => {
    const waiting = scripted(
      `add('db', 'Database', { url: this.requireds.config('v1', 'ConfigMap', { namespace: 'team', name: 'config' })[0].data.url })`,
    )
    expect((await between(waiting, waiting, { runs: 3 })).verdict).toBe('inconclusive')
  })
})

it("shows an example's secret in no encoding, and gives an XR that can be played again", async () => {
  const guarded = xrd({ password: { type: 'string', pattern: '^[a-z0-9]+$' } })
  guarded.spec.versions[0].schema.openAPIV3Schema.properties.spec.required = ['password']
  const using = (user) =>
    templated(
      document('db', 'Database', `auth: {{ print "${user}:" .observed.composite.resource.spec.password | b64enc }}`),
    )
  const sides = [using('ab'), using('cd')]
  const found = await between(...sides, { xrd: guarded, xr: xr({ password: 'opensesame99' }), runs: 1 })
  const [{ xr: shown, events }] = found.counterexamples
  expect((await between(...sides, { xrd: guarded, xr: shown, events })).verdict).toBe('different')
  const unshrunk = await between(...sides, { xrd: guarded, xr: xr({ password: 'opensesame99' }), events })
  expect(JSON.stringify([found, unshrunk])).not.toMatch(new RegExp(`opensesame|${btoa('opensesame99')}`))
})

describe('the command', () => {
  const files = (next) =>
    folderWith({ 'old.yaml': templated(TEMPLATE), 'new.yaml': next, 'xrd.yaml': XRD, 'xr.yaml': xr() })

  it('exits 2 with a story, and saves a test that fails until the two agree', async () => {
    const cwd = files(scripted(SCRIPT.replace("'large'", "'huge'")))
    const { code, stdout } = await crossweave('compare old.yaml new.yaml --runs 8 --save test', { cwd })
    expect(code).toBe(2)
    expect(stdout).toMatch(/spec:\n +tier: prod\n.*settle differently.*\n +~ db spec.forProvider.class: large → huge/)
    symlinkSync(join(root, 'e2e/node_modules'), join(cwd, 'node_modules'))
    const saved = () => run(process.execPath, [join('test', readdirSync(join(cwd, 'test'))[0])], { cwd })
    expect((await saved()).stdout).toContain('huge')
    writeFileSync(join(cwd, 'new.yaml'), yaml(scripted(SCRIPT)))
    expect((await saved()).code).toBe(0)
  })

  it('gives the same on one core as on two', async () => {
    const cwd = files(patched(RESOURCES))
    const [one, two] = await Promise.all(
      [1, 2].map((jobs) => crossweave(`compare old.yaml new.yaml --json --runs 30 --jobs ${jobs}`, { cwd })),
    )
    expect([one.code, JSON.parse(one.stdout).histories]).toEqual([0, 30])
    expect(two.stdout).toBe(one.stdout)
  })

  it('hides secrets on both sides, in the XR and in what was made of them', async () => {
    const using = (suffix) =>
      scripted(`const { token } = this.requireds.secret('v1', 'Secret', { namespace: 'team', name: 'keys' })[0].data
    add('db', 'Database', { url: 'db://' + atob(token) + '${suffix}', ['k' + atob(token) + '${suffix}']: 1, password: this.spec.password + '${suffix}' })
    this.status.url = atob(token).toUpperCase() + '${suffix}'
    this.connection.url = token + '${suffix}'`)
    const token = btoa('hunter2hunter2')
    const cwd = folderWith({
      'old.yaml': using('a'),
      'new.yaml': using('b'),
      'xr.yaml': xr({ password: 'opensesame' }),
      'keys.yaml': { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'keys', namespace: 'team' }, data: { token } },
    })
    const { code, stdout, stderr } = await crossweave('compare old.yaml new.yaml -e keys.yaml --json', { cwd })
    expect(code).toBe(2)
    expect(placesIn(JSON.parse(stdout))).toEqual(
      expect.arrayContaining(['settled status status.url', 'settled field db spec.forProvider.(secret)']),
    )
    expect(stdout + stderr).not.toMatch(new RegExp(`hunter2|opensesame|${token.slice(0, 12)}`, 'i'))
  })

  it('exits 1 for Compositions of two kinds', async () => {
    const other = {
      ...composition(),
      spec: { ...composition(ready).spec, compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Shop' } },
    }
    const { code, stderr } = await crossweave('compare old.yaml new.yaml', { cwd: files(other) })
    expect([code, stderr]).toEqual([1, expect.stringMatching(/new.yaml:\d+:\d+: this Composition is for Shop/)])
  })
})
