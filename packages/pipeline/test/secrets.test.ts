import { createHash } from 'node:crypto'
import { declareSecretsTraced, GRAPH_KEY, readGraph, setContextKey } from '@crossweave/graph'
import { fatalResponse, responseTo, Severity } from '@crossweave/proto'
import { formatFieldPath, parseFieldPath } from '@crossweave/resource'
import { describe, expect, test } from 'vitest'
import { diff, Simulation } from '../src/index.ts'
import { inputs, manifests, observed, thing, usage } from './support.ts'

const MASK = '(secret)'
const base64 = (text) => Buffer.from(text).toString('base64')
const secret = (fields) => ({ apiVersion: 'v1', kind: 'Secret', ...fields })
const PEM = '-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIUX1\nq8Zr0aLw3kPdTn5VbYc2Hs\n-----END CERTIFICATE-----\n'
const VALUES = `key: |\n${PEM.replace(/^(?=.)/gm, '  ')}`
const DATA = { pem: PEM, json: '{"db":{"pw":"hunter2-json"}}', user: 'admin', port: '5432', plain: 'hunter2-plain' }
const required = manifests(secret({ metadata: { name: 'shared', namespace: 'team' }, stringData: DATA }))
const READ = { of: { apiVersion: 'v1', kind: 'Secret', namespace: 'team', name: 'shared' }, from: 'data.pem' }

/** A step of another function. `compose(desired, spec)` gives resources by key. */
function untraced(compose, context = {}) {
  return (request) => {
    const response = responseTo(request)
    const desired = [...request.desired.resources].map(([key, { resource }]) => [key, resource.toJSON()])
    const composed = compose(Object.fromEntries(desired), request.observed.composite.resource.toJSON().spec)
    for (const [key, resource] of Object.entries(composed)) response.desired.resources.set(key, { resource })
    for (const [key, value] of Object.entries(context)) setContextKey(response, key, value)
    return response
  }
}

/** A step that names its secret fields, as a script does. A field is one of `app`'s `spec.forProvider`, or a whole path. */
function traced(compose, fields = [], edges = []) {
  return (request) => {
    const response = untraced(compose)(request)
    const spec = request.observed.composite.resource.toJSON().spec
    const carried = (typeof fields === 'function' ? fields(spec) : fields).map((field) => ({
      path: Array.isArray(field) ? field : ['resources', 'app', 'spec', 'forProvider', ...parseFieldPath(field)],
      reads: [{ ...READ, secret: true }],
    }))
    setContextKey(response, GRAPH_KEY, { edges, carried: [...(readGraph(request.context).carried ?? []), ...carried] })
    declareSecretsTraced(request, response)
    return response
  }
}

const app = (forProvider) => () => ({ app: thing('app', forProvider) })

function compare(steps, live = {}, more = {}) {
  const objects = Object.entries(live).map((entry) => observed(...entry))
  return diff(inputs(steps, { required, observed: manifests(...objects), ...more }))
}

const byPath = (fields) =>
  Object.fromEntries(
    fields.map(({ path, before, after }) => [formatFieldPath(path).replace('spec.forProvider.', ''), [before, after]]),
  )

/** Each field of `app` as `[before, after]`. With `old`, it is live with those fields. */
async function shown(steps, old, others = {}) {
  const { created, changed } = await compare(steps, { ...(old && { app: thing('app', old) }), ...others })
  return byPath([...created, ...changed].find(({ key }) => key === 'app').fields)
}
const added = (fields) => Object.fromEntries(Object.entries(fields).map(([path, value]) => [path, [undefined, value]]))

describe('a step that traces secrets', () => {
  test('has what it made from one masked, however little is left of the text', async () => {
    const fields = { digest: '9f86d081', length: 13, strong: true, parsed: { hunter2: 1, b: [2] }, region: 'eu' }
    expect(await shown(traced(app(fields), ['digest', 'length', 'strong', 'parsed']))).toEqual(
      added({ digest: MASK, length: MASK, strong: MASK, parsed: MASK, region: 'eu' }),
    )
  })

  test('has a value shown that only equals a secret, beside one that came from it', async () => {
    const steps = traced(app({ user: 'admin', role: 'admin', port: '5432' }), ['user'])
    expect(await shown(steps)).toEqual(added({ user: MASK, role: 'admin', port: '5432' }))
    const after = untraced(() => ({ other: thing('other') }))
    expect(await shown([steps, after], { user: 'admin' })).toEqual(added({ role: 'admin', port: '5432' }))
  })

  test('has only the secret item of a list masked', async () => {
    expect(await shown(traced(app({ args: ['-v', { x: 'abc' }] }), ['args[1]']))).toEqual(added({ args: ['-v', MASK] }))
  })

  test('has a secret name masked', async () => {
    const { created } = await compare(traced(app({}), [['resources', 'app', 'metadata', 'name']]))
    expect(created[0].name).toBe(MASK)
  })

  test('has all of a secret resource masked', async () => {
    expect(await shown(traced(app({ a: 1 }), [['resources', 'app']]))).toEqual(added({ spec: MASK }))
  })

  test('has a password masked that it made itself and put in a Secret', async () => {
    const compose = () => ({
      own: secret({ data: { password: base64('made-here'), host: base64('db.example.org') } }),
      app: thing('app', { dsn: 'user=app pw=made-here', host: 'db.example.org' }),
    })
    expect(await shown(traced(compose))).toEqual(added({ dsn: MASK, host: 'db.example.org' }))
  })

  test('has a secret masked that it read back from a live resource', async () => {
    const compose = () => ({ db: thing('db', { login: 'abc', zone: 'a' }), app: thing('app', { x: 'abc', y: 'a' }) })
    const fields = [
      { to: 'spec.forProvider.x', from: 'status.atProvider.login' },
      { to: 'spec.forProvider.y', from: 'status.atProvider.zone' },
    ]
    const login = ['resources', 'db', 'spec', 'forProvider', 'login']
    const steps = traced(compose, [login], [{ by: 'app', of: { resource: 'db' }, fields }])
    expect(await shown(steps)).toEqual(added({ x: MASK, y: 'a' }))
  })

  test.each([
    ['the context', untraced(() => ({}), { found: DATA.plain })],
    ['a resource', untraced(() => ({ other: thing('other', { x: DATA.plain }) }))],
  ])('has a secret masked that another function left in %s', async (_, first) => {
    expect(await shown([first, traced(app({ copy: `x=${DATA.plain}`, role: 'admin' }))])).toEqual(
      added({ copy: MASK, role: 'admin' }),
    )
  })
})

describe('a step of another function', () => {
  test.each([
    ['as it is', DATA.plain],
    ['though it is short', 'admin'],
    ['in base64', base64(`x=${DATA.plain}`)],
    ['indented by YAML', VALUES],
    ['parsed out of JSON', 'hunter2-json'],
  ])('has a secret masked that it copies %s, before or after a tracing step', async (_, copy) => {
    const [other, script] = [untraced(app({ copy, region: 'eu' })), traced(() => ({}))]
    for (const steps of [[other], [other, script], [script, other]]) {
      expect(await shown(steps)).toEqual(added({ copy: MASK, region: 'eu' }))
    }
  })

  test('does not unmask a value by moving it', async () => {
    const shift = untraced(({ app: { spec } }) => app({ args: ['-v', '-x', ...spec.forProvider.args] })())
    const { args } = await shown([traced(app({ args: ['9f86d081'] }), ['args[0]']), shift])
    expect(args[1].slice(1)).toEqual(['-x', MASK])
  })

  test('does not unmask a value by dropping the context', async () => {
    const drop = (request) => ({ ...responseTo(request), context: undefined })
    expect(await shown([traced(app({ pin: 1234 }), ['pin']), drop])).toEqual(added({ pin: MASK }))
  })

  test("has a connection detail and a wrapped Secret's data masked where it copies them", async () => {
    const db = thing('db')
    db.spec.writeConnectionSecretToRef = { name: 'db-connection' }
    const details = secret({ metadata: { name: 'db-connection', namespace: 'team' }, data: { pw: base64('detail-1') } })
    const compose = () => ({
      db,
      object: thing('object', { manifest: secret({ stringData: { pin: 'wrapped-1' } }) }),
      app: thing('app', { a: 'detail-1', b: 'wrapped-1' }),
    })
    const result = await compare(untraced(compose), {}, { observed: manifests(observed('db', db), details) })
    expect(byPath(result.created[0].fields)).toEqual(added({ a: MASK, b: MASK }))
    expect(JSON.stringify(result)).not.toMatch(/detail-1|wrapped-1/)
  })

  test('has a secret masked in its warning and in its error', async () => {
    const message = `cannot use ${DATA.plain}`
    const warn = (request) => ({ ...responseTo(request), results: [{ severity: Severity.WARNING, message }] })
    expect((await compare(warn)).events[0].message).toBe(`cannot use ${MASK}`)
    await expect(compare((request) => fatalResponse(request, message))).rejects.toThrow(`cannot use ${MASK}`)
  })
})

describe('the live side', () => {
  test.each([
    ['is replaced by a secret', { x: 'rotated' }, { x: 'new' }, ['x'], { x: [MASK, MASK] }],
    ['is replaced by a secret map', { x: { old: 1 } }, { x: { new: 2 } }, ['x'], { x: [MASK, MASK] }],
    ['is replaced by a map with a secret', { x: 'rotated' }, { x: { y: 'new' } }, ['x.y'], { x: [MASK, { y: MASK }] }],
    ['is removed', { x: VALUES, y: 1 }, {}, [], { x: [MASK, undefined], y: [1, undefined] }],
    ['is replaced by a plain value', { x: 'hunter2-json' }, { x: 'none' }, [], { x: [MASK, 'none'] }],
    ['moves', { x: 'rotated' }, { y: 'new' }, ['y'], { x: [MASK, undefined], y: [undefined, MASK] }],
    ['is a URL with a password', { x: 'pg://u:unseen@db' }, {}, [], { x: [MASK, undefined] }],
    ['is a private key', { x: base64('-----BEGIN EC PRIVATE KEY-----') }, {}, [], { x: [MASK, undefined] }],
    [
      'is in a list whose items swap',
      { x: ['rotated', '-v'] },
      { x: ['-v', 'new'] },
      ['x[1]'],
      { 'x[0]': [MASK, '-v'], 'x[1]': [MASK, MASK] },
    ],
    [
      'is in a list that grows',
      { x: ['rotated', '-v'] },
      { x: ['-a', '-v', 'new'] },
      ['x[2]'],
      {
        x: [
          [MASK, '-v'],
          ['-a', '-v', MASK],
        ],
      },
    ],
    [
      'is a variable that is replaced',
      { env: [{ name: 'TOKEN', value: 'unseen' }] },
      { env: [{ name: 'ZONE', value: 'a' }] },
      [],
      { 'env[0].name': ['TOKEN', 'ZONE'], 'env[0].value': [MASK, 'a'] },
    ],
  ])('is masked when a secret %s', async (_, old, fields, secrets, expected) => {
    expect(await shown(traced(app(fields), secrets), old)).toEqual(expected)
  })

  test('is masked when a wrapped Secret becomes something else', async () => {
    const old = { manifest: secret({ data: { pin: 1234 } }) }
    const fields = await shown(traced(app({ manifest: { apiVersion: 'v1', kind: 'ConfigMap' } })), old)
    expect(fields['manifest.data.pin']).toEqual([MASK, undefined])
  })

  test('is masked where a live Usage says that the field came from a connection detail', async () => {
    const reason = 'spec.forProvider.x = connection.pw\nspec.forProvider.y = status.atProvider.id'
    const others = { db: thing('db'), app_Thing_db: usage('app', 'db', { reason }) }
    expect(await shown(traced(app({})), { x: 'unseen', y: 'db-1' }, others)).toEqual({
      x: [MASK, undefined],
      y: ['db-1', undefined],
    })
  })

  test('is shown where a plain field changes beside a secret one', async () => {
    expect(await shown(traced(app({ x: 'abc', size: 2 }), ['x']), { x: 'abc', size: 1 })).toEqual({ size: [1, 2] })
  })
})

test("a Secret's keys are shown, though all of its data is made from another", async () => {
  const steps = traced(() => ({ app: secret({ data: { a: base64('x') } }) }), [['resources', 'app', 'data']])
  expect(await shown(steps)).toEqual(added({ 'data.a': MASK }))
})

test("a round's changes are masked on both sides, and the resources are not", async () => {
  const compose = (_, spec) => app({ digest: spec.digest ?? 'none', role: spec.role })()
  const steps = traced(compose, (spec) => (spec.digest ? ['digest'] : []))
  const run = new Simulation(inputs(steps, { required, spec: { digest: '9f86d081', role: 'guest' } }))
  await run.advance()
  expect(run.resources.app.spec.forProvider.digest).toBe('9f86d081')
  run.setSpec({ role: 'admin' })
  const { changed } = await run.advance()
  expect(byPath(changed[0].fields)).toEqual({ digest: [MASK, 'none'], role: ['guest', 'admin'] })
})

const digest = (hash, text, encoding = 'hex') => createHash(hash).update(text).digest(encoding)

describe('what another function computes from a secret', () => {
  const step = {
    requirements: {
      requiredResources: [
        { requirementName: 's', apiVersion: 'v1', kind: 'Secret', name: 'shared', namespace: 'team' },
      ],
    },
  }
  /** `compute` gets the Secret's values as text. */
  const computing = (compute) => (request) => {
    const { data } = request.requiredResources.get('s')[0].resource.toJSON()
    const values = Object.fromEntries(
      Object.entries(data).map(([key, text]) => [key, Buffer.from(text, 'base64').toString()]),
    )
    return untraced(app({ ...compute(values), region: 'eu', zone: `eu-${1 + 1}` }))(request)
  }
  const fieldsOf = async (steps) =>
    byPath((await compare(steps, {}, { step })).created.find(({ key }) => key === 'app').fields)

  test.each([
    ['a hash', ({ plain }) => digest('sha256', `salt${plain}`).slice(0, 10)],
    ['capitals', ({ plain }) => plain.toUpperCase()],
    ['a piece', ({ plain }) => plain.slice(0, 4)],
    ['a number', ({ port }) => Number(port)],
    ['a piece of a JSON field', ({ json }) => [...JSON.parse(json).db.pw].reverse().join('')],
  ])('is masked when it is %s, and its other values are not', async (_, compute) => {
    expect(await fieldsOf(computing((values) => ({ x: compute(values) })))).toEqual(
      added({ x: MASK, region: 'eu', zone: 'eu-2' }),
    )
  })

  test('is masked when it is a key', async () => {
    const fields = await fieldsOf(computing(({ plain }) => ({ users: { [plain.toUpperCase()]: 'rw' } })))
    expect(fields.users).toEqual([undefined, MASK])
  })

  test('is masked when the step rejects any other secret', async () => {
    const picky = computing(({ plain }) => {
      if (plain !== DATA.plain) throw new Error('wrong password')
      return { x: plain.toUpperCase() }
    })
    expect(JSON.stringify(await fieldsOf(picky))).not.toContain('HUNTER2')
  })

  test('is masked when a script handed the secret on', async () => {
    const first = traced(
      () => ({ other: thing('other', { x: 'from-script' }) }),
      [['resources', 'other', 'spec', 'forProvider', 'x']],
    )
    const second = untraced(({ other }) => app({ x: digest('md5', other.spec.forProvider.x) })())
    expect(await shown([first, second])).toEqual(added({ x: MASK }))
  })

  test('is not looked for with a wrong credential, which a function might log in with', async () => {
    const seen = new Set()
    const login = (request) => {
      seen.add(Buffer.from(request.credentials.get('c').get('plain')).toString())
      return untraced(app({ region: 'eu' }))(request)
    }
    const credentials = [{ name: 'c', source: 'Secret', secretRef: { name: 'shared', namespace: 'team' } }]
    await compare(login, {}, { step: { ...step, credentials } })
    expect([...seen]).toEqual([DATA.plain])
  })
})

describe('a live value that is removed', () => {
  test.each([
    ['a digest of a secret that the run never sees', digest('sha256', 'unseen')],
    ['one that is cut short', `rev-${digest('sha1', 'unseen').slice(0, 8)}`],
    ['one in base64', digest('sha256', 'unseen', 'base64')],
    ['the start of the digest of a known secret', digest('md5', DATA.plain).slice(0, 6)],
    ['a password hash', 'admin:$2a$10$abc'],
    ['a checksum as a number', 2_914_876_533],
    ['a known secret in capitals', DATA.plain.toUpperCase()],
    ['a piece of a known secret', DATA.plain.slice(0, 9)],
  ])('is masked if it is %s', async (_, x) => {
    expect(await shown(traced(app({})), { x })).toEqual({ x: [MASK, undefined] })
    expect(await shown(traced(app({ x: 'none' })), { x })).toEqual({ x: [MASK, 'none'] })
  })

  test.each([
    ['db.m5ad.24xlarge'],
    ['rds.aws.upbound.io/v1alpha1'],
    ['AmazonEKSWorkerNodePolicy'],
    [1_073_741_824],
    ['10.0.0.0/16'],
  ])('is shown if it is %s', async (x) => expect(await shown(traced(app({})), { x })).toEqual({ x: [x, undefined] }))

  test("is shown if it is another resource's id, or is followed by a plain value of its form", async () => {
    const vpc = { ...thing('vpc'), status: { atProvider: { id: 'vpc-0a1b2c3d4e5f67890' } } }
    const old = { vpcId: vpc.status.atProvider.id, ami: 'ami-0123abcd' }
    expect(await shown(traced(app({ ami: 'ami-4567cdef' })), old, { vpc })).toEqual({
      vpcId: [old.vpcId, undefined],
      ami: ['ami-0123abcd', 'ami-4567cdef'],
    })
  })
})

test('a step that may log in keeps its credentials, and what it hashes or cuts of them is masked', async () => {
  const seen = new Set()
  const step = (request) => {
    const password = Buffer.from(request.credentials.get('login').get('plain')).toString()
    seen.add(password)
    const sum = (text) => createHash('sha256').update(text).digest('hex')
    const fields = {
      sum: sum(password),
      salted: sum(`salt${password}`),
      cut: password.slice(0, 8),
      region: 'eu-west-1',
    }
    return untraced(app(fields))(request)
  }
  const credentials = [{ name: 'login', source: 'Secret', secretRef: { name: 'shared', namespace: 'team' } }]
  const { created } = await compare(step, {}, { step: { credentials } })
  expect(byPath(created[0].fields)).toEqual(added({ sum: MASK, salted: MASK, cut: MASK, region: 'eu-west-1' }))
  expect([...seen]).toEqual([DATA.plain])
})
