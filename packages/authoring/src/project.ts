// Every `render` loads this entry, so it imports nothing heavy.
import { type Manifest, onlyManifest, readManifests } from '@crossweave/pipeline/files'
import { BundleError } from './bundle/bundle-error.ts'
import { bundleManifest, type Project } from './bundle/bundle-manifest.ts'
import { pipelinePath, stepsOf } from './steps.ts'

export { bundled, bundleIncluded } from './bundle/bundled.ts'
export { findFunction, holdsClasses } from './image/find-function.ts'
export { functionNamedBy, functionOf } from './our-functions.ts'
export { readIncluded } from './repository/read-included.ts'
export { storedSchemas } from './types/stored.ts'
export { BundleError, bundleManifest, type Project, stepsOf }

/** Reads the one Composition or Operation in a file, and bundles the scripts that it names. */
export async function loadProject(path: string): Promise<Project> {
  const hasPipeline = ({ value }: Manifest) => pipelinePath(value) !== undefined
  return bundleManifest(onlyManifest(readManifests(path), hasPipeline, 'Composition', path))
}
