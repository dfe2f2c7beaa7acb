// Every `render` loads this, so it imports the bundler only when a step needs it.
import type { Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { scriptStepsOf } from '../steps.ts'
import { BundleError } from './bundle-error.ts'
import { needsBundling } from './imports.ts'

export interface Project {
  /** The Composition or Operation with every script inline, as a cluster needs it. */
  composition: JsonObject
  /** The same object as it was written, with the place of each field. */
  manifest: Manifest
  /** Every file that went into it, apart from npm packages. */
  files: string[]
}

/** Bundles the scripts of an object that has been read already. It fails with a `BundleError`. */
export async function bundleManifest(manifest: Manifest): Promise<Project> {
  const steps = scriptStepsOf(manifest.value).filter((step) => needsBundling(step, manifest))
  if (steps.length === 0) return { composition: manifest.value, manifest, files: [manifest.file] }

  const { bundleScript } = await import('./bundle-script.ts')
  const composition = structuredClone(manifest.value)
  const files = new Set([manifest.file])
  for (const step of steps) {
    const { code, problems, sources } = await bundleScript(step, manifest)
    for (const source of sources) files.add(source)
    if (problems.length > 0) throw new BundleError(problems, [...files])
    Object.assign(getField(composition, [...step.path, 'input']) as JsonObject, { composite: code })
  }
  return { composition, manifest, files: [...files] }
}
