import { describe, expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { composition, script, xr } from './support/manifests.ts'
import { expectAtMarks, inCompose } from './support/marked.ts'

const each = (...bodies) => bodies.map((body) => (Array.isArray(body) ? inCompose(...body) : inCompose(body)))

describe('an object that is changed after it was copied', () => {
  test('is found however it was copied and changed', async () => {
    const scripts = each(
      "const tags = {}; db.spec.forProvider.tags = tags; ▸tags.team = 'a'",
      "const tags = {}; db.spec.forProvider = { tags }; ▸tags.a = 'a'; ▸tags.b = 'b'",
      "const values = { image: {} }; db.spec.values = values; const { image } = values; ▸image.tag = 'a'",
      'const rules = []; db.spec.rules = rules; for (const zone of this.spec.zones) ▸rules.push({ zone })',
      'const values = { a: {} }; map.data.values = Yaml.stringify(values); ▸values.a.b = 1',
      "const tags = {}; db.spec.tags = { ...tags, a: 'a' }; ▸tags.b = 'b'",
      'const rule = {}; db.spec.rules.push(rule); ▸rule.port = 1',
      'const size = { n: 1 }; Object.assign(db.spec, size); ▸size.n++',
      "const tags = { a: 'a' }; this.status.tags = tags; if (this.spec.ha) ▸delete tags.a",
      'const tags = {}; db.spec.tags = tags; ▸Object.assign(tags, this.spec.tags)',
      "const list = ['b', 'a']; db.spec.list = list; ▸list.sort()",
      "for (const zone of this.spec.zones) { const data = {}; this.resources[zone] = { apiVersion: 'v1', kind: 'ConfigMap', data }; ▸data.a = zone }",
      ['this.tag(db); this.own()', "#tags = {}\ntag(r) { r.spec.tags = this.#tags }\nown() { ▸this.#tags.a = 'a' }"],
    )
    const [first] = await expectAtMarks('copy', scripts)
    expect(first).toMatchObject({
      severity: 'warning',
      message:
        "this change has no effect, as line 18 has copied the object already: make it before that, or make it to the resource's spec.forProvider.tags",
    })
  })

  test('is found through the classes of other modules', () =>
    expectAtMarks('copy', ['./main.ts'], {
      'main.ts': `import { Policy } from './lib/policy.ts'\n${inCompose("const policy = new Policy(); policy.attach(db); policy.allow('a')")}`,
      'lib/policy.ts': `export class Policy {
  private statements: string[] = []
  attach(resource: any): void { resource.spec.statements = this.statements }
  allow(action: string): void { ▸this.statements.push(action) }
}`,
    }))

  test('is not found where the change is used', () =>
    expectAtMarks(
      'copy',
      each(
        "const tags = {}; tags.a = 'a'; db.spec.tags = tags",
        "const tags = {}; db.spec.tags = tags; tags.a = 'a'; map.data = tags",
        "const tags = {}; db.spec.tags = tags; tags.a = 'a'; if (this.spec.ha) map.data = { ...tags }",
        "const tags = {}; db.spec.tags = tags; tags.a = 'a'; map.data.a = tags.a",
        "const tags = {}; const all = { tags }; db.spec = all; tags.a = 'a'; map.data.a = JSON.stringify(all)",
        'const tags = {}; for (const zone of this.spec.zones) { db.spec[zone] = tags; tags.last = zone }',
        'const seen = []; this.spec.zones.forEach((zone) => { db.spec[zone] = seen; seen.push(zone) })',
        "let tags = {}; db.spec.tags = tags; tags = {}; tags.a = 'a'; map.data = tags",
        "db.spec.tags = {}; const { tags } = db.spec; tags.a = 'a'",
        "const tags = (db.spec.tags = {}); tags.a = 'a'; (db.spec.more ??= {}).a = 'a'",
        "const tags = {}; const all = new Map([['a', tags]]); db.spec.tags = tags; tags.a = 'a'; map.data = all.get('a')",
        "const tags = {}; const read = () => tags.a; db.spec.tags = tags; tags.a = 'a'; map.data.a = read()",
        "const all = []; const add = (key) => { db.spec[key] = all; all.push(key) }; add('a'); add('b')",
        'const ports = [1, 2]; db.spec.ports = ports; db.spec.last = ports.pop()',
        "const list = ['b', 'a']; db.spec.list = list; map.data.a = list.sort().join()",
        'const list = []; db.spec.list = list; db.spec.count = list.push(1)',
        'const count = { n: 1 }; db.spec.count = count; db.spec.next = ++count.n',
        "const tags = {}; db.spec.tags = tags; tags.a = 'a'; for (const key in tags) map.data[key] = 'a'",
      ),
    ))
})

describe('a key that is started twice', () => {
  const add = "add(key, name) { this.resource(key, 'v1', 'ConfigMap').data.name = name }"

  test('is found when it is spelt out, also in an arm that the XR does not take', async () => {
    const scripts = each(
      "map.data.a = 'a'\n▸this.resources.map('v1', 'Secret')",
      "map.data.a = 'a'; if (this.spec.ha) ▸this.resource('map', 'v1', 'ConfigMap').data.b = 'b'",
      "const { resources } = this; const key = 'm' + 'ap'; map.data.a = 'a'; ▸resources[key]('v1', 'ConfigMap')",
      "map.data.a = 'a'; ▸this.resources.map = { apiVersion: 'v1', kind: 'Secret' }",
      "for (const zone of this.spec.zones) ▸this.resources.subnet('v1', 'ConfigMap').data.zone = zone",
      "this.spec.zones.forEach((zone) => { ▸this.resources.zone('v1', 'ConfigMap').data = { zone } })",
      ["this.add('x', 'a')\nif (this.spec.ha) ▸this.add('x', 'b')", add],
    )
    const [first] = await expectAtMarks('key', scripts)
    expect(first.message).toBe(
      `the resource "map" was started at line 16, and starting it again drops what was written to it: give each a key of its own, or add to it through this.resources['map'], with no call`,
    )
  })

  test('is found when computed keys collide for the XR', async () => {
    const scripts = each(
      "for (const { name, role } of this.spec.users) ▸this.resources[`to-${role}`]('v1', 'ConfigMap').data = { name }",
      "for (const kind of ['Secret', 'ConfigMap']) ▸this.resources[this.spec.region].desired = { apiVersion: 'v1', kind }",
      [
        'for (const { name, role } of this.spec.users) { this.add(`a-${name}`, name); ▸this.add(`b-${role}`, name) }',
        add,
      ],
    )
    const findings = await expectAtMarks('key', [...scripts, './main.ts'], {
      'main.ts': `import { user } from './user.ts'\n${inCompose('for (const { name } of this.spec.users) user(this, name)')}`,
      'user.ts':
        "export function user(xr: any, name: string) {\n  ▸xr.resource(name.toLowerCase(), 'v1', 'ConfigMap').data.name = name\n}",
    })
    expect(findings.map(({ message }) => /"(.*)" more than once/.exec(message)?.[1])).toEqual([
      'to-admin',
      'eu',
      'b-admin',
      'ann',
    ])
  })

  test('is not found where nothing is lost, or only one start can run', () =>
    expectAtMarks(
      'key',
      each(
        "if (this.spec.ha) this.resources.a('v1', 'Secret').type = 'a'; else this.resources.a('v1', 'ConfigMap')",
        "if (this.spec.ha) { this.resources.b('v1', 'Secret').type = 'a'; return }\nthis.resources.b('v1', 'ConfigMap')",
        "switch (this.spec.tier) { case 'a': this.resources.c('v1', 'A').a = 1; break; default: this.resources.c('v1', 'B') }",
        "map.data.a = 'a'; this.resources.map.data.b = 'b'",
        "map.data.a = 'a'; delete this.resources.map; this.resources.map('v1', 'Secret')",
        "map.data.a = 'a'; map.desired = { ...map.desired, data: { a: 'b' } }",
        "map.desired = { apiVersion: 'v1', kind: 'ConfigMap', data: { a: 'b' } }",
        "for (const { name } of this.spec.users) if (name === 'ann') this.resources.d('v1', 'ConfigMap').data = { name }",
        "for (const { name } of this.spec.users) { this.resources.e('v1', 'ConfigMap').data = { name }; break }",
        "for (const { name } of this.spec.users) { if (name !== 'ann') continue; this.resources.f('v1', 'ConfigMap').data = { name } }",
        "for (const { name } of this.spec.users) if (!('g' in this.resources)) this.resources.g('v1', 'ConfigMap').data = { name }",
        "for (const { role } of this.spec.users) this.resources[role]('v1', 'ConfigMap').data = { role }",
        "for (const { name } of this.spec.users) this.resources[`u-${name === 'ann'}`]('v1', 'ConfigMap').data = { name }",
        ["for (let i = 0; i < 2; i++) if (i === 0) this.add('k', String(i))", add],
        ["this.add('h', 'a'); this.add('i', 'b'); this.add('h', 'a')", add],
        ['this.shared().data.a = "a"; this.shared()', "shared() { return (this.one ??= this.resources.j('v1', 'A')) }"],
      ),
    ))
})

describe('an optional field that is put into text', () => {
  test('is found although the XR has it', async () => {
    const scripts = each(
      'map.data.path = `teams/${▸this.spec.team}/*`',
      "const { team: name } = this.spec; map.data.path = 'teams/' + ▸name",
      'map.data.port = String(▸this.spec.port)',
      "let path = 'teams/'; path += ▸this.spec.team; map.data.path = path.toUpperCase()",
      "map.data.path = ▸['teams', this.spec.team].join('/')",
      "map.data.path = 'teams/NAME'.replace('NAME', ▸this.spec.team)",
      'map.data.a = `${▸this.spec.owner?.name}`; if (this.spec.owner) map.data.b = `${▸this.spec.owner.mail}`',
      'map.data.a = `env-${▸this.spec.tags?.env}`',
      "map.data.a = this.spec.users.map((user) => `${user.name}:${▸user.role}`).join(',')",
      'map.data.policy = JSON.stringify({ resources: [`teams/${▸this.spec.team}`] })',
      "if (this.spec.team) map.data.a = 'a'; map.data.b = `${▸this.spec.team}-b`",
      "this.resources[`team-${▸this.spec.team}`]('v1', 'ConfigMap')",
      "this.requireds.team('v1', 'ConfigMap', { name: `team-${▸this.spec.team}` })",
      "const all = { size: 'a', ...this.spec }; map.data.a = `${all.size}-${▸all.team}`",
      ['map.data.a = this.prefix', 'get prefix() { return `${▸this.spec.team}-` }'],
      'map.data.a = `${▸this.spec.port + 1}`',
    )
    const [first] = await expectAtMarks('optional', [...scripts, './main.ts'], {
      'main.ts': `import { Base } from './base.ts'
export default class extends Base { compose() { this.add(this.spec) } }`,
      'base.ts': `import { BaseComposite } from '@crossweave/composite'
const path = ({ team }: { team?: string }): string => \`teams/\${▸team}\`
export class Base extends BaseComposite {
  add(spec: any) { this.resources.map('v1', 'ConfigMap').data.path = path(spec) }
}`,
    })
    expect(first.message).toMatch(/^an XR may leave spec.team out, .*: test the field, add a fallback/)
  })

  test('is not found with a test or a fallback, or if the text goes nowhere', () =>
    expectAtMarks(
      'optional',
      each(
        'map.data.a = `${this.spec.region}-${this.spec.tier}-${this.metadata.name}`; map.data.b = this.spec.team',
        "map.data.a = `${this.spec.team ?? 'none'}-${this.spec.owner?.mail || 'none'}`",
        'if (this.spec.team) map.data.a = `${this.spec.team}`; map.data.b = this.spec.port && `:${this.spec.port}`',
        "const { team = 'none', port } = this.spec; map.data.a = port === undefined ? team : `${team}:${port}`",
        "let { team } = this.spec; if (!team) team = 'none'; map.data.a = `${team}-a`",
        'if (!this.spec.team) return; this.spec.zones.forEach((zone) => { map.data[zone] = `${this.spec.team}-a` })',
        "const need = (value) => { if (!value) throw new Error('missing') }; need(this.spec.team); map.data.a = `${this.spec.team}-a`",
        "if (!this.spec.team) this.events.fatal('NoTeam', 'set a team'); map.data.a = `${this.spec.team}-a`",
        "const has = 'team' in this.spec; const path = `teams/${this.spec.team}`; if (has) map.data.a = path",
        "for (const key of ['team']) if (!this.spec[key]) throw new Error(key); map.data.a = `${this.spec.team}-a`",
        "const all = { team: 'none', ...this.spec }; map.data.a = `${all.team}-a`",
        "const name = (team = 'none') => `${team}-a`; map.data.a = name(this.spec.team)",
        'if (this.spec.owner) map.data.a = `${this.spec.owner?.name}-a`',
        "map.data.a = this.spec.users.filter(({ role }) => role).map(({ role }) => `${role}-a`).join(',')",
        "map.data.a = [this.spec.team, 'a'].filter(Boolean).join('-')",
        'for (const [key, value] of Object.entries(this.spec.tags ?? {})) map.data[key] = `${key}=${value}`',
        "this.spec.team ??= 'none'; map.data.a = `${this.spec.team}-a`",
        'this.logger.info(`team ${this.spec.team}`); console.log(`team ${this.spec.team}`)',
        "switch (this.spec.team) { case 'blue': map.data.a = `${this.spec.team}-a` }",
      ),
    ))
})

describe('a secret in the status', () => {
  const required = 'apiVersion: v1\nkind: Secret\nmetadata: {name: token, namespace: team}\ndata: {key: c2VjcmV0}\n'
  const lookUp = "const [token] = this.requireds.token('v1', 'Secret', { name: 'token', namespace: 'team' })"

  test('is found wherever it came from, and other values are not', async () => {
    const scripts = each(
      "this.status = { id: db.status.atProvider.id, ▸url: `postgres://a:${db.connection.password}@host`, name: 'a' }",
      "this.status.a = 'none'\n▸this.status.a = Hash.sha256(db.connection.password)",
      `${lookUp}; ▸this.status.b = Base64.decode(token.data.key); this.status.c = token.metadata.name`,
      'this.context.password = db.connection.password; map.data.a = db.connection.user',
      '▸this.status.d = this.context.password',
      ['this.report("e", db.connection.user)', 'report(key, value) { ▸this.status.reports[key] = value }'],
      "if (db.connection.password) this.status.f = 'has a password'",
    )
    const [first] = await expectAtMarks('secret', scripts, { 'required.yaml': required })
    expect(first).toMatchObject({
      severity: 'error',
      message: expect.stringMatching(
        /^status.url is made from a secret \(connection.password of db\), .*this.connection/,
      ),
    })
  })
})

describe('a random value', () => {
  const secret = (key) => `const secret = this.resources.${key}('v1', 'Secret')`

  test('is accepted when it is made once and kept', () =>
    expectAtMarks(
      'unstable',
      [
        ...each(
          `${secret('a')}; secret.data.password = secret.observed.data?.password ?? Base64.encode(crypto.randomUUID())`,
          `${secret('b')}; const old = known(secret.observed.data.p); secret.stringData.p = old ? Base64.decode(old) : crypto.randomUUID()`,
          `${secret('c')}; let p = known(secret.observed.data.p); if (!p) p = Base64.encode(String(Math.random())); secret.data = { p }; db.spec.hash = Hash.sha256(p)`,
          "this.connectionSecret.name = 'a'; this.connection.token = this.connection.observed.token ?? crypto.randomUUID()",
          'this.status.since = this.observed.status?.since ?? new Date().toISOString()',
        ),
        './main.ts',
      ],
      {
        'main.ts': `import { keep } from './keep.ts'\n${inCompose(`${secret('d')}; keep(secret, 'password')`)}`,
        'keep.ts': `import { randomBytes } from 'node:crypto'
import { known } from '@crossweave/composite'
const make = (): string => randomBytes(24).toString('base64')
function current(secret: any, key: string): string {
  const old = known(secret.observed.data[key])
  if (old) return old
  return make()
}
export const keep = (secret: any, key: string) => { secret.data[key] = current(secret, key) }`,
      },
    ))

  test('is found when it is not kept, or kept where a restore would lose it', async () => {
    const scripts = each(
      `${secret('a')}; secret.stringData.p = ▸crypto.randomUUID()`,
      `${secret('b')}; secret.data.p = known(secret.observed.data.q) ?? Base64.encode(▸crypto.randomUUID())`,
      `${secret('c')}; secret.stringData.p = known(secret.observed.data.p) ?? ▸crypto.randomUUID()`,
      `${secret('d')}; secret.stringData.p = this.spec.team ?? ▸crypto.randomUUID()`,
      `${secret('e')}; const p = ▸crypto.randomUUID(); secret.data.p = known(secret.observed.data.p) ?? Base64.encode(p); map.data.p = p`,
      `${secret('f')}; const id = this.observed.status?.id ?? ▸crypto.randomUUID(); this.status.id = id; secret.stringData.id = id`,
    )
    const findings = await expectAtMarks('unstable', scripts)
    expect(findings.map(({ severity, message }) => `${severity}: ${message}`)).toEqual([
      expect.stringMatching(/^error: .* differs on every pass/),
      expect.stringMatching(/^error: .* is not kept, as data.p of b differs/),
      expect.stringMatching(/^error: .* is not kept, as stringData.p of c differs/),
      expect.stringMatching(/^error: .* differs on every pass/),
      expect.stringMatching(/^error: .* differs on every pass/),
      expect.stringMatching(/^warning: .* is kept in a status, so a restore would change it/),
    ])
  })

  test('comes with advice that passes the check, and gives a new XR a Secret that stays', async () => {
    const [{ message }] = await expectAtMarks(
      'unstable',
      each(`${secret('a')}; secret.stringData.p = ▸crypto.randomUUID()`),
    )
    const advised = `${secret('a')}; ${message.split(', as in ')[1]}`
    await expectAtMarks('unstable', each(advised))
    const cwd = folderWith({ 'composition.yaml': composition(script(advised)), 'xr.yaml': xr() })
    const { code, stdout } = await crossweave('simulate xr.yaml composition.yaml', { cwd })
    expect({ code, stdout }).toMatchObject({ code: 0, stdout: expect.stringContaining('Ready after 2 rounds') })
    expect(stdout).not.toContain('Unknowns')
  })

  test('is found by its effect when it has another name', () =>
    expectAtMarks('unstable', [`import { randomUUID as id } from 'node:crypto'\n${inCompose('▸map.data.id = id()')}`]))
})
