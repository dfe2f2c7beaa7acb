import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { connect } from '@crossweave/runner'
import { extract } from 'tar'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { bundleFunction } from '../../scripts/images/bundle.js'
import { manifestOf, ROOT } from '../../scripts/images/functions.js'
import { inputCrd } from '../../scripts/images/package-yaml.js'
import { pushBaseImages } from '../support/base-image.ts'
import { createAuthority, writeIdentity } from '../support/certificates.ts'
import { startFunction } from '../support/function-process.ts'
import { findProgram, missingPrograms, run } from '../support/programs.js'
import { crane, startRegistry } from '../support/registry.ts'
import { scratchFolders } from '../support/scratch.ts'
import { failingSubnet, PROTECTED_AND_REPORTED, readyVpc, reconcile, STEPS } from '../support/three-steps.ts'

const scratch = scratchFolders()
const buildImages = (...args) => run(process.execPath, join(ROOT, 'scripts/build-images.js'), ...args)
const skopeo = (...args) => run(findProgram('skopeo'), '--insecure-policy', ...args)

async function expectPipelineToWork(start) {
  const clients = {}
  for (const step of STEPS) {
    const { server, tls } = await start(step)
    clients[step] = connect(server.target, { tls })
    onTestFinished(() => server.stop().then(clients[step].close))
    expect(await (await fetch(`http://${server.metricsAddress}/metrics`)).text()).toContain(
      'crossweave_calls_running 0',
    )
  }
  expect(await reconcile(clients, { vpc: readyVpc, subnet: failingSubnet })).toMatchObject(PROTECTED_AND_REPORTED)
}

test("each bundle holds only its own function's code, and works with nothing beside it", async () => {
  await expectPipelineToWork(async (name) => {
    const folder = scratch()
    const modules = await bundleFunction(name, folder)
    const owners = new Set(modules.flatMap((path) => /^(functions|packages)\/[^/]+/.exec(path)?.[0] ?? []))
    expect([...owners].filter((owner) => owner.startsWith('functions'))).toEqual([`functions/${name}`])
    expect([owners.has('packages/compiler'), owners.has('packages/cli')]).toEqual([name === 'script', false])
    expect(readFileSync(join(folder, 'THIRD_PARTY_NOTICES'), 'utf8')).toMatch(/^@grpc\/grpc-js .*\n+ *Apache License/m)
    return { server: await startFunction(join(folder, 'main.js'), { args: ['--metrics-address=127.0.0.1:0'] }) }
  })
})

test("no two packages ship one CRD, and none ships another function's", async () => {
  const crds = await Promise.all(STEPS.map(inputCrd))
  expect(crds.map(({ metadata }) => metadata.name).sort()).toEqual([
    'composites.crossweave.fn.crossplane.io',
    'statustransformations.crossweave.fn.crossplane.io',
    'usages.crossweave.fn.crossplane.io',
  ])
})

const missing = missingPrograms('crane', 'skopeo', 'ldd')
if (missing) console.warn(`Skipping the tests of images: ${missing}`)

describe.skipIf(missing)('images', () => {
  const [out, bases] = [scratch(), scratch()]
  const archiveOf = (name) => `oci-archive:${join(out, `crossweave-${name}.tar`)}`
  const [amd64, arm64] = [join(bases, 'amd64.tar'), join(bases, 'arm64.tar')]
  const native = process.arch === 'x64' ? 'amd64' : process.arch
  let registry: Awaited<ReturnType<typeof startRegistry>>
  let printed = ''
  const pushed = (name) => `${registry.host}/team/crossweave-${name}:v${manifestOf(name).version}`

  beforeAll(async () => {
    registry = await startRegistry(scratch())
    // Both hold this machine's Node, so only the native image can be run.
    const images = await pushBaseImages(`${registry.host}/node`, ['linux/amd64', 'linux/arm64'], bases)
    await crane([
      'index',
      'append',
      `--tag=${registry.host}/node:both`,
      ...images.map((image) => `--manifest=${image}`),
    ])
    await crane(['pull', images[0], amd64])
    await skopeo('copy', '--src-tls-verify=false', `docker://${images[1]}`, `oci-archive:${arm64}`)
    printed = await buildImages('--base', `${registry.host}/node:both`, '--out', out, '--push', `${registry.host}/team`)
  }, 300_000)

  afterAll(() => registry?.stop())

  test.each(STEPS)('%s is an OCI archive for amd64 and arm64, to run as uid 2000', async (name) => {
    const { manifests } = JSON.parse(await skopeo('inspect', '--raw', archiveOf(name)))
    expect(manifests.map(({ platform }) => `${platform.os}/${platform.architecture}`)).toEqual([
      'linux/amd64',
      'linux/arm64',
    ])
    const { config, architecture } = JSON.parse(
      await skopeo('--override-arch=arm64', 'inspect', '--config', archiveOf(name)),
    )
    expect(architecture).toBe('arm64')
    expect(config).toMatchObject({ User: '2000:2000', Entrypoint: ['/nodejs/bin/node', '/function/main.js'] })
    expect(config.Cmd).toBeUndefined()
    expect(printed).toContain(`crossweave-${name}.tar ${await crane(['digest', pushed(name)])}`)
    const { layers } = JSON.parse(await crane(['manifest', '--platform=linux/amd64', pushed(name)]))
    expect(layers.map((layer) => layer.annotations)).toEqual([undefined, undefined, { 'io.crossplane.xpkg': 'base' }])
  })

  test.for(STEPS)("Crossplane's own reader finds the metadata and the input CRD of %s", async (name, { skip }) => {
    skip(Boolean(missingPrograms('crossplane')), missingPrograms('crossplane'))
    const [folder, crossplane] = [scratch(), findProgram('crossplane')]
    await run(crossplane, 'xpkg', 'extract', pushed(name), '--output', join(folder, 'package.gz'))
    const stream = gunzipSync(readFileSync(join(folder, 'package.gz'))).toString()
    const [meta, ...others] = parseAllDocuments(stream).map((document) => document.toJS())
    expect(meta.spec.capabilities).toEqual(name === 'script' ? ['composition', 'operation'] : ['composition'])
    expect(others).toEqual([await inputCrd(name)])
    // Building a package runs the parser and the linter that the package manager runs.
    writeFileSync(join(folder, 'crossplane.yaml'), stream)
    await run(crossplane, 'xpkg', 'build', `--package-root=${folder}`, `--examples-root=${join(folder, 'none')}`)
  })

  test('unpacked, their entrypoints serve a pipeline as uid 2000, with nowhere to write', async ({ skip }) => {
    skip(process.getuid() !== 0, 'chroot needs root')
    const authority = await createAuthority()
    await expectPipelineToWork(async (name) => {
      const [copy, root] = [scratch(), scratch()]
      await skopeo(`--override-arch=${native}`, 'copy', archiveOf(name), `dir:${copy}`)
      const blob = ({ digest }) => join(copy, digest.replace('sha256:', ''))
      const manifest = JSON.parse(readFileSync(join(copy, 'manifest.json'), 'utf8'))
      for (const layer of manifest.layers) await extract({ file: blob(layer), cwd: root })
      const { User, Entrypoint, Env } = JSON.parse(readFileSync(blob(manifest.config), 'utf8')).config
      writeIdentity(join(root, 'tls/server'), await authority.server())
      // A container runtime would supply this.
      mkdirSync(join(root, 'dev'))
      await run('mknod', '-m', '666', join(root, 'dev/null'), 'c', '1', '3')
      chmodSync(root, 0o755)
      expect(await run('find', root, '!', '-type', 'c', '(', '-uid', '2000', '-o', '-perm', '/022', ')')).toBe('')

      const command = ['env', '-i', ...Env, findProgram('chroot'), `--userspec=${User}`, root, ...Entrypoint]
      const server = await startFunction(command, {
        tlsCertsDir: '/tls/server',
        args: ['--metrics-address=127.0.0.1:0'],
      })
      expect(readFileSync(`/proc/${server.child.pid}/status`, 'utf8')).toMatch(/^Uid:\s+2000\s/m)
      return { server, tls: await authority.client() }
    })
  }, 300_000)

  test('local archives of the same base give the very same package', async () => {
    const again = await buildImages('usages', '--base', amd64, '--base', arm64, '--out', scratch())
    expect(again).toContain(await crane(['digest', pushed('usages')]))
  })

  test.each([
    [() => ['--base', amd64], 'no base image is for linux/arm64, only for linux/amd64'],
    [() => ['--base', join(bases, 'typo.tar')], 'typo.tar does not exist'],
    [() => ['--base', join(ROOT, 'LICENSE')], 'LICENSE is not an OCI archive'],
    [() => ['--base', amd64, 'stats'], 'there is no function "stats"'],
  ])('a wrong argument is named: %#', async (args, message) => {
    const failure = { code: 1, stderr: expect.stringContaining(message) }
    await expect(buildImages('--out', scratch(), ...args())).rejects.toMatchObject(failure)
  })
})
