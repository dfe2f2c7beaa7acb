import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { responseToJson } from '@crossweave/proto/json'
import { connect, encodeRequest } from '@crossweave/runner'
import { publint } from 'publint'
import { create, extract, list } from 'tar'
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

const CHECKOUT_COMMAND = join(ROOT, 'packages/cli/bin/crossweave.js')
const git = (folder, ...args) =>
  runIn(folder, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args)
const commit = (folder) => git(folder, 'commit', '--no-gpg-sign', '--no-verify', '--message', 'Snapshot')
const installedIn = (project) =>
  Object.keys(JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8')).packages)

function filesIn(tarball) {
  const paths = []
  list({ file: tarball, sync: true, onReadEntry: ({ path, type }) => type === 'File' && paths.push(path) })
  return paths.sort()
}

/** An archive as from `docker save`, of an image with no files: enough to build on, though not to run. */
function emptyBase() {
  const cwd = scratch()
  const config = { Entrypoint: ['/nodejs/bin/node'] }
  const image = { os: 'linux', architecture: 'amd64', config, rootfs: { type: 'layers', diff_ids: [] } }
  writeFileSync(join(cwd, 'config.json'), JSON.stringify(image))
  writeFileSync(join(cwd, 'manifest.json'), JSON.stringify([{ Config: 'config.json', Layers: [] }]))
  create({ cwd, file: join(cwd, 'base.tar'), sync: true }, ['config.json', 'manifest.json'])
  return join(cwd, 'base.tar')
}

/** Commits a project, removes it, and installs and tests a clone as CI would. Gives the clone. */
async function expectToWorkInCi(project) {
  const clone = scratch()
  await git(project, 'init')
  await git(project, 'add', '--all')
  await commit(project)
  await git(clone, 'clone', project, '.')
  rmSync(project, { recursive: true })
  // The checkout cannot be removed, so show that nothing leads out of the project.
  expect(readFileSync(join(clone, 'package-lock.json'), 'utf8')).not.toMatch(/"(file:)?(\.\.)?\/|"link"|git\+/)
  // With its usual cache, npm would find a missing tarball there by its checksum.
  await runIn(clone, 'npm', 'ci', '--cache', scratch())
  expect(await runIn(clone, 'npm', 'test')).toContain('pass 4')
  const { dependencies, devDependencies } = manifestIn(clone)
  expect(Object.keys({ ...dependencies, ...devDependencies })).toEqual(['@crossweave/cli'])
  const eachOnce = folders.map((folder) => `node_modules/${manifestIn(join(ROOT, folder)).name}`)
  expect(
    installedIn(clone)
      .filter((path) => /@crossweave\/[^/]+$/.test(path))
      .sort(),
  ).toEqual(eachOnce.sort())
  return clone
}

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
    // With no `repository` field, npm's page has nothing to resolve a relative link against.
    const prose = readFileSync(join(unpacked, 'README.md'), 'utf8').replace(/```.*?```|`[^`]*`/gs, '')
    expect(prose.match(/(\]\(|^\[.+\]: *|(href|src)=")(?! |https:|#).*/gm)).toBeNull()
    const { exports, dependencies = {} } = manifestIn(unpacked)
    expect(existsSync(join(unpacked, exports['.'].types))).toBe(true)
    expect(JSON.stringify(dependencies)).not.toContain('workspace:')
  })

  test('installed in an empty folder, run the main job, and init needs them no more', {
    timeout: INSTALL_LIMIT_MS,
  }, async () => {
    const elsewhere = scratch()
    for (const tarball of tarballs) cpSync(tarball, join(elsewhere, basename(tarball)))
    const project = await installInto(scratch(), ...readdirSync(elsewhere).map((name) => join(elsewhere, name)))
    await expectMainJobToRun(project)
    await runIn(project, join(project, 'node_modules/.bin/crossweave'), 'init')
    rmSync(elsewhere, { recursive: true })
    await runIn(project, 'npm', 'install')
    await expectToWorkInCi(project)
  })

  test('of composite and all that it needs install without a cluster client', {
    timeout: INSTALL_LIMIT_MS,
  }, async () => {
    const needed = new Set(['composite'])
    for (const name of needed) {
      const unpacked = scratch()
      await extract({ file: tarballOf(name), cwd: unpacked, strip: 1 })
      const names = Object.keys(manifestIn(unpacked).dependencies ?? {})
      for (const each of names) if (each.startsWith('@crossweave/')) needed.add(each.split('/')[1])
    }
    const project = await installInto(scratch(), ...[...needed].map(tarballOf))
    await runIn(project, process.execPath, '--eval', "import('@crossweave/composite')")
    expect(installedIn(project).filter((path) => /kubernetes|proxy-agent/.test(path))).toEqual([])
    const sizes = readdirSync(project, { recursive: true }).map((path) => statSync(join(project, path)).size)
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(15 * 2 ** 20)
  })

  test("hold the same files as init's copies", async () => {
    const project = scratch()
    await runIn(project, process.execPath, CHECKOUT_COMMAND, 'init')
    const copies = readdirSync(join(project, 'crossweave-packages')).filter((name) => name.endsWith('.tgz'))
    expect(copies).toHaveLength(tarballs.length)
    for (const name of copies) {
      expect(filesIn(join(project, 'crossweave-packages', name))).toEqual(
        filesIn(tarballOf(name.replace(/-\w+\.tgz$/, ''))),
      )
    }
  })

  test('of the runner are enough for the ten-line function in the docs', { timeout: INSTALL_LIMIT_MS }, async () => {
    const project = await installInto(scratch(), ...['runner', 'graph', 'resource', 'proto'].map(tarballOf))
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

test('a project made by init installs in CI, where every command finds the packages', {
  timeout: INSTALL_LIMIT_MS,
}, async () => {
  const project = scratch()
  // As in the usual .gitignore of Node and Go projects.
  writeFileSync(join(project, '.gitignore'), 'node_modules/\n*.tgz\nvendor/\n')
  await runIn(project, process.execPath, CHECKOUT_COMMAND, 'init')
  await runIn(project, 'npm', 'install')
  const clone = await expectToWorkInCi(project)

  const program = `import { compositeFunction } from '@crossweave/function-script'
    import { runFunction } from '@crossweave/runner'
    await runFunction(compositeFunction(new URL('./network.ts', import.meta.url)))`
  writeFileSync(join(clone, 'main.ts'), program)
  const run = (...args) => runIn(clone, 'npm', 'run', ...args)
  await run('typecheck')
  await run('check')
  await run('crossweave', '--', 'package', '.', '--out=dist/apis.xpkg', '--registry=registry.example.com/acme')
  await run('crossweave', '--', 'image', '.', '--out=dist/image.tar', '--platform=linux/amd64', `--base=${emptyBase()}`)
  expect(readdirSync(join(clone, 'dist'))).toEqual(['apis.xpkg', 'image.tar'])
})

test('installed from git, the command runs the main job, and init needs git no more', {
  timeout: 2 * INSTALL_LIMIT_MS,
}, async ({ skip }) => {
  skip(!existsSync(join(ROOT, '.git')), 'this is not a git checkout')
  // A repository of the working tree, so that what is not committed yet is tested too.
  const repository = scratch()
  await git(repository, 'init')
  await git(repository, '--work-tree', ROOT, 'add', '--all')
  await commit(repository)
  const project = await installInto(scratch(), `git+${pathToFileURL(repository)}`)
  await expectMainJobToRun(project)
  await runIn(project, join(project, 'node_modules/.bin/crossweave'), 'init')
  await runIn(project, 'npm', 'install')
  await expectToWorkInCi(project)
})
