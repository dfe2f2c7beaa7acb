import { checkStatus, kindsOf } from '@crossweave/schemas'
import { describe, expect, test } from 'vitest'
import { randomFrom, randomSchema } from '../../../e2e/support/random-schemas.ts'
import { Simulation } from '../src/index.ts'
import { composing, inputs, managed, manifests, thing } from './support.ts'

const text = { type: 'string' }
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })
const list = (items, more = {}) => ({ type: 'array', items, ...more })
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const conditions = list(object({ type: text, status: text, reason: text, lastTransitionTime: text }))

function crd(kind, { spec = open, status, scope = 'Namespaced' }) {
  const versions = [{ name: 'v1', schema: { openAPIV3Schema: object({ spec, ...(status && { status }) }) } }]
  return { kind: 'CustomResourceDefinition', spec: { group: 'ec2.example.org', names: { kind }, scope, versions } }
}
const reporting = (atProvider, kind = 'Thing') =>
  crd(kind, { status: object({ conditions, atProvider: object(atProvider) }) })
const taking = (forProvider, more = {}) =>
  crd('Thing', { spec: object({ forProvider: object(forProvider, more) }), status: object({ conditions }) })

async function settled(compose, crds = [], more = {}) {
  const run = new Simulation(inputs(composing(compose), { included: manifests(...crds), ...more }))
  return { run, obstacles: await run.settle() }
}

/** What a Thing reports when these fields of `atProvider` are read. */
async function reported(definition, ...fields) {
  const compose = ({ read }) => {
    for (const field of fields) read('a', `status.atProvider.${field}`)
    return { a: thing('a') }
  }
  const { run, obstacles } = await settled(compose, [definition])
  return { ...run.resources.a.status, madeUp: run.madeUp, obstacles }
}

describe('with a schema, a simulated provider', () => {
  test("gives each field its type, whatever the field's name suggests", async () => {
    const fields = {
      port: text,
      name: { type: 'integer', minimum: 100 },
      status: { type: 'boolean' },
      state: { ...text, enum: ['Failed', 'Pending', 'Provisioned'] },
      tier: { ...text, enum: ['gold', 'silver'] },
      address: { ...text, format: 'ipv6' },
      code: { ...text, pattern: '^net-[0-9]{20}$' },
      subnet: list(object({ id: text, size: { type: 'number' } }), { maxItems: 1 }),
      owners: { type: 'object', additionalProperties: { type: 'integer' } },
    }
    const { atProvider, obstacles } = await reported(reporting(fields), ...Object.keys(fields))
    expect(obstacles).toEqual([])
    expect(atProvider).toEqual({
      port: expect.stringMatching(/^\d+$/),
      name: 100,
      status: true,
      state: 'Provisioned',
      tier: 'gold',
      address: '2001:db8::10',
      code: expect.stringMatching(/^net-[0-9]{20}$/),
      subnet: [{ id: expect.any(String), size: expect.any(Number) }],
      owners: { example: expect.any(Number) },
    })
  })

  test('makes up no field that the kind lacks, and the run says which was meant', async () => {
    const { atProvider, obstacles } = await reported(reporting({ endpoint: text }), 'endpiont')
    expect(atProvider).toBeUndefined()
    expect(obstacles).toEqual([
      expect.stringContaining('Thing has no such field. Did you mean status.atProvider.endpoint?'),
    ])
  })

  test('lists all that it made up, and an external name where there is no id', async () => {
    const definition = reporting({
      rules: list(object({ port: { type: 'integer' }, cidr: text }, { required: ['cidr'] })),
    })
    const { atProvider, madeUp } = await reported(definition, 'rules[0].port')
    expect(madeUp.map(({ field, value }) => [field, value])).toEqual([
      ['metadata.annotations[crossplane.io/external-name]', expect.any(String)],
      ['status.atProvider.rules[0].port', atProvider.rules[0].port],
      ['status.atProvider.rules[0].cidr', atProvider.rules[0].cidr],
    ])
  })

  test.each([
    ['no conditions', object({ atProvider: object({ id: text }) }), undefined],
    [
      'conditions of other types',
      object({ conditions: list(object({ type: { ...text, enum: ['Degraded', 'Available'] }, status: text })) }),
      [{ type: 'Available', status: 'True' }],
    ],
  ])('gives no Ready condition to a kind with %s', async (_, status, expected) => {
    const { run } = await settled(() => ({ a: thing('a') }), [crd('Thing', { status })])
    expect([run.resources.a.status.conditions, run.ready]).toEqual([expected, false])
  })

  test('reports a status that fits, for generated schemas', async () => {
    const random = randomFrom(7)
    // A provider chooses among no alternatives, and a generated enum may well rule out all that its pattern allows.
    const plain = (_, value) => {
      if (value?.enum && value.type) return { type: value.type, enum: value.enum }
      return value?.type === 'object' ? { ...value, oneOf: undefined, maxProperties: undefined } : value
    }
    const generated = Array.from({ length: 150 }, (_, index) => [`f${index}`, randomSchema(random)])
    const fields = JSON.parse(JSON.stringify(Object.fromEntries(generated), plain))
    const definition = reporting(fields)
    const { atProvider } = await reported(definition, ...Object.keys(fields))
    expect(Object.keys(atProvider)).toHaveLength(150)
    expect(checkStatus({ status: { atProvider } }, kindsOf(definition)[0]).violations).toEqual([])
  })

  test('resolves a selector into the field that the kind has for it', async () => {
    const forProvider = object({
      securityGroupIdSelector: open,
      securityGroupIdRefs: list(open),
      vpcSecurityGroupIds: list(text),
    })
    const compose = () => ({
      group: managed('SecurityGroup'),
      a: thing('a', { securityGroupIdSelector: { matchControllerRef: true } }),
    })
    const { run } = await settled(compose, [
      crd('Thing', { spec: object({ forProvider }), status: object({ conditions }) }),
    ])
    expect(run.resources.a.spec.forProvider.vpcSecurityGroupIds).toEqual([run.resources.group.status.atProvider.id])
  })
})

describe('a simulated provider', () => {
  test("makes an id of the user's external name only if the id is read, and lists it then", async () => {
    const named = managed('Thing', {}, { annotations: { 'crossplane.io/external-name': 'db-01' } })
    expect((await settled(() => ({ a: named }))).run.resources.a.status.atProvider).toBeUndefined()
    const { run } = await settled(({ read }) => {
      read('a', 'status.atProvider.id')
      return { a: named }
    })
    expect(run.madeUp).toEqual([{ key: 'a', field: 'status.atProvider.id', value: 'db-01' }])
  })

  test('leaves a paused resource alone', async () => {
    const { run } = await settled(({ spec, read }) => {
      read('a', 'status.atProvider.size')
      return {
        a: managed('Thing', { size: spec.size ?? 1 }, { annotations: { 'crossplane.io/paused': `${spec.paused}` } }),
      }
    })
    const state = () => [
      run.resources.a.status.atProvider.size,
      ...run.resources.a.status.conditions.map(({ reason }) => reason),
    ]
    run.setSpec({ paused: true, size: 2 })
    await run.settle()
    expect(state()).toEqual([1, 'Available', 'ReconcilePaused'])
    run.setSpec({ size: 2 })
    await run.settle()
    expect(state()).toEqual([2, 'Available', 'ReconcileSuccess'])
  })

  test.each([
    ['Always', 'c'],
    ['IfNotPresent', 'b'],
  ])('under the policy %s, a changed selector gives %s', async (resolve, name) => {
    const vpc = (name) => managed('VPC', {}, { name, labels: { name } })
    const { run } = await settled(({ spec }) => ({
      a: thing('a', { vpcIdSelector: { matchLabels: { name: spec.vpc ?? 'b' }, policy: { resolve } } }),
      b: vpc('b'),
      c: vpc('c'),
    }))
    run.setSpec({ vpc: 'c' })
    await run.settle()
    expect(run.resources.a.spec.forProvider.vpcId).toBe(run.resources[name].status.atProvider.id)
  })

  /** What is made up for `db` and `subnet-0`, besides ids, when a step has this input. */
  async function madeUpFor(input) {
    const secret = { writeConnectionSecretToRef: { name: 'db' } }
    const compose = () => ({
      db: { ...thing('db'), spec: { forProvider: {}, ...secret } },
      'subnet-0': thing('subnet'),
    })
    const { run } = await settled(compose, [], { step: { input } })
    return run.madeUp.filter(({ field }) => field !== 'status.atProvider.id')
  }
  const template = (source, more = {}) => ({ kind: 'GoTemplate', inline: { template: source }, ...more })
  const ARN = 'db status.atProvider.arn'

  test.each([
    ['{{ .observed.resources.db.resource.status.atProvider.arn }}', [ARN]],
    ['{{ (index $.observed.resources "db").resource.status.atProvider.arn | quote }}', [ARN]],
    ['{{ dig "resources" "db" "resource" "status" "atProvider" "arn" "none" .observed }}', [ARN]],
    ['{{ .observed | dig "resources" "db" "resource" "status" "atProvider" "arn" "" }}', [ARN]],
    ['{{ $db := getComposedResource . "db" }}{{ with $db.status.atProvider }}{{ .arn }}{{ end }}', [ARN]],
    [
      '{{ $db := dict }}{{ if .x }}{{ $db = get .observed.resources "db" | default dict }}{{ end }}{{ $db.resource.status.atProvider.arn }}',
      [ARN],
    ],
    [
      '{{ define "arn" }}{{ .status.atProvider.arn }}{{ end }}{{ include "arn" .observed.resources.db.resource }}',
      [ARN],
    ],
    [
      '{{ (index .observed.resources (printf "subnet-%d" 0)).resource.status.atProvider.arn }}',
      ['subnet-0 status.atProvider.arn'],
    ],
    [
      '{{ range .observed.resources }}{{ .resource.status.atProvider.arn }}{{ end }}',
      [ARN, 'subnet-0 status.atProvider.arn'],
    ],
    [
      '{{ range .observed.resources.db.resource.status.atProvider.nodes }}{{ .address }}{{ end }}',
      ['db status.atProvider.nodes[0].address'],
    ],
    ['{{ index .observed.resources.db.connectionDetails "attribute.password" }}', ['db connection.attribute.password']],
    ['{{ .observed.composite.resource.status.arn }} fieldPath: status.podIP', []],
    ['{{ unclosed', []],
  ])('reports what the template %s reads', async (source, expected) => {
    expect((await madeUpFor(template(source))).map(({ key, field }) => `${key} ${field}`)).toEqual(expected)
  })

  test('reports the good state that a template compares with, and no bad one', async () => {
    const state = '.observed.resources.db.resource.status.atProvider.state'
    const input = template(`[[ eq ${state} "InService" ]][[ eq ${state} "failed" ]]`, {
      delims: { left: '[[', right: ']]' },
    })
    expect((await madeUpFor(input)).map(({ value }) => value)).toEqual(['InService'])
  })

  test('reports what KCL seems to read', async () => {
    const source = 'arn = ocds["db"]?.Resource?.status?.atProvider?.arn\npassword = ocds.db.ConnectionDetails.password'
    const madeUp = await madeUpFor({ kind: 'KCLInput', spec: { source } })
    expect(madeUp.map(({ key, field }) => `${key} ${field}`)).toEqual([ARN, 'db connection.password'])
  })
})

describe('a simulation', () => {
  test('does not create an invalid resource, and creates the others', async () => {
    const compose = () => ({ good: thing('good', { size: 1 }), bad: thing('bad', { size: 11 }) })
    const { run, obstacles } = await settled(compose, [taking({ size: { type: 'integer', maximum: 10 } })])
    expect(Object.keys(run.resources)).toEqual(['good'])
    expect(obstacles[0]).toContain('spec.forProvider.size must be at most 10')
  })

  test('refuses a change that a transition rule forbids, but not the removal of one alternative for another', async () => {
    const fixed = { ...text, 'x-kubernetes-validations': [{ rule: 'self == oldSelf', message: 'is immutable' }] }
    const definition = taking(
      { region: fixed, a: text, b: text },
      { oneOf: [{ required: ['a'] }, { required: ['b'] }] },
    )
    const { run } = await settled(
      ({ spec }) => ({ a: thing('a', spec.given ?? { region: 'eu', a: '' }) }),
      [definition],
    )
    run.setSpec({ given: { region: 'eu', b: '' } })
    expect(await run.settle()).toEqual([])
    run.setSpec({ given: { region: 'us', b: '' } })
    expect(await run.settle()).toEqual([expect.stringContaining('spec.forProvider.region breaks a rule: is immutable')])
  })

  test('refuses no value for having been made up, and says so', async () => {
    const compose = ({ read }) => {
      const id = read('vpc', 'status.atProvider.id')
      return { vpc: managed('VPC'), a: id && thing('a', { vpcId: `${id}/x` }) }
    }
    const { run, obstacles } = await settled(compose, [taking({ vpcId: { ...text, pattern: '^vpc-[0-9a-f]{17}/x$' } })])
    expect(obstacles).toEqual([])
    expect(run.unchecked).toEqual([
      expect.stringContaining('VPC in ec2.example.org/v1 has no schema'),
      'a: spec.forProvider.vpcId was not checked, as it holds a made-up value',
    ])
  })

  test("holds an edit of the XR to its XRD's transition rules", async () => {
    const size = {
      type: 'integer',
      'x-kubernetes-validations': [{ rule: 'self >= oldSelf', message: 'cannot shrink' }],
    }
    const versions = [{ name: 'v1', schema: { openAPIV3Schema: object({ spec: object({ size }) }) } }]
    const [xrd] = manifests({
      kind: 'CompositeResourceDefinition',
      spec: { group: 'example.org', names: { kind: 'App' }, versions },
    })
    const { run } = await settled(() => ({}), [], { xrd })
    run.setSpec({ size: 2 })
    run.setSpec({ size: 3 })
    expect(() => run.setSpec({ size: 1 })).toThrow('cannot shrink')
    expect(run.composite.spec.size).toBe(3)
  })

  test('blames the XRD for a default that breaks its own schema', () => {
    const schema = { openAPIV3Schema: object({ spec: object({ size: { type: 'integer', default: '3' } }) }) }
    const spec = { group: 'example.org', names: { kind: 'App' }, versions: [{ name: 'v1', schema }] }
    const [xrd] = manifests({ kind: 'CompositeResourceDefinition', spec })
    expect(
      () =>
        new Simulation(
          inputs(
            composing(() => ({})),
            { xrd },
          ),
        ),
    ).toThrow("spec.size must be a whole number, not a string (it has the XRD's default")
  })

  const secretOf = (password) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, data: { password } })
  /** `user` is ready only a round after `db`. */
  const chain = () => ({ db: managed('Db'), user: thing('user', { dbIdSelector: { matchControllerRef: true } }) })

  test('gets past a wrong value that a later round mends, from the first round on', async () => {
    const { run, obstacles } = await settled(({ read }) => ({
      ...chain(),
      login: secretOf(read('user', 'status.atProvider.id') ? 'YQ==' : '<no value>'),
    }))
    expect([obstacles, run.creation, run.resources.login.data]).toEqual([
      [],
      [['db', 'user'], ['login']],
      { password: 'YQ==' },
    ])
    expect(run.rounds[0].conditions).toContainEqual(expect.objectContaining({ type: 'Synced', status: 'False' }))
  })

  test('fails on a wrong value that no round mends, and never writes it', async () => {
    const run = new Simulation(inputs(composing(() => ({ ...chain(), login: secretOf('<no value>') }))))
    await expect(run.settle()).rejects.toThrow('login (Secret): data.password must be base64')
    expect(Object.keys(run.resources)).toEqual(['db', 'user'])
  })

  test('refuses a version that the CRD does not have, or does not serve', async () => {
    const [definition, withdrawn] = [crd('Thing', {}), crd('Thing', {})]
    withdrawn.spec.versions[0].served = false
    const later = { ...thing('a'), apiVersion: 'ec2.example.org/v2' }
    await expect(settled(() => ({ a: later }), [definition])).rejects.toThrow(
      /not served in ec2.example.org\/v2: .* serves ec2.example.org\/v1/,
    )
    await expect(settled(() => ({ a: thing('a') }), [withdrawn])).rejects.toThrow('serves no version')
  })

  test('says that only the version of a claim is wrong', () => {
    const names = { names: { kind: 'App' }, claimNames: { kind: 'AppClaim' } }
    const spec = {
      group: 'example.org',
      ...names,
      scope: 'LegacyCluster',
      versions: [{ name: 'v1', schema: { openAPIV3Schema: open } }],
    }
    const claim = { apiVersion: 'example.org/v2', kind: 'AppClaim', metadata: { name: 'a' } }
    const [xrd, xr] = manifests({ kind: 'CompositeResourceDefinition', spec }, claim)
    expect(() => new Simulation({ ...inputs(composing(() => ({}))), xrd, xr })).toThrow(
      "the claim's version is wrong, as AppClaim is not served in example.org/v2",
    )
  })

  test('holds a CRD to its scope', async () => {
    await expect(settled(() => ({ a: thing('a') }), [crd('Thing', { scope: 'Cluster' })])).rejects.toThrow(
      'a (Thing): a namespaced XR cannot compose a cluster-scoped kind',
    )
  })
})
