import { describe, expect, test } from 'vitest'
import { Base64, Cidr, Hash, Json, Yaml } from '../dist/index.js'
import { API, compose, fatalOf, live, run, script, things, xr } from './support.ts'

describe('a script', () => {
  const body = 'compose() { this.status.ok = true }'

  test.each([
    `class Any extends BaseComposite { ${body} }`,
    `export class Named extends BaseComposite { status: { ok?: boolean }; ${body} }`,
    `const Any = class extends BaseComposite { ${body} }`,
    `class Base extends BaseComposite { ${body} }\nclass Leaf extends Base {}`,
    `import { BaseComposite as B, type Resource } from '@crossweave/composite'\nexport default class extends B { ${body} }`,
    `enum E { A }\ninterface I { a: E }\nconst ok = await Promise.resolve<boolean>(true)\nexport default class extends BaseComposite<'a/v1', 'K'> { private a: I = { a: E.A }; compose(): void { this.status.ok = ok as boolean } }`,
    `\uFEFFclass Any extends BaseComposite {\r\n${body}\r\n}\r\n`,
  ])('may be %s', async (source) => {
    expect((await run(source)).status).toEqual({ ok: true })
  })

  test.each([
    ['const x = 1', 'The script has no class that extends BaseComposite'],
    [
      'class A extends BaseComposite {}\nclass B extends BaseComposite {}',
      'several classes that extend BaseComposite (A, B)',
    ],
    ['class A extends BaseComposite {}', 'The class has no compose() method'],
    ['const a = 1\nconst b = (;', 'script:2:12: SyntaxError'],
    ['let a: number = 1; let a = 2', 'script:1:24: SyntaxError'],
    ['\nnamespace N { export const a = 1 }', 'script:2:1: SyntaxError: TypeScript namespaces are not supported'],
    ["\nimport x from 'absent'\nx()", 'script:2:15: Error: Cannot find module "absent"'],
    [script('const n: number = 1; throw new Error("no")'), 'script:3:28: Error: no'],
    [script('await 0;\n  absent()'), 'script:4:3: ReferenceError: absent is not defined'],
    [script('early; let early'), 'script:3:1: ReferenceError'],
    [script('throw "text"'), "script:3:1: The script threw 'text'"],
    [script('this.spec.size.toFixed()'), 'script:3:16: TypeError'],
    [script('this.compose2()'), 'script:3:6: TypeError: this.compose2 is not a function'],
    [script('const f = () => f(); f()'), 'RangeError: Maximum call stack size exceeded'],
    [script('setInterval(() => {}, 10)'), 'script:3:1: Error: a timer (setInterval) was still pending'],
    [script('await new Promise(() => setTimeout(() => { throw new Error("late") }))'), 'Error: late'],
    [script('try { process.exit(3) } catch {}'), 'process.exit(3)'],
    [script('this.ttl = "soon"'), 'this.ttl must be a number of seconds'],
  ])('%s is a fatal result', async (source, message) => {
    expect((await run(source)).fatal).toContain(message)
  })

  test('follows an inline source map', async () => {
    const map = { version: 3, sources: ['src/main.ts'], mappings: ';;AAyCE' }
    const source = `${script('throw new Error("no")')}\n//# sourceMappingURL=data:application/json;base64,${btoa(JSON.stringify(map))}\n`
    expect((await run(source)).fatal).toBe('src/main.ts:42:3: Error: no')
  })

  test('ends when its signal does', async () => {
    const controller = new AbortController()
    const running = run(script('await new Promise(() => {})'), { options: { signal: controller.signal } })
    controller.abort(new Error('out of time'))
    expect((await running).fatal).toBe('out of time')
  })

  test.each([
    ['globalThis.leak', 'globalThis.leak = 1'],
    ['[].leak', 'Array.prototype.leak = 1'],
    ['Math.leak', 'Object.assign(Math, { leak: 1 })'],
    ['({}).leak', 'Object.defineProperty(Object.prototype, "leak", { value: 1 })'],
    ['globalThis.leak', 'new Function("leak = 1")()'],
    ['process.env.LEAK', 'process.env.LEAK = "1"'],
    ['BaseComposite.leak', 'try { BaseComposite.leak = 1 } catch {}'],
    ['(RegExp.$1 || undefined)', '/(x)/.test("x")'],
    ['state.leak', 'state.leak = 1'],
  ])('leaves nothing in %s for the next XR', async (read, write) => {
    const source = `const state = {}\n${script(`this.status.seen = ${read} ?? 'nothing'; ${write}`)}`
    for (const _ of [1, 2]) expect((await run(source)).status).toEqual({ seen: 'nothing' })
  })

  test('writes nothing that its objects only inherit', async () => {
    const body = 'Object.prototype.extra = { a: 1 }; this.status.own = { list: [{ b: 2 }] }'
    expect((await run(script(body))).status).toEqual({ own: { list: [{ b: 2 }] } })
  })
})

describe('modules', () => {
  const modules = {
    'net.ts':
      "export * from 'ids.js'\nexport const size = (r: any): string => { if (r.status.atProvider.big) return 'large'; return 'small' }",
    'ids.js': "import old from 'old.cjs'\nimport { size } from 'net.ts'\nexport const id = (r) => old.prefix + size(r)",
    'old.cjs': "module.exports = { prefix: require('data.json').prefix + require('node:path').sep }",
    'data.json': '{"prefix":"p"}',
    'broken.ts': '\nexport const x = () => (null as any).y',
    hidden: { id: 'hidden.js', source: 'export const x = () => swordfish', secret: true },
  }
  const source = `import { id } from 'net.ts'\n${script(`${things('a', 'b')} b.spec.x = id(a)`)}`

  test('follow the same rules as the script', async () => {
    const result = await run(source, { modules, observed: { a: live('a', { atProvider: { big: true } }) } })
    expect(result.resources.b.spec).toEqual({ x: 'p/large' })
    expect(result.edges).toEqual(['b>a'])
    expect((await run(source, { modules })).held).toEqual(['b'])
  })

  test.each([
    [
      "import { x } from 'broken.ts'\nx()",
      'broken.ts:2:38: TypeError: Cannot read "y", because the value before it is null (called from script:2:1)',
    ],
    ["import { y } from 'broken.ts'\ny()", '"broken.ts" does not export y'],
    ["import { x } from 'hidden'\nx()", 'hidden.js:1:24: ReferenceError: the message is withheld'],
  ])('%s fails the step', async (text, message) => {
    expect((await run(text, { modules })).fatal).toContain(message)
  })
})

describe('members', () => {
  test('read the XR, the input and the context', async () => {
    const result = await compose(
      `this.status = { type: this.apiVersion + ' ' + this.kind, name: this.metadata.name, last: this.observed.status.n, given: this.parameters.p, env: this.environment.e }
      this.status.low = [this.request.meta.tag, this.request.observed.composite.resource.kind, this.capabilities.schemas, this.capabilities.conditions]
      this.environment.added = 1
      this.response.desired.composite.resource.status.direct = true
      this.ttl = 1.5`,
      {
        composite: xr({}, { status: { n: 1 } }),
        parameters: { p: 2 },
        context: { 'apiextensions.crossplane.io/environment': { e: 3 } },
      },
    )
    expect(result.status).toEqual({
      type: `${API} XThing`,
      name: 'xr',
      last: 1,
      given: 2,
      env: 3,
      low: ['tag', 'XThing', true, false],
      direct: true,
    })
    expect(result.response.context['apiextensions.crossplane.io/environment']).toEqual({ e: 3, added: 1 })
    expect(result.response.meta).toEqual({ tag: 'tag', ttl: '1.500s' })
  })

  test('set conditions and events, which survive a failure', async () => {
    const result = await run(
      script(`this.conditions.One('Because', 'so', true, true)
      this.conditions.Two({ reason: 'No', status: false })
      this.conditions.Three.reason = this.conditions.Old.reason
      this.events.info('Made', 'it', { claim: true })
      this.results.warning('a whole sentence')
      throw new Error('no')`),
      { composite: xr({}, { status: { conditions: [{ type: 'Old', status: 'True', reason: 'Earlier' }] } }) },
    )
    expect(result.response.conditions).toEqual([
      {
        type: 'One',
        status: 'STATUS_CONDITION_TRUE',
        reason: 'Because',
        message: 'so',
        target: 'TARGET_COMPOSITE_AND_CLAIM',
      },
      { type: 'Two', status: 'STATUS_CONDITION_FALSE', reason: 'No' },
      { type: 'Three', status: 'STATUS_CONDITION_UNKNOWN', reason: 'Earlier' },
    ])
    expect(result.response.results).toEqual([
      { severity: 'SEVERITY_NORMAL', reason: 'Made', message: 'it', target: 'TARGET_COMPOSITE_AND_CLAIM' },
      { severity: 'SEVERITY_WARNING', message: 'a whole sentence' },
      { severity: 'SEVERITY_FATAL', message: 'script:8:13: Error: no' },
    ])
    expect(await fatalOf("this.events.fatal('Stop', 'here')")).toBe('here')
  })

  test('shape a resource', async () => {
    const result =
      await compose(`const a = this.resources.a('Role', 'rbac.authorization.k8s.io/v1', { name: 'n', namespace: 'ns' })
      a.rules = [{ verbs: ['get'] }]
      a.externalName = a.name
      this.resources.b = { apiVersion: 'v1', kind: 'ConfigMap', data: { k: a.externalName } }
      this.resources.b.data.more = 'x'`)
    expect(result.resources).toEqual({
      a: {
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'Role',
        metadata: { name: 'n', namespace: 'ns', annotations: { 'crossplane.io/external-name': 'a' } },
        rules: [{ verbs: ['get'] }],
      },
      b: { apiVersion: 'v1', kind: 'ConfigMap', data: { k: 'a', more: 'x' } },
    })
  })

  test('ask for an early run while the host is throttled and something is held', async () => {
    const composite = xr({}, { status: { conditions: [{ type: 'Responsive', status: 'False' }] } })
    const ttlOf = async (body) => (await compose(`${things('a', 'b')} ${body}`, { composite })).response.meta.ttl
    expect([await ttlOf('b.spec.x = a.status.id'), await ttlOf('')]).toEqual(['10s', '60s'])
  })

  test("take function-pythonic's forms too", async () => {
    const result =
      await compose(`this.resources.a('Role', 'v1', 'ns', 'n').rules = [Yaml('a: 1'), Json('2'), YamlAll('3')]
      this.requireds.named('ConfigMap', 'v1', 'ns', 'n')
      this.requireds.labelled('ConfigMap', 'v1', undefined, undefined, { a: 'b' })`)
    expect(result.resources.a).toEqual({
      apiVersion: 'v1',
      kind: 'Role',
      metadata: { namespace: 'ns', name: 'n' },
      rules: [{ a: 1 }, 2, [3]],
    })
    expect(result.response.requirements.resources).toEqual({
      named: { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'ns', matchName: 'n' },
      labelled: { apiVersion: 'v1', kind: 'ConfigMap', matchLabels: { labels: { a: 'b' } } },
    })
  })

  test('override readiness', async () => {
    const observed = Object.fromEntries(['a', 'b', 'c', 'd'].map((key) => [key, live(key, { ready: true })]))
    const result = await compose(
      `${things('a', 'b', 'c', 'd')} this.autoReady = false; b.autoReady = true; c.ready = false; d.setReadyCondition(); this.ready = true`,
      { observed },
    )
    expect(result.ready).toEqual({ a: undefined, b: 'READY_TRUE', c: 'READY_FALSE', d: 'READY_TRUE' })
    expect(result.xrReady).toBe('READY_TRUE')
  })

  test("externalTags leaves out a resource's own name until it has one", async () => {
    const body = `${things('a', 'b')} a.spec.providerConfigRef.name = 'default'; b.spec.tags = a.spec.tags = externalTags(a)`
    const tags = {
      'crossplane-kind': 'thing.example.org',
      'crossplane-namespace': 'team',
      'crossplane-providerconfig': 'default',
    }
    const fresh = await compose(body)
    expect(fresh.resources.a.spec.tags).toEqual(tags)
    expect(fresh.held).toEqual(['b'])
    expect((await compose(body, { observed: { a: live('a') } })).resources.b.spec.tags).toEqual({
      ...tags,
      'crossplane-name': 'xr-a',
    })
  })
})

describe('helpers', () => {
  test('write and read YAML, JSON, base64 and hashes', () => {
    expect(Yaml.stringify({ a: 'on', b: '010', c: undefined, d: [1] })).toBe('a: "on"\nb: "010"\nd:\n- 1\n')
    expect(Yaml.parseAll(`${Yaml.stringifyAll([{ a: 1 }, { b: 2 }])}---\n`)).toEqual([{ a: 1 }, { b: 2 }])
    expect(Json.stringify({ b: 1, a: [{ d: 1, c: 2 }] })).toBe('{"a":[{"c":2,"d":1}],"b":1}')
    expect(Base64.encode(Base64.decode('AP/DKPCfmoA='))).toBe('AP/DKPCfmoA=')
    expect(Base64.encode('\u{1F680}')).toBe('8J+agA==')
    expect(() => Base64.decode('not base64!')).toThrow('not base64')
    expect(Hash.md5('a')).toBe('0cc175b9c0f1b6a831c399e269772661')
  })

  test('do CIDR arithmetic', () => {
    expect(Cidr.subnet('10.0.0.0/16', 8, 2)).toBe('10.0.2.0/24')
    expect(Cidr.subnet('fd00::/56', 8, 255)).toBe('fd00:0:0:ff::/64')
    expect(Cidr.subnets('10.1.0.0/16', 4, 4, 8, 4)).toEqual([
      '10.1.0.0/20',
      '10.1.16.0/20',
      '10.1.32.0/24',
      '10.1.48.0/20',
    ])
    expect([Cidr.host('10.0.0.9/24', 5), Cidr.host('10.0.0.0/24', -2), Cidr.netmask('10.0.0.0/12')]).toEqual([
      '10.0.0.5',
      '10.0.0.254',
      '255.240.0.0',
    ])
    expect(
      ['10.0.3.0/24', '10.0.0.1', '10.1.0.0', '10.0.0.0/8'].map((other) => Cidr.contains('10.0.0.0/16', other)),
    ).toEqual([true, true, false, false])
    expect(() => Cidr.subnet('10.0.0.0/16', 2, 4)).toThrow('10.0.0.0/16 has no /18 subnet number 4')
    expect(() => Cidr.host('10/8', 1)).toThrow('not a CIDR prefix')
  })
})

test.each([
  "a.movedFrom('b')",
  "a.ignoreChanges('spec.x')",
  "a.replaceOn('spec.x')",
  'a.protect = true',
  "this.generate('x')",
])('an Operation refuses %s', async (line) => {
  expect(await fatalOf(`${things('a')} ${line}`, { composite: null })).toMatch(/:3:\d+: .* an Operation has no XR/)
})
