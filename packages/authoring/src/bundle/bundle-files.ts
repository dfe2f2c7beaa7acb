import { InputError, type Manifest, readManifests, toYaml } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { bundleManifest } from '../project.ts'
import { contentsOf, noteOnOthers } from '../repository/contents.ts'
import { titleOf } from '../repository/kinds.ts'
import { BUNDLE_HEADER, readRepository } from '../repository/read-repository.ts'
import { isFolder } from '../repository/walk.ts'
import { noPipelineError, withoutPipelines } from '../steps.ts'
import { checkBundled } from './check-bundled.ts'

/** `kubectl apply` copies an object into an annotation, and Kubernetes limits an object's annotations to this. */
const CLIENT_SIDE_APPLY_BYTES = 256 * 1024
/** What etcd stores by default. */
const OBJECT_BYTES = 1536 * 1024

export interface BundleOptions {
  /** Files and folders to stay out of when searching a folder. */
  ignore?: readonly string[]
  /** Where the bundle will be written. An earlier one there is not taken for a source. */
  out?: string
}

export interface Bundle {
  /** The objects, in order, as a YAML stream. */
  yaml: string
  /** Every file that was read for it, apart from npm packages. */
  files: string[]
  warnings: string[]
  /** Which objects of a folder are not in it. */
  notes: string[]
}

/**
 * Bundles each Composition and Operation in some files and folders. A file's other objects pass through. A folder gives
 * only what a package would hold, so that applying the bundle creates no example XR.
 */
export async function bundleFiles(paths: readonly string[], options: BundleOptions = {}): Promise<Bundle> {
  const objects: JsonObject[] = []
  const files = new Set<string>()
  const warnings: string[] = []
  const notes: string[] = []
  const read = (path: string) => {
    if (!isFolder(path)) return readManifests(path)
    const repository = readRepository(path, options)
    for (const file of repository.files) files.add(file.path)
    warnings.push(...repository.warnings)
    notes.push(...noteOnOthers(repository))
    return contentsOf(repository)
  }
  const given = paths.map((path) => ({ path, manifests: read(path) }))
  const [empty] = withoutPipelines(given)
  if (empty) throw noPipelineError(empty.path, empty.manifests, warnings)
  for (const { manifests } of given) {
    for (const manifest of manifests) {
      const { object, bytes, files: used, warnings: doubts } = await bundleForCluster(manifest)
      objects.push(object)
      warnings.push(...doubts)
      for (const file of used) files.add(file)
      if (bytes > CLIENT_SIDE_APPLY_BYTES) {
        warnings.push(`${sizeOf(manifest, bytes)}, so it needs kubectl apply --server-side`)
      }
    }
  }
  return { yaml: `${BUNDLE_HEADER}\n${toYamlStream(objects)}`, files: [...files], warnings, notes }
}

/** An object with its scripts bundled. It fails if a cluster could not store the result. */
export async function bundleForCluster(manifest: Manifest) {
  const { composition: object, files } = await bundleManifest(manifest)
  const bytes = Buffer.byteLength(JSON.stringify(object))
  if (bytes <= OBJECT_BYTES) return { object, bytes, files, warnings: checkBundled(object, manifest) }
  const advice = 'put large packages on the module path of the function, and mark them external'
  throw new InputError(
    `${sizeOf(manifest, bytes)}, and a cluster stores at most 1536 KiB: ${advice}`,
    manifest.placeOf(),
  )
}

function toYamlStream(objects: readonly JsonObject[]): string {
  return objects.map((object) => toYaml(object, { sortKeys: false })).join('---\n')
}

function sizeOf(manifest: Manifest, bytes: number): string {
  return `${titleOf(manifest)} is ${Math.ceil(bytes / 1024)} KiB`
}
