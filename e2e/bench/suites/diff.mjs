import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { build } from 'esbuild'
import { APP, compositionWith, fleetOf, NAMESPACES, RESOURCES } from '../fleet.mjs'
import { pathTo } from '../programs.mjs'
import { memoryOf } from '../servers.mjs'

const WRITERS = 8
const SAMPLE_MS = 200
const TICKS_A_SECOND = 100

/** `diff --all` over many XRs in a real API server. Gives nothing if none can be started. */
export async function diff({ xrs }) {
  const { apiServerMissing, startApiServer, openCrd } = await loadSupport()
  if (apiServerMissing) return void console.error(`skipping diff: ${apiServerMissing}`)
  const server = await startApiServer()
  try {
    await fill(server.kube, openCrd, xrs)
    const file = join(server.folder, 'composition.json')
    writeFileSync(file, JSON.stringify(compositionWith('premium')))
    const { stdout, ...figures } = await measure(
      ['diff', '--all', file, '--kube-context', 'admin', '--json'],
      server.kubeconfig,
    )
    const { groups } = JSON.parse(stdout)
    assert.deepEqual(
      groups.map(({ xrs, diff }) => [xrs.length, diff.changed.map(({ key }) => key), diff.deleted]),
      [[xrs, ['part-1', 'part-2', 'part-3'], []]],
      'diff gave a wrong answer',
    )
    return { XRs: xrs, 'Resources of each, without Usages': RESOURCES, ...figures }
  } finally {
    await server.stop()
  }
}

/** The tests' API server is written in TypeScript, which Node 20 cannot load. */
async function loadSupport() {
  const folder = pathTo('../node_modules/.cache')
  mkdirSync(folder, { recursive: true })
  const outfile = join(folder, 'bench-api-server.mjs')
  const contents = "export * from './api-server.ts'; export * from './kube.ts'"
  await build({
    stdin: { contents, resolveDir: pathTo('../support') },
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
  })
  return import(pathToFileURL(outfile))
}

async function fill(kube, openCrd, count) {
  const objectsOf = await fleetOf(compositionWith('standard'))
  for (const type of new Map(objectsOf(0).map((object) => [object.kind, object])).values()) {
    const crd = openCrd(type, 'Namespaced')
    // Without the subresource, one call writes an object with its status.
    delete crd.spec.versions[0].subresources
    await kube.define(crd)
  }
  for (const name of NAMESPACES) await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } })

  const asNew = ({ metadata: { uid, resourceVersion, managedFields, ...metadata }, ...object }) => ({
    ...object,
    metadata,
  })
  const indexes = Array.from({ length: count }).keys()
  const write = async () => {
    for (const index of indexes) {
      const [xr, ...resources] = objectsOf(index).map(asNew)
      const { uid } = (await kube.apply(xr, 'apiextensions.crossplane.io/composite')).metadata
      for (const resource of resources) {
        resource.metadata.ownerReferences = [
          { ...APP, name: xr.metadata.name, uid, controller: true, blockOwnerDeletion: true },
        ]
        // That is the provider's, and all that is written here is recorded as the pipeline's.
        delete resource.metadata.annotations['crossplane.io/external-name']
        await kube.apply(resource, `apiextensions.crossplane.io/composed/${uid}`)
      }
    }
  }
  await Promise.all(Array.from({ length: WRITERS }, write))
}

/** The command with its script workers. Memory is the sum of their peaks. */
async function measure(args, kubeconfig) {
  const options = { env: { ...process.env, KUBECONFIG: kubeconfig }, maxBuffer: 2 ** 30 }
  const start = performance.now()
  const running = promisify(execFile)(
    process.execPath,
    [pathTo('../../packages/cli/bin/crossweave.js'), ...args],
    options,
  )
  const { pid } = running.child
  const samples = new Map()
  const sampler = setInterval(() => {
    try {
      const workers = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean)
      for (const each of [pid, ...workers]) {
        const sample = { peak: memoryOf(each).peak, seconds: cpuSecondsOf(each) }
        if (sample.peak > 0) samples.set(each, sample)
      }
    } catch (error) {
      // A process may end between two reads.
      if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error
    }
  }, SAMPLE_MS)
  const { stdout } = await running.finally(() => clearInterval(sampler))
  const sum = (field) => [...samples.values()].reduce((total, sample) => total + sample[field], 0)
  return { stdout, Seconds: (performance.now() - start) / 1000, 'CPU seconds': sum('seconds'), 'Peak MiB': sum('peak') }
}

function cpuSecondsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13)
  return (Number(user) + Number(system)) / TICKS_A_SECOND
}
