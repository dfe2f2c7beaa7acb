import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { measureCommand } from '../command.mjs'
import { APP, compositionWith, fleetOf, NAMESPACES, RESOURCES } from '../fleet.mjs'
import { importSupport } from '../support.mjs'

const WRITERS = 8

/** `diff --all` over many XRs in a real API server. Gives nothing if none can be started. */
export async function diff({ xrs }) {
  const { apiServerMissing, startApiServer } = await importSupport('api-server')
  const { openCrd } = await importSupport('kube')
  if (apiServerMissing) return void console.error(`skipping diff: ${apiServerMissing}`)
  const server = await startApiServer()
  try {
    await fill(server.kube, openCrd, xrs)
    const file = join(server.folder, 'composition.json')
    writeFileSync(file, JSON.stringify(compositionWith('premium')))
    const { stdout, ...figures } = await measureCommand(['diff', '--all', file, '--kube-context', 'admin', '--json'], {
      KUBECONFIG: server.kubeconfig,
    })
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
