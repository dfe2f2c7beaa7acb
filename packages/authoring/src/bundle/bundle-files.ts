import { InputError, readManifests, toYaml } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { textAt } from '../json.ts'
import { bundleManifest } from '../project.ts'
import { noPipelineError, pipelinePath } from '../steps.ts'

/** `kubectl apply` copies an object into an annotation, and Kubernetes limits an object's annotations to this. */
const CLIENT_SIDE_APPLY_BYTES = 256 * 1024
/** What etcd stores by default. */
const OBJECT_BYTES = 1536 * 1024

export interface Bundle {
  /** Every object of the files, in order, as a YAML stream. */
  yaml: string
  /** Every file that went into it, apart from npm packages. */
  files: string[]
  warnings: string[]
}

/** Bundles each Composition and Operation in some files. Other objects pass through. */
export async function bundleFiles(paths: readonly string[]): Promise<Bundle> {
  const objects: JsonObject[] = []
  const files = new Set<string>()
  const warnings: string[] = []
  for (const path of paths) {
    const manifests = readManifests(path)
    if (!manifests.some(({ value }) => pipelinePath(value))) {
      throw noPipelineError(path, manifests)
    }
    for (const manifest of manifests) {
      const { composition, files: used } = await bundleManifest(manifest)
      objects.push(composition)
      for (const file of used) files.add(file)

      const bytes = Buffer.byteLength(JSON.stringify(composition))
      const size = `${composition.kind} ${textAt(composition, 'metadata', 'name')} is ${Math.ceil(bytes / 1024)} KiB`
      if (bytes > OBJECT_BYTES) {
        const advice = 'put large packages on the module path of the function, and mark them external'
        throw new InputError(`${size}, and a cluster stores at most 1536 KiB: ${advice}`, manifest.placeOf())
      }
      if (bytes > CLIENT_SIDE_APPLY_BYTES) warnings.push(`${size}, so it needs kubectl apply --server-side`)
    }
  }
  const yaml = objects.map((object) => toYaml(object, { sortKeys: false })).join('---\n')
  return { yaml, files: [...files], warnings }
}
