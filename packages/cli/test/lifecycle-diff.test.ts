import { describe, expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { composing, GENERATING, IGNORING, passwordOf, REPLACING, readyWith } from './support/lifecycle.ts'
import { xr } from './support/manifests.ts'

function diff(run, body, spec = {}, flags = '') {
  const files = { 'xr.yaml': xr(spec), 'composition.yaml': composing(body), 'live.yaml': Object.values(run.resources) }
  const args = `diff xr.yaml composition.yaml -o live.yaml --fail-on-delete ${flags}`
  return crossweave(args.trim(), { cwd: folderWith(files) })
}
const json = async (run, body, spec) => JSON.parse((await diff(run, body, spec, '--json')).stdout)

test('a move is a move, and deletes nothing', async () => {
  const run = await readyWith("add('db', 'Database', { size: 1 })")
  const { code, stdout } = await diff(run, "add('main', 'Database', { size: 2 }).movedFrom('db')")
  expect(code).toBe(0)
  expect(stdout).toMatchInlineSnapshot(`
    "Moved
      > main  Database shop-9a5faa97e38d
          from db

    Changed
      ~ main  Database shop-9a5faa97e38d
          ~ spec.forProvider.size: 1 → 2

    0 created, 1 moved, 1 changed, 0 held, 0 deleted, 0 unchanged.
    "
  `)
})

test('a replacement has its cause and its dependents, and counts as a deletion', async () => {
  const run = await readyWith(REPLACING, { cidr: 'a' })
  const { code, stdout, stderr } = await diff(run, REPLACING, { cidr: 'b' })
  expect([code, stderr]).toEqual([2, expect.stringContaining('the old object of db, the old object of subnet')])
  expect(stdout).toMatchInlineSnapshot(`
    "Replaced
      ± db  Database shop-9a5faa97e38d
          for spec.forProvider.subnetId: a new object is made in a later reconcile
          then alarm follows in spec.forProvider.target
      ± subnet  Subnet shop-0f6751681336
          for spec.forProvider.cidr: a new object is made beside it
          ~ spec.forProvider.cidr: a → b
          then db is replaced in turn

    Deleted
      - db  Database shop-9a5faa97e38d
          the old object, later: once the new one is ready and its dependents have moved over. Its data is not copied
      - subnet  Subnet shop-0f6751681336
          the old object, later: once the new one is ready and its dependents have moved over. Its data is not copied
      - 3 Usages

    0 created, 0 changed, 0 held, 2 replaced, 2 deleted, 1 unchanged.
    "
  `)

  run.setSpec({ cidr: 'b' })
  await run.advance()
  expect((await json(run, REPLACING, { cidr: 'b' })).replaced).toContainEqual(
    expect.objectContaining({
      key: 'subnet',
      when: 'begun',
      fields: [{ path: 'spec.forProvider.cidr', before: 'a', after: 'b' }],
    }),
  )
  expect(await json(run, REPLACING, { cidr: 'a' })).toMatchObject({
    replaced: [],
    deleted: [{ key: 'subnet~2', when: 'now' }],
  })
  await run.runToReady()
  expect(await diff(run, REPLACING, { cidr: 'b' })).toMatchObject({ code: 0, stdout: 'No changes: 4 unchanged.\n' })
})

test('a replacement that a selector would hold up gets a warning', async () => {
  const body = `add('subnet', 'Subnet', { cidr: this.spec.cidr }).replaceOn('spec.forProvider.cidr')
    add('db', 'Database', { subnetIdSelector: { matchControllerRef: true } })`
  const { resources } = await readyWith(body, { cidr: 'a' })
  const fieldsV1 = { 'f:spec': { 'f:forProvider': { 'f:subnetIdSelector': {} } } }
  resources.db.metadata.managedFields = [{ manager: 'apiextensions.crossplane.io/composed/1', fieldsV1 }]
  const { stdout } = await diff({ resources }, body, { cidr: 'b' })
  expect(stdout).toMatch(/warning: this may not finish: .*db still names it/)
})

test("so does one whose dependent's name would collide", async () => {
  const body = `${REPLACING}; db.metadata.name = 'fixed'`
  const { stdout } = await diff(await readyWith(body, { cidr: 'a' }), body, { cidr: 'b' })
  expect(stdout).toMatch(/warning: this may not finish: .*"db" cannot be replaced/)
})

test('protection is shown when it is set, refuses, and is released', async () => {
  const db = "const db = add('db', 'Database', { size: this.spec.size }); db.replaceOn('spec.forProvider.size');"
  const body = `${db} db.protect = true`
  expect((await diff(await readyWith(db, { size: 1 }), body, { size: 1 })).stdout).toMatchInlineSnapshot(`
    "Protected
      + db  Database shop-9a5faa97e38d

    0 created, 0 changed, 0 held, 1 protected, 0 deleted, 0 unchanged.
    "
  `)

  const run = await readyWith(body, { size: 1 })
  expect((await diff(run, body, { size: 1 })).stdout).toBe('No changes: 1 unchanged.\n')
  const dropped = await diff(run, '')
  expect(dropped.code).toBe(0)
  expect(dropped.stdout).toMatchInlineSnapshot(`
    "Refused
      ! db  Database shop-9a5faa97e38d
          db is no longer composed, but is protected, so it is kept. To delete it, write this.resources["db"].protect = false

    0 created, 0 changed, 0 held, 1 refused, 0 deleted, 0 unchanged.
    "
  `)
  expect(await json(run, body, { size: 2 })).toMatchObject({
    refused: [{ key: 'db', message: expect.stringContaining('is not replaced for spec.forProvider.size') }],
    replaced: [],
    deleted: [],
  })
  expect(await json(run, `${db} db.protect = false`, { size: 2 })).toMatchObject({
    released: [{ key: 'db' }],
    refused: [],
    replaced: [{ key: 'db' }],
  })
  expect(await json(run, 'this.resources.db.protect = false')).toMatchObject({
    released: [{ key: 'db' }],
    deleted: [{ key: 'db' }],
  })
})

test('an ignored field is no change', async () => {
  const run = await readyWith(IGNORING, { size: 1 })
  expect((await diff(run, IGNORING, { size: 2 })).stdout).toBe('No changes: 1 unchanged.\n')
})

test('a generated Secret is shown without its value', async () => {
  const fresh = await diff(await readyWith("add('other', 'Thing')"), `add('other', 'Thing'); ${GENERATING}`)
  expect(fresh.stdout).toMatchInlineSnapshot(`
    "Created
      + generated~password  Secret shop-password-d41903d74702
          a generated value
      + Usage db uses generated~password  once both exist

    Held
      · db  Database
          waits for generated~password data.value

    1 created, 0 changed, 1 held, 0 deleted, 1 unchanged.
    "
  `)

  const run = await readyWith(GENERATING, { version: 1 })
  expect((await diff(run, GENERATING, { version: 2 })).stdout).toMatchInlineSnapshot(`
    "Replaced
      ± generated~password  Secret shop-password-d41903d74702
          for rotateOn: a new object is made beside it
          then db follows in spec.forProvider.loud, spec.forProvider.ref, spec.forProvider.url

    Deleted
      - generated~password  Secret shop-password-d41903d74702
          the old object, later: once the new one is ready and its dependents have moved over. Its data is not copied
      - 1 Usage

    0 created, 0 changed, 0 held, 1 replaced, 1 deleted, 0 unchanged.
    "
  `)
  const plain = GENERATING.replace("'db://' + password", "'none'")
  const outputs = [await json(run, GENERATING, { version: 2 }), await json(run, plain, { version: 1 })]
  expect(outputs[1].changed[0].fields).toEqual([{ path: 'spec.forProvider.url', before: '(secret)', after: 'none' }])
  expect(JSON.stringify(outputs)).not.toMatch(new RegExp(passwordOf(run), 'i'))
})

test('a generated value that is a key is masked, in a run and when it is removed', async () => {
  const generating = "const value = this.generate('password'); const db = add('db', 'Database')"
  const run = await readyWith(
    `${generating}; db.spec.forProvider.tokens = { [value]: 'a', [value.toUpperCase()]: 'b' }`,
  )
  const secret = new RegExp(passwordOf(run), 'i')
  expect(JSON.stringify(run.resources.db)).toMatch(secret)
  expect(JSON.stringify(run.withheld)).not.toMatch(secret)
  expect(run.withheld.resources.db.spec.forProvider.region).toBe('eu')
  const { stdout } = await diff(run, generating)
  expect(stdout).toContain('- spec.forProvider.tokens')
  expect(stdout).not.toMatch(secret)
})

describe('movedFrom is suggested', () => {
  const calls = async (before, after) =>
    (await json(await readyWith(before), after)).suggestions.map(({ call }) => call)
  const network = (vpc, key) => `
    const vpc = add('${vpc}', 'Network', { cidr: '10.0.0.0/16' })
    for (const [index, zone] of ['a', 'b'].entries()) {
      const key = 'subnet-' + ${key}
      add(key, 'Subnet', { region: 'eu', vpcId: vpc.status.atProvider.id, zone, tags: { Name: key } })
    }`

  test('for keys made in a loop, held ones too, and the calls work', async () => {
    const [run, renamed] = [await readyWith(network('vpc', 'index')), network('network', 'zone')]
    const { suggestions, held } = await json(run, renamed)
    expect(held).toHaveLength(2)
    const calls = suggestions.map(({ call }) => call)
    expect(calls).toEqual([
      "this.resources.network.movedFrom('vpc')",
      "this.resources['subnet-a'].movedFrom('subnet-0')",
      "this.resources['subnet-b'].movedFrom('subnet-1')",
    ])
    const mended = await json(run, `${renamed}\n${calls.join('\n')}`)
    expect(mended).toMatchObject({ created: [], deleted: [], held: [], suggestions: [] })
    expect(mended.moved).toHaveLength(3)
  })

  test('for a protected resource, with what differs', async () => {
    const run = await readyWith("add('db', 'Database', { engine: 'pg', size: 1, zone: 'a' }).protect = true")
    const { stdout } = await diff(run, "add('main', 'Database', { engine: 'pg', size: 2, zone: 'a' })")
    expect(stdout).toMatch(
      /main looks like db, apart from spec.forProvider.size.*\n {2}this.resources.main.movedFrom\('db'\)/,
    )
  })

  test('for equal resources, by their keys', async () => {
    const loop = (prefix) => `for (const n of [1, 2]) add('${prefix}' + n, 'Disk', { size: 5 })`
    expect(await calls(loop('d'), loop('disk'))).toEqual([
      "this.resources.disk1.movedFrom('d1')",
      "this.resources.disk2.movedFrom('d2')",
    ])
  })

  test.each([
    ['another kind', "add('a', 'Disk', { size: 1 })", "add('b', 'Cache', { size: 1 })"],
    ['other content', "add('a', 'Disk', { region: 'eu', size: 1 })", "add('b', 'Disk', { region: 'eu', size: 2 })"],
    [
      'another name',
      "add('a', 'Disk', { x: 1, y: 1, z: 1, name: 'a' })",
      "add('b', 'Disk', { x: 1, y: 1, z: 1, name: 'b' })",
    ],
    ['two equal candidates', "add('a', 'Disk'); add('b', 'Disk')", "add('c', 'Disk')"],
    ['a generated value', "this.generate('a')", "this.generate('b')"],
  ])('not for %s', async (_, before, after) => {
    expect(await calls(before, after)).toEqual([])
  })
})
