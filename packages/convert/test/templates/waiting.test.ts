// Where a script does better than its template: it waits for what it reads, and keeps what is random.
import { describe, expect, test } from 'vitest'
import { part } from './cases.ts'
import { convert, FULL, head, live, runScript, SPEC, XR_HEAD } from './support.ts'

const ID = '{{- $id := dig "resources" "db" "resource" "status" "atProvider" "id" "" .observed }}\n'
const DB = `${head('db')}\n---\n`
const app = (field: string) => `---\n${head('app')}\nspec:\n  db: {{ ${field} }}\n`
const keysOf = async (script: string, observed = {}) =>
  Object.entries((await runScript(script, FULL, { observed })).resources)
    .flatMap(([key, { resource }]) => (resource.kind === 'Part' ? [key] : []))
    .sort()

describe('a test of whether a resource exists', () => {
  test('goes where the script waits for the same field', async () => {
    const { script } = convert(`${DB}${ID}{{- if $id }}\n${app('$id')}{{- end }}`)
    expect(script).not.toContain('if (')
    expect(await keysOf(script)).toEqual(['db'])
    expect(await keysOf(script, { db: { resource: live({ id: 'x' }) } })).toEqual(['app', 'db'])
    // The template would now delete the app.
    const lost = {
      db: { resource: live({}, { status: undefined }) },
      app: { resource: live({}, { spec: { db: 'x' } }) },
    }
    expect(await keysOf(script, lost)).toEqual(['app', 'db'])
  })

  test.each([
    [
      'the field may never be reported',
      `${DB}{{- with .observed.resources.db.resource.status.atProvider.kmsKey }}\n${app('.')}{{- end }}`,
      { db: { resource: live() } },
      ['db'],
    ],
    [
      'the source may not be composed',
      `${SPEC}{{- if not $spec.on }}\n${DB}{{- end }}\n${ID}{{- if $id }}\n${app('$id')}{{- end }}`,
      {},
      [],
    ],
    ['what it guards reads nothing', `${DB}${ID}{{- if $id }}\n${app('1')}{{- end }}`, {}, ['db']],
    [
      'one of the resources that it guards reads nothing',
      `${DB}${ID}{{- if $id }}\n${app('$id')}---\n${head('other')}\nspec: {}\n{{- end }}`,
      {},
      ['db'],
    ],
  ])('stays where %s', async (_, template, observed, keys) => {
    const { script } = convert(template)
    expect(script).toContain('if (')
    expect(await keysOf(script, observed)).toEqual(keys)
  })

  test('of the first pass goes', async () => {
    const { script } = convert(
      `${DB}${head('app')}\n{{- if eq .observed.resources nil }}\nspec: {}\n{{- else }}\nspec:\n  db: {{ .observed.resources.db.resource.status.atProvider.id }}\n{{- end }}`,
    )
    expect(script).toContain('app.spec.db = unquoted(db.status.atProvider.id)')
    expect(script).not.toContain('if (')
  })

  test.each([
    '\n  {{- range $p.zones }}\n  - {{ . }}\n  {{- end }}',
    '\n    {{- if $p.key }}\n    key: {{ $p.key | upper | trunc 3 }}\n    {{- end }}',
    ' {{ $p.tags | default dict | toJson }}',
    '\n  {{- range $key, $value := $p.tags }}\n    {{ $key }}: {{ $value }}\n  {{- end }}',
  ])('that stays holds back only what it decides: %j', async (value) => {
    const reader = part(`  a:${value}`, '{{- $p := (getComposedResource . "db").status.atProvider }}')
    const { script } = convert(`${DB}${reader}---\n${head('other')}\nspec: {}`)
    expect(await keysOf(script)).toEqual(['db', 'other'])
  })

  test('is not needed by a resource that reads itself', async () => {
    const { script } = convert(`${head('db')}\nspec:\n  id: {{ .observed.resources.db.resource.status.atProvider.id }}`)
    expect(await keysOf(script)).toEqual(['db'])
  })
})

describe("a value that is relayed through the XR's status", () => {
  const relay = `${DB}${ID}${XR_HEAD}\nstatus:\n  {{- if $id }}\n  id: {{ $id }}\n  {{- end }}\n`
  const reader = `{{- with .observed.composite.resource.status.id }}\n${app('.')}{{- end }}`

  test('is read directly, and still written', async () => {
    const { script } = convert(relay + reader)
    expect(script).not.toContain('this.observed')
    const { resources, xr } = await runScript(script, FULL, { observed: { db: { resource: live({ id: 'x' }) } } })
    expect([resources.app?.resource.spec, xr.resource.status]).toEqual([{ db: 'x' }, { id: 'x' }])
    expect(script).toContain('this.usages = true')
  })

  test('stays where something else may be written there', () => {
    const { script } = convert(
      `${SPEC}${relay}{{- if $spec.on }}\n---\n${XR_HEAD}\nstatus:\n  id: own\n{{- end }}\n${reader}`,
    )
    expect(script).toContain('this.observed.status?.id')
  })
})

describe('a random value', () => {
  const specOf = async (script: string, spec?: object) =>
    (await runScript(script, FULL, { observed: spec && { part: { resource: live({}, { spec }) } } })).resources.part
      ?.resource.spec as Record<string, string>

  test.each([
    [
      'that the template reads back',
      'dig "resources" "part" "resource" "spec" "a" (randAlpha 9) .observed',
      /^[a-z]{9}$/i,
    ],
    ['that the template makes anew on every pass', 'printf "x-%s" uuidv4', /^x-[\da-f-]{36}$/],
    ['from the clock', 'now | date "2006-01-02" | quote', /^\d{4}-\d\d-\d\d$/],
  ])('%s is made once, and then stays', async (_, action, form) => {
    const { script } = convert(part(`  a: {{ ${action} }}`))
    expect((await specOf(script)).a).toMatch(form)
    expect(await specOf(script, { a: 'live' })).toEqual({ a: 'live' })
  })

  test('that is a salt stays for as long as the password does', async () => {
    const [first, second] = ['one', 'two'].map(
      (password) => convert(part(`  a: {{ htpasswd "me" "${password}" }}`)).script,
    ) as [string, string]
    const spec = await specOf(first)
    expect(spec.a).toMatch(/^me:\$2a\$/)
    expect(await specOf(first, spec)).toEqual(spec)
    expect(await specOf(second, spec)).not.toEqual(spec)
  })
})

test.each([
  ['len .observed.resources', false],
  ['keys .observed.resources | sortAlpha | toJson', false],
  ['not .observed.resources', true],
  ['.observed.resources.db | toJson', true],
])('a Usage is made only if the template would not find it: %s', (read, hasUsages) => {
  const { script } = convert(`${DB}${ID}${app('$id')}  all: {{ ${read} }}\n`)
  expect(script.includes('this.usages = true')).toBe(hasUsages)
})
