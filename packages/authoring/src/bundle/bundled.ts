import { isDeepStrictEqual } from 'node:util'
import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import type { Included } from '@crossweave/pipeline/render'
import { metadataOf } from '@crossweave/resource'
import { bundleManifest } from './bundle-manifest.ts'

/** Is told of each file that the outcome depends on. */
type Track = (...paths: string[]) => void

/** The manifest with each script that it names as a file bundled into it. */
export async function bundled(manifest: Manifest, track: Track): Promise<Manifest> {
  try {
    const { composition, files } = await bundleManifest(manifest)
    track(...files)
    return { ...manifest, value: composition }
  } catch (error) {
    track(...((error as { files?: string[] }).files ?? []))
    throw error
  }
}

/**
 * Bundles the Compositions among these, and drops copies. A broken script or a clash of names is kept as a `failure`, so
 * that one team's mistake does not stop a run that never uses its Composition.
 */
export async function bundleIncluded(manifests: readonly Manifest[], track: Track): Promise<Included[]> {
  const bundle = (manifest: Manifest): Promise<Included> =>
    bundled(manifest, track).catch((failure) => ({ ...manifest, failure }))
  const all = await Promise.all(manifests.map((each) => (each.value.kind === 'Composition' ? bundle(each) : each)))
  const byTitle = new Map<string, Included>()
  for (const [index, manifest] of all.entries()) {
    const { kind } = manifest.value
    const { name } = metadataOf(manifest.value)
    const title = `${kind} ${name ?? index}`
    const first = byTitle.get(title)
    if (!first) byTitle.set(title, manifest)
    else if (/^Composit/.test(String(kind)) && !isDeepStrictEqual(first.value, manifest.value)) {
      const reason = `${title} is also in ${formatPlace(first.placeOf())}, and a cluster can hold only one: include just one of them`
      byTitle.set(title, { ...first, failure: new InputError(reason, manifest.placeOf()) })
    }
  }
  return [...byTitle.values()]
}
