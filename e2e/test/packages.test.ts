import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { responseToJson } from '@crossweave/proto/json'
import { connect, encodeRequest } from '@crossweave/runner'
import { publint } from 'publint'
import { extract } from 'tar'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../../scripts/images/functions.js'
import { startFunction } from '../support/function-process.ts'
import { scratchFolders } from '../support/scratch.ts'
import { installInto, packAll, runIn } from '../support/tarballs.ts'

const INSTALL_LIMIT_MS = 600_000
const scratch = scratchFolders()
const folders = ['packages', 'functions'].flatMap((group) =>
  readdirSync(join(ROOT, group)).map((name) => join(group, name)),
)
const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))

async function expectMainJobToRun(project) {
  cpSync(join(ROOT, 'examples/aws-network'), join(project, 'network'), { recursive: true })
  const crossweave = (...args) => runIn(project, join(project, 'node_modules/.bin/crossweave'), ...args)
  const run = JSON.parse(await crossweave('simulate', 'network/xr.yaml', 'network/composition.yaml', '--json'))
  const kinds = Object.values(run.resources).map((resource) => resource.kind)
  expect(run.ready).toBe(true)
  expect(kinds).toEqual(expect.arrayContaining(['VPC', 'Subnet', 'Usage']))
  expect(run.deletion.at(-1).map((key) => run.resources[key].kind)).toEqual(['VPC'])
  // This one runs TypeScript and reads the packages' types.
  await crossweave('check', 'network/composition.yaml')
}

describe('the tarballs', () => {
  let tarballs = []
  const tarballOf = (name) => tarballs.find((path) => new RegExp(`crossweave-${name}-\\d`).test(path))

  beforeAll(async () => {
    tarballs = await packAll(scratch())
  })

  test.each(folders)('%s passes publint, with its README, licence and types', async (folder) => {
    const unpacked = scratch()
    await extract({ file: tarballOf(manifestIn(join(ROOT, folder)).name.split('/')[1]), cwd: unpacked, strip: 1 })
    expect((await publint({ pkgDir: unpacked, pack: false, level: 'warning' })).messages).toEqual([])
    expect(readdirSync(unpacked)).toEqual(expect.arrayContaining(['LICENSE', 'README.md']))
    const { exports, dependencies = {} } = manifestIn(unpacked)
    expect(existsSync(join(unpacked, exports['.'].types))).toBe(true)
    expect(JSON.stringify(dependencies)).not.toContain('workspace:')
  })

  test('installed in an empty folder, run the main job', { timeout: INSTALL_LIMIT_MS }, async () => {
    await expectMainJobToRun(await installInto(scratch(), ...tarballs))
  })

  test('of the runner are enough for the ten-line function in the docs', { timeout: INSTALL_LIMIT_MS }, async () => {
    const project = await installInto(scratch(), tarballOf('runner'), tarballOf('proto'))
    const [, source] = /```js\n(.*?)\n```/s.exec(readFileSync(join(ROOT, 'docs/runner.md'), 'utf8'))
    expect(source.split('\n').length).toBeLessThanOrEqual(10)
    writeFileSync(join(project, 'function.mjs'), source)
    const server = await startFunction(join(project, 'function.mjs'), { cwd: project })
    const client = connect(server.target)
    onTestFinished(() => server.stop().then(client.close))

    const observed = { composite: { resource: { spec: { settings: { colour: 'blue' } } } } }
    const desired = { resources: new Map([['earlier', { resource: { kind: 'Secret' } }]]) }
    expect(responseToJson(await client.run(encodeRequest({ observed, desired }))).desired.resources).toEqual({
      earlier: { resource: { kind: 'Secret' } },
      settings: { resource: { apiVersion: 'v1', kind: 'ConfigMap', data: { colour: 'blue' } }, ready: 'READY_TRUE' },
    })
  })
})

test('installed from git, the command runs the main job', { timeout: INSTALL_LIMIT_MS }, async ({ skip }) => {
  skip(!existsSync(join(ROOT, '.git')), 'this is not a git checkout')
  // A repository of the working tree, so that what is not committed yet is tested too.
  const repository = scratch()
  const git = (...args) =>
    runIn(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args)
  await git('init')
  await git('--work-tree', ROOT, 'add', '--all')
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Snapshot')
  await expectMainJobToRun(await installInto(scratch(), `git+${pathToFileURL(repository)}`))
})
