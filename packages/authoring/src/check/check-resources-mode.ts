import { isResourcesMode, resourcesModeSteps } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { type Finding, warningAt } from './finding.ts'

/** What v1 stores, and then ignores or fails on. */
export async function checkResourcesMode(manifest: Manifest): Promise<Finding[]> {
  const input = isResourcesMode(manifest.value) ? inputOf(manifest) : undefined
  if (input === undefined) return []
  const { lateMistakes } = await import('@crossweave/stand-ins/patches')
  return lateMistakes(input).map(({ path, message }) =>
    warningAt(manifest.placeOf(['spec', ...path]), 'input', message),
  )
}

function inputOf(manifest: Manifest) {
  try {
    return resourcesModeSteps(manifest).find(({ standIn }) => standIn === 'Resources mode')?.input
  } catch (error) {
    // The rehearsal reports it.
    if (error instanceof InputError) return undefined
    throw error
  }
}
