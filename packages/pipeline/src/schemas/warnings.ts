import { formatPlace } from '../files/input-error.ts'
import type { Inputs } from '../host/scene.ts'
import { catalogOf } from './catalog.ts'
import { checkWritten } from './written.ts'

/** Where the XR or claim does not fit its XRD. `render` goes on all the same, as `crossplane render` does. */
export function warningsFor(inputs: Inputs): string[] {
  const { apiVersion, kind } = inputs.xr.value
  const definition = catalogOf(inputs).definitionOf({ apiVersion: String(apiVersion), kind: String(kind) })
  if (!definition) return []
  const what = definition.claims ? 'claim' : 'XR'
  return checkWritten(inputs.xr, definition).mistakes.map(
    ({ place, message }) => `${formatPlace(place)}: the ${what} does not fit its XRD: ${message}`,
  )
}
