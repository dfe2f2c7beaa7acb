import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { table, wrap } from '../src/terminal/table.ts'
import { crossweave, folderWith, root } from './support/cli.ts'
import { CHAIN, composition, script, status, usages, xr, xrd } from './support/manifests.ts'

const definition = xrd({ cidr: { type: 'string' }, size: { type: 'string', default: 'small' } })
definition.spec.versions[0].schema.openAPIV3Schema.properties.status = {
  type: 'object',
  properties: { endpoint: { type: 'string' } },
}

const files = {
  'xr.yaml': xr({ cidr: '10.0.0.0/16' }),
  'xrd.yaml': definition,
  'composition.yaml': composition(script(CHAIN), usages, status('.*')),
  'status.yaml': {
    network: { status: { atProvider: { id: 'net-1' } } },
    subnet: { status: { atProvider: { id: 'sub-1' } } },
    db: { status: { atProvider: { endpoint: 'db.internal' } } },
  },
}
const simulate = (flags, changed = {}, env = {}) =>
  crossweave(`simulate xr.yaml composition.yaml --xrd xrd.yaml ${flags}`.trim(), {
    cwd: folderWith({ ...files, ...changed }),
    env,
  })

describe('S13: the whole life of an XR', () => {
  test('is told round by round', async () => {
    const { code, stdout, stderr } = await simulate('--status status.yaml')
    expect([code, stderr]).toEqual([0, ''])
    expect(stdout).toMatchInlineSnapshot(`
      "App shop in team

      Round 1
        + created  network  Network
        · held     db       waits for subnet status.atProvider.id
        · held     subnet   waits for network status.atProvider.id
          XR       Ready=False Creating
                   ResourcesComposed=False DesiredUnknowns
                   StatusTransformationSuccess=True Synced=True

      Round 2
        ✓ ready    network
        + created  subnet   Subnet
        · held     db       waits for subnet status.atProvider.id
          XR       Ready=False Creating
                   ResourcesComposed=False DesiredUnknowns
                   StatusTransformationSuccess=True Synced=True

      Round 3
        ✓ ready    subnet
        + created  db      Database
        + created  1 Usage
          XR       Ready=False Creating: Unready resources: db, subnet_Network_shop-0736affe21a6
                   ResourcesComposed=True StatusTransformationSuccess=True Synced=True

      Round 4
        ✓ ready    db
        ✓ ready    1 Usage
        + created  1 Usage
          XR       Ready=False Creating: Unready resources: db_Subnet_shop-0f6751681336
                   ResourcesComposed=True StatusTransformationSuccess=True Synced=True

      Round 5
        ✓ ready    1 Usage
          XR       Ready=True Available
                   ResourcesComposed=True StatusTransformationSuccess=True Synced=True

      Ready after 5 rounds, with 3 resources and 2 Usages.

      Deleting the XR
        - wave 1  db       Database
        - wave 2  subnet   Subnet
        - wave 3  network  Network

      Deleted in 3 waves, with nothing left.

      note: with no schema at hand, the fields of these were not checked: Database, Network, Subnet. Give their CRDs with --include
      "
    `)
  })

  test('has its defaults, its values and its order in the JSON', async () => {
    const result = JSON.parse((await simulate('--status status.yaml --json')).stdout)
    expect(Object.keys(result)).toEqual([
      'ready',
      'composite',
      'resources',
      'creation',
      'deletion',
      'protected',
      'changes',
      'standIns',
      'madeUp',
      'unchecked',
      'children',
    ])
    expect(result).toMatchObject({
      ready: true,
      composite: { status: { endpoint: 'db.internal' } },
      resources: { db: { spec: { forProvider: { size: 'small', subnetId: 'sub-1' } } } },
      creation: [['network'], ['subnet'], ['db']],
      deletion: [['db'], ['subnet'], ['network']],
    })
    expect(Object.values(result.resources).filter(({ kind }) => kind === 'Usage')).toHaveLength(2)
  })

  test('stops at a misspelt field, and names it', async () => {
    const misspelt = {
      'composition.yaml': composition(
        script(CHAIN.replace('subnet.status.atProvider.id', 'subnet.status.atProvider.idd')),
      ),
    }
    const { code, stdout, stderr } = await simulate('--status status.yaml --json', misspelt)
    expect([code, JSON.parse(stdout).ready]).toEqual([1, false])
    expect(stderr).toContain('db waits for subnet status.atProvider.idd')
  })
})

test('what is made up is listed, and a status for no resource is pointed out', async () => {
  const { code, stdout, stderr } = await simulate('--status status.yaml', { 'status.yaml': { netwrok: {} } })
  expect(stdout).toMatch(/made up status.atProvider.endpoint = db-\w+\.example\.com/)
  expect([code, stderr]).toEqual([0, 'warning: status.yaml:1:1: nothing was composed under the key "netwrok"\n'])
})

test('a script that fails on a made-up value is told where the value came from', async () => {
  const body = `if (add('a', 'Thing').status.atProvider.tier?.startsWith('tier')) throw new Error('unknown tier')`
  const { code, stderr } = await simulate('', { 'composition.yaml': composition(script(body)) })
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/--status:.*a status.atProvider.tier = tier-.*unknown tier/s),
  ])
})

test('rows that are too wide for the terminal are broken, each resource as a whole', () => {
  const rows = [
    ['+', 'a', 'short'],
    ['·', 'long-key', 'fits'],
    ['', '', 'does not fit here'],
  ]
  expect(table(rows, 24)).toEqual(['  +  a         short', '  ·  long-key', '       fits', '       does not fit here'])
  expect(wrap('one two three\nfour', 8)).toEqual(['one two', 'three', 'four'])
})

test("colour is for terminals, NO_COLOR wins, and users' text cannot add any", async () => {
  const hostile = {
    'composition.yaml': composition(script(`add('a\\x1b[31m', 'Thing'); this.events.warning('Odd', '\\x1b[2J')`)),
  }
  const [piped, forced, refused] = await Promise.all([
    simulate('', hostile),
    simulate('', {}, { FORCE_COLOR: '1' }),
    simulate('', {}, { FORCE_COLOR: '1', NO_COLOR: '1' }),
  ])
  expect([piped, forced, refused].map(({ code, stdout }) => [code, stdout.includes('\x1b')])).toEqual([
    [0, false],
    [0, true],
    [0, false],
  ])
})

const cases = join(root, '../shared/cases/aws-network')
if (!existsSync(cases)) console.warn('Skipping the production network: ../shared/cases is absent')

test.skipIf(!existsSync(cases)).each(['composition.yaml', 'composition-selectors.yaml'])(
  'a production network from %s has its resources, its Usages and their order',
  async (name) => {
    const args = [join(cases, 'xr.yaml'), `examples/aws-network/${name}`, '--xrd', join(cases, 'xrd.yaml'), '--json']
    const { ready, resources, creation, deletion } = JSON.parse((await crossweave(['simulate', ...args])).stdout)
    const expected = Object.entries(JSON.parse(readFileSync(join(cases, 'expected.json'), 'utf8')))
    const waveOf = (waves, key) => waves.findIndex((wave) => wave.includes(key))
    expect([ready, creation.flat().length, Object.keys(resources).length]).toEqual([true, 16, 16 + 21])
    for (const [key, { kind, uses }] of expected) {
      expect(resources[key].kind).toBe(kind)
      for (const used of uses) {
        expect(waveOf(deletion, key)).toBeLessThan(waveOf(deletion, used))
        if (name === 'composition.yaml') expect(waveOf(creation, key)).toBeGreaterThan(waveOf(creation, used))
      }
    }
  },
)
