import { describe, expect, test } from 'vitest'
import { authorApi, runSteps } from './host.ts'

// Scripts that could do harm while a value is missing. `a` is the source and `p` its outputs; `f` holds the fields of `b`.

const API = 'example.org/v1'
const condition = (type, status) => ({ type, status, reason: 'Reported' })
const READY = [condition('Ready', 'True'), condition('Synced', 'True')]
const BROKEN = [condition('Ready', 'False'), condition('Synced', 'False')]
const OUTPUTS = { active: 'b', arn: 'arn:a', ha: true, id: 'id-a', zones: ['x', 'y'] }

const thing = (name, rest = {}) => ({
  apiVersion: API,
  kind: 'Thing',
  ...rest,
  metadata: { name, namespace: 'team', ...rest.metadata },
})
const reporting = (name, atProvider, conditions = READY) => thing(name, { status: { atProvider, conditions } })
const having = (name, forProvider) => thing(name, { spec: { forProvider } })

const MODULES = {
  policy: `export class Policy { statements = []; allow(zone) { this.statements.push(zone); return this } }
    export const enlarge = (values) => { values.replicas = 3 }
    export let level = 1
    export const raise = () => { level = 3 }`,
}

const step = (body, top = '') => `${top}
export default class extends BaseComposite { async compose() {
const compose = (key) => this.resources[key]('${API}', 'Thing'), a = compose('a'), b = compose('b')
const p = a.status.atProvider, f = b.spec.forProvider;
${body}
} }`
const laterStep = (body) => `export default class extends BaseComposite { compose() {
const compose = (key) => this.resources[key]('${API}', 'Thing'), f = this.resources.b.spec.forProvider;
${body}
} }`

async function run(steps, state = {}) {
  const result = await runSteps([steps].flat(), { modules: MODULES, ...state })
  expect(result.fatal).toBeUndefined()
  return result
}

/** `f.value` is `value` while `a` is Ready, and stays so once `a` has lost its status. A new `b` waits. */
async function expectStays(steps, value, state = {}) {
  const ready = await run(steps, { ...state, observed: { a: reporting('a', OUTPUTS) } })
  expect(ready.resources.b.spec.forProvider.value).toEqual(value)

  const lost = await run(steps, { ...state, observed: { a: thing('a'), b: having('b', { value }) } })
  expect(lost.resources.b?.spec?.forProvider?.value).toEqual(value)
  expect(lost.condition.reason).not.toBe('AllComposed')

  const early = await run(steps, { ...state, observed: { a: thing('a') } })
  expect(Object.keys(early.resources)).not.toContain('b')
  return ready
}

/** `r` is composed in the state `whole`, and is not removed in the state `upset`. */
async function expectKept(source, whole, upset) {
  expect(Object.keys((await run(source, whole)).resources)).toContain('r')
  const result = await run(source, { ...upset, observed: { ...upset.observed, r: having('r', { size: 1 }) } })
  expect(result.resources.r?.spec).toEqual({ forProvider: { size: 1 } })
  expect(result.condition.reason).not.toBe('AllComposed')
}

describe('a live field stays when a guess skips', () => {
  const lodash = (name) => `import ${name} from 'lodash-es/${name}.js'`
  const policy = "import { Policy, enlarge, level, raise } from 'policy'"

  test.each([
    [
      'const v = {replicas: 1}; if (p.ha) merge(v, {replicas: 3}); f.value = v',
      "import { merge } from 'lodash-es'",
      { replicas: 3 },
    ],
    ["const v = {db: {n: 1}}; p.ha && set(v, 'db.n', 3); f.value = v.db.n", lodash('set'), 3],
    ['const v = [1, 2]; if (p.ha) pull(v, 1); f.value = v', lodash('pull'), [2]],
    ['const v = []; forEach(p.zones, (zone) => { v.push(zone) }); f.value = v', lodash('forEach'), ['x', 'y']],
    [
      'const o = new Policy(); for (const z of p.zones) o.allow(z); f.value = JSON.stringify(o)',
      policy,
      '{"statements":["x","y"]}',
    ],
    ['const o = new Policy(); p.zones.forEach(o.allow, o); f.value = o.statements', policy, ['x', 'y']],
    ['const v = {replicas: 1}; if (p.ha) enlarge(v); f.value = v.replicas', policy, 3],
    ['if (p.ha) raise(); f.value = level', policy, 3],
  ])('imported code: %s', (body, top, value) => expectStays(step(body, top), value))

  const CLASS = 'class Rules { #list = []; allow(z) { this.#list.push(z) } toJSON() { return this.#list } }'
  test.each([
    `${CLASS}; const o = new Rules(); for (const z of p.zones) o.allow(z); f.value = JSON.stringify(o)`,
    `${CLASS}; const o = new Rules(); p.zones.forEach((z) => o.allow(z)); f.value = JSON.stringify(o.toJSON())`,
    `class R { static #all = []; static add(z) { R.#all.push(z) } static get text() { return JSON.stringify(R.#all) } }
     for (const z of p.zones) R.add(z); f.value = R.text`,
  ])('a private field, which also gives an edge: %s', async (body) => {
    expect((await expectStays(step(body), '["x","y"]')).edges).toContain('b>a')
  })

  test.each([
    'const counter = () => { let n = 0; return () => n++ }, next = counter(); if (p.ha) next(); f.value = next()',
    'const it = (function* () { yield 0; yield 1 })(); if (p.ha) it.next(); f.value = it.next().value',
    'const it = [0, 1].values(); if (p.ha) { const [_] = it } f.value = it.next().value',
    'let n = 0; const o = { get next() { return n++ } }; if (p.ha) o.next; f.value = o.next',
    'let n = 0; const o = { set to(v) { n = v } }; if (p.ha) o.to = 1; f.value = n',
    'let n = 0; const o = { toString() { n++; return "" } }; if (p.ha) `${o}`; f.value = n',
    "const re = /a/g; if (p.ha) re.test('aa'); f.value = re.lastIndex",
    'const seen = new WeakMap(); if (p.ha) seen.set(this, 1); f.value = seen.get(this) ?? 0',
  ])('hidden state: %s', (body) => expectStays(step(body), 1))

  test.each([
    "if (p.ha) { const {db} = o; db.size = 'large' }",
    "if (p.ha) for (const part of Object.values(o)) part.size = 'large'",
    "if (p.ha) { let db; db = o.db; db.size = 'large' }",
    "const list = [o.db]; if (p.ha) list[0].size = 'large'",
    "const pick = () => o.db; if (p.ha) pick().size = 'large'",
    "const other = {size: 'small'}; (p.ha ? o.db : other).size = 'large'",
    "let at = {}; if (p.ha) at = o.db; at.size = 'large'",
    "const grow = ({db}) => { db.size = 'large' }; if (p.ha) grow(o)",
  ])('an alias: %s', (body) =>
    expectStays(step(`const o = {db: {size: 'small'}}; ${body}; f.value = o.db.size`), 'large'),
  )

  test.each([
    'f.value = 0; this.resources[p.active].spec.forProvider.value = 100',
    'f.value = 0; Object.assign(this.resources[p.active].spec.forProvider, {value: 100})',
    'f.value = 0; ({b: f})[p.active].value = 100',
    'const w = {b: {n: 0}}; w[p.active].n = 100; f.value = w.b.n',
    "const w = new Map([['b', {n: 0}]]); w.get(p.active).n = 100; f.value = w.get('b').n",
    "const w = [{key: 'b', n: 0}]; w.find(({key}) => key === p.active).n = 100; f.value = w[0].n",
  ])('a write through an unknown: %s', (body) => expectStays(step(body), 100))

  test.each([
    'Object.keys(this.resources).length',
    '[...this.resources].length',
    "'zone-x' in this.resources ? 4 : 2",
    "Object.keys(this.resources).filter((key) => key.startsWith('zone-')).length + 2",
  ])('resources that are then counted: %s', (count) =>
    expectStays(step(`for (const zone of p.zones) compose('zone-' + zone); f.value = ${count}`), 4),
  )
})

describe('uncompiled code keeps what it composed, or is refused', () => {
  async function expectKeptOrRefused(script, modules) {
    const r = having('r', { id: 'id-a' })
    const result = await runSteps([script], { modules, observed: { a: thing('a'), r } })
    if (result.fatal !== undefined) return expect(result.fatal).toMatch(/native|compiled/i)
    expect(result.resources.r?.spec).toEqual(r.spec)
    expect(result.condition.reason).not.toBe('AllComposed')
  }
  const addIf = (xr, wanted) => {
    if (wanted) xr.resources.r(API, 'Thing').spec = { forProvider: { id: 'id-a' } }
  }
  const idOf = (xr) => xr.resources.a.status.atProvider.id

  test.each([
    ['this', (xr) => addIf(xr, idOf(xr) === 'id-a')],
    ['this', (xr) => addIf(xr, typeof idOf(xr) === 'string')],
    ['{xr: this}', ({ xr }) => addIf(xr, idOf(xr) === 'id-a')],
    ['() => this', (get) => addIf(get(), idOf(get()) === 'id-a')],
    ['this, a', (xr, a) => addIf(xr, Array.isArray(a.status.atProvider.zones))],
  ])('a native helper that is given %s (%#)', (given, helper) =>
    expectKeptOrRefused(step(`helper(${given})`, "import { helper } from 'sdk'"), { sdk: { native: { helper } } }),
  )

  test.each([
    ['named by the step', { module: 'sdk', exportName: 'Native' }],
    ['extended by the script', "import { Native } from 'sdk'\nexport default class extends Native {}"],
  ])('a native class that is %s', (_how, script) => {
    class Native extends authorApi().BaseComposite {
      compose() {
        this.resources.a(API, 'Thing')
        addIf(this, idOf(this) === 'id-a')
      }
    }
    return expectKeptOrRefused(script, { sdk: { native: { Native } } })
  })
})

describe('a later step knows what was uncertain', () => {
  test.each([
    ['if (p.ha) this.context.ha = true', "f.value = this.context.ha ? 'large' : 'small'"],
    ['this.context.ha = false; if (p.ha) this.context.ha = true', "f.value = this.context.ha ? 'large' : 'small'"],
    ['if (!p.ha) this.context.small = true', "f.value = 'small' in this.context ? 'small' : 'large'"],
    ["if (p.ha) this.environment.size = 'large'", "f.value = this.environment.size ?? 'small'"],
    ["this.status.size = 'small'; if (p.ha) this.status.size = 'large'", 'f.value = this.status.size'],
    ["if (p.ha) compose('r')", "f.value = 'r' in this.resources ? 'large' : 'small'"],
  ])('%s, then %s', (first, second) => expectStays([step(first), laterStep(second)], 'large'))
})

describe('a published connection detail stays', () => {
  test.each([
    "this.connection.ssl = 'off'; if (p.ha) this.connection.ssl = 'on'",
    "if (p.ha) this.connection.ssl = 'on'",
    "this.connection.ssl = 'on'; if (!p.ha) this.connection.ssl = 'off'",
    "const c = this.connection; c.ssl = 'off'; for (const _ of p.zones) c.ssl = 'on'",
    "this.connection.ssl = 'off'; if (!p.ha) return; this.connection.ssl = 'on'",
  ])('%s', async (body) => {
    expect((await run(step(body), { observed: { a: reporting('a', OUTPUTS) } })).connection).toEqual({ ssl: 'on' })
    const lost = await run(step(body), { observed: { a: thing('a') }, published: { ssl: 'on' } })
    expect(lost.connection).toEqual({ ssl: 'on' })

    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 's', namespace: 'team' },
      data: { ssl: 'b24=' },
    }
    const observed = { a: thing('a'), 'connection-secret': secret }
    const modern = await run(step(`this.connectionSecret.name = 's'; ${body}`), { observed })
    expect(modern.resources['connection-secret'].data).toEqual(secret.data)
  })
})

describe('readiness', () => {
  test.each([
    'f.value = a.ready ? 3 : 0',
    'f.value = 0; if (a.ready) f.value = 3',
    'f.value = a.conditions.Ready?.status ? 3 : 0',
    'f.value = [a].filter((r) => r.ready).length * 3',
  ])('of a live resource with no status is a guess: %s', (body) => expectStays(step(body), 3))

  test.each([
    "if (a.conditions.Synced?.status) compose('r')",
    "if (a.conditions.Synced?.status !== true) return; compose('r')",
    "if (['Ready', 'Synced'].every((type) => a.conditions[type]?.status)) compose('r')",
    "if (a.status.conditions.find(({type}) => type === 'Synced').status === 'True') compose('r')",
  ])('a source that is Ready but not Synced removes nothing: %s', (body) => {
    const unsynced = reporting('a', OUTPUTS, [condition('Ready', 'True'), condition('Synced', 'False')])
    return expectKept(step(body), { observed: { a: reporting('a', OUTPUTS) } }, { observed: { a: unsynced } })
  })
})

describe('a required resource removes nothing', () => {
  const lookup = (body) => step(`const net = this.requireds.net('${API}', 'Thing', {name: 'net'}); ${body}`)
  const found = (rest) => ({ required: { net: [thing('net', rest)] } })
  const whole = found({ status: { subnetIds: ['r'], conditions: READY } })

  test.each([
    'for (const id of net[0].status.subnetIds) compose(id)',
    'for (const id of net[0].status?.subnetIds ?? []) compose(id)',
    "if (net.some((one) => one.status.subnetIds)) compose('r')",
    'const {subnetIds = []} = net[0].status; subnetIds.forEach((id) => compose(id))',
  ])('while it has no status: %s', (body) => expectKept(lookup(body), whole, found()))

  test.each([
    "if (net[0].conditions.Ready?.status) compose('r')",
    "for (const _ of net.filter((one) => one.conditions.Ready?.status)) compose('r')",
    "if (net[0].conditions.Ready?.status === false) return; compose('r')",
  ])('while it is not Ready: %s', (body) =>
    expectKept(lookup(body), whole, found({ status: { subnetIds: ['r'], conditions: BROKEN } })),
  )
})

test.each([
  'for (const key of Object.keys(p)) compose(key)',
  'for (const key in p) compose(key)',
  'Object.entries({...p}).forEach(([key]) => compose(key))',
  "if (Object.values(p).length > 0) compose('r')",
  "if (JSON.stringify(p) !== '{}') compose('r')",
  "if (structuredClone(p).r) compose('r')",
])('an object that may still gain keys removes nothing: %s', (body) =>
  expectKept(
    step(body),
    { observed: { a: reporting('a', { r: 1 }) } },
    { observed: { a: reporting('a', {}, BROKEN) } },
  ),
)

test.each([
  'if (p.arn) f.kmsKeyId = p.arn',
  'p.arn && (f.kmsKeyId = p.arn)',
  'if (p.arn) Object.assign(f, {kmsKeyId: p.arn})',
  'if (!p.arn) return; f.kmsKeyId = p.arn',
  'const encrypt = (r) => { r.spec.forProvider.kmsKeyId = p.arn }; if (p.arn) encrypt(b)',
  'for (const zone of p.zones) f.zones.push(zone)',
])('a new resource waits for a field that only a skipped arm writes: %s', async (body) => {
  const result = await run(step(`f.size = 1; ${body}`))
  expect(Object.keys(result.resources)).toEqual(['a'])
  expect(result.held).toEqual(['b'])
})

describe('a failure that a guess led to is a warning', () => {
  const FAILURES = [
    ['z.object({arn: z.string()}).parse(p)', "import { z } from 'zod'"],
    ['z.string().parse(p.arn)', "import { z } from 'zod'"],
    ["if (!p.id) this.events.fatal('NoId', 'no id')", ''],
    ["if (!p.id) throw new Error('no id')", ''],
    ["if (!('id' in p)) await Promise.reject(new Error('no id'))", ''],
    ["assert.ok(Object.keys(p).includes('id'))", "import assert from 'node:assert'"],
  ]
  const sized = (body, top) => step(`a.spec.forProvider.size = this.spec.size; ${body}; f.size = 1`, top)

  test.each(FAILURES)('and a broken source can be repaired: %s', async (body, top) => {
    const a = { ...reporting('a', {}, BROKEN), spec: { forProvider: { size: 'wrong' } } }
    const result = await run(sized(body, top), {
      spec: { size: 'right' },
      observed: { a, b: having('b', { size: 1 }) },
    })
    expect(result.resources.a.spec.forProvider.size).toBe('right')
    expect(result.resources.b.spec.forProvider.size).toBe(1)
    expect(result.condition.reason).not.toBe('AllComposed')
  })

  test.each([FAILURES[0], FAILURES[2], FAILURES[3]])('that is reported: %s', async (body, top) => {
    const result = await run(sized(body, top), { spec: { size: 1 }, observed: { a: reporting('a', {}, BROKEN) } })
    expect(result.warnings).not.toEqual([])
  })

  test.each(FAILURES)('and the source is created: %s', async (body, top) => {
    const result = await run(sized(body, top), { spec: { size: 1 } })
    expect(result.resources.a.spec.forProvider.size).toBe(1)
  })
})

describe('no text is made from nothing', () => {
  const spellings = (value) => [
    `\`https://\${${value}}/x\``,
    `'https://' + ${value}`,
    `String(${value})`,
    `'https://'.concat(${value})`,
    `encodeURIComponent(${value})`,
    `'n' + (${value} * 2)`,
    `((part) => \`/\${part}\`)(${value})`,
    `({[${value}]: 1})`,
  ]

  test.each(spellings('p.lb?.host'))('from a field that a Ready source lacks it is unknown: %s', async (text) => {
    const a = reporting('a', OUTPUTS)
    expect((await run(step(`f.url = ${text}`), { observed: { a } })).held).toEqual(['b'])
    const live = await run(step(`f.url = ${text}`), { observed: { a, b: having('b', { url: 'old' }) } })
    expect(live.resources.b.spec.forProvider.url).toBe('old')
  })

  test.each(spellings('this.spec.team'))('from a field that the XR lacks it is an error: %s', async (text) => {
    const { fatal = 'no error' } = await runSteps([step(`f.path = ${text}`)], {})
    expect(fatal).toContain('spec.team')
    expect(fatal).toMatch(/(line |:)5\b/)
  })
})

describe('null', () => {
  const values = { limits: { cpu: null } }

  test.each([
    'this.spec.values',
    '{...this.spec.values}',
    '{limits: this.spec.values.limits}',
    'structuredClone(this.spec.values)',
    `JSON.parse('${JSON.stringify(values)}')`,
    "Yaml.parse('limits: {cpu: null}')",
    '{limits: {cpu: Null}}',
  ])('is kept inside data: %s', async (value) => {
    const result = await run(step(`f.values = ${value}`), { spec: { values } })
    expect(result.resources.b.spec.forProvider.values).toEqual(values)
  })

  test.each(['f.values = {limits: {cpu: null}}', 'f.values = {limits: {}}; f.values.limits.cpu = null'])(
    'leaves the field out where the script spells it: %s',
    async (body) => expect((await run(step(body))).resources.b.spec.forProvider.values).toEqual({ limits: {} }),
  )
})

describe('metadata', () => {
  const NAME = 'crossplane.io/external-name'

  test.each([
    ['b.metadata.annotations = {public: false}', { annotations: { public: 'false' } }],
    ['b.metadata.annotations.port = 5432', { annotations: { port: '5432' } }],
    ['b.metadata.labels.tier = 1', { labels: { tier: '1' } }],
    ['b.metadata = {labels: {on: true}}', { labels: { on: 'true' } }],
    ['b.externalName = 42', { annotations: { [NAME]: '42' } }],
  ])('is written as text: %s', async (body, metadata) => {
    expect((await run(step(body))).resources.b.metadata).toEqual(metadata)
  })

  test.each(["b.externalName = ''", "b.externalName = this.spec.id ?? ''", `b.metadata.annotations['${NAME}'] = ''`])(
    'an empty external name is left out: %s',
    async (body) => {
      expect((await run(step(body))).resources.b.metadata?.annotations?.[NAME]).toBeUndefined()
      const b = thing('b', { metadata: { annotations: { [NAME]: 'db-1' } } })
      const live = await run(step(body), { observed: { b } })
      expect([undefined, 'db-1']).toContain(live.resources.b.metadata?.annotations?.[NAME])
    },
  )
})

describe('Secret data is withheld from the log', () => {
  const PLAIN = 'hunter2-hunter2'
  const ENCODED = Buffer.from(PLAIN).toString('base64')
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' }, data: { key: ENCODED } }
  const object = {
    ...thing('a', { spec: { forProvider: { manifest: secret } }, status: { atProvider: { manifest: secret } } }),
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'Object',
  }
  const EXTRA = 'apiextensions.crossplane.io/extra-resources'
  const extra = { context: { [EXTRA]: { found: [secret] } } }
  const required = { required: { s: [secret] } }
  const read = "this.requireds.s('v1', 'Secret', {name: 's'})[0].data.key"

  test.each([
    [[step('console.log(p.manifest.data.key)')], { observed: { a: object } }],
    [[step('console.log(a.observed.spec.forProvider.manifest)')], { observed: { a: object } }],
    [[step('console.log(Base64.decode(p.manifest.data.key))')], { observed: { a: object } }],
    [[step(`console.log(this.context['${EXTRA}'].found[0].data.key)`)], extra],
    [[step('console.log(JSON.stringify(this.context))')], extra],
    [[step(`this.context.key = ${read}`), laterStep('console.log(this.context.key)')], required],
    [[step(`f.key = ${read}`), laterStep('console.log(f.key)')], required],
    [
      [
        step(`this.resources.s('v1', 'Secret').data.key = '${ENCODED}'`),
        laterStep('console.log(this.resources.s.data.key)'),
      ],
      {},
    ],
  ])('%#', async (steps, state) => {
    const logged = (await run(steps, state)).logs.join('\n')
    expect(logged).toContain('withheld')
    expect(logged).not.toContain(ENCODED)
    expect(logged).not.toContain(PLAIN)
  })
})

test.each([
  ['Array.prototype.push.call(Math, 1)', 'Math[0]'],
  ['[].unshift.apply(JSON, [1])', 'JSON[0]'],
  ['Reflect.apply(Array.prototype.push, Reflect, [1])', 'Reflect[0]'],
  ['Array.prototype.splice.bind(Math, 0, 0, 1)()', 'Math[0]'],
  ['Error.captureStackTrace(Math)', 'Math.stack'],
  ["Object.prototype.__defineGetter__.call(Math, 'left', () => 1)", 'Math.left'],
])('what one call leaves on a built-in is gone in the next: %s', async (leave, read) => {
  await runSteps([step(leave)], {})
  // Calls may take turns among several sets of globals.
  for (let call = 0; call < 3; call++) {
    expect((await run(step(`f.left = typeof ${read}`))).resources.b.spec.forProvider.left).toBe('undefined')
  }
})
