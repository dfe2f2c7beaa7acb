import { formatPlace } from '../files/input-error.ts'
import { describeOtherChoice } from '../host/catalog.ts'
import type { Inputs } from '../host/scene.ts'
import { catalogOf } from './catalog.ts'
import { checkWritten, type Mistake } from './written.ts'

/** What a cluster would not do with this XR or claim. `render` goes on all the same, as `crossplane render` does. */
export function warningsFor(inputs: Inputs): string[] {
  const { xr, composition, xrd } = inputs
  const otherChoice = describeOtherChoice(xr.value, composition, xrd)
  const misfits = misfitsOf(inputs).map(({ place, message }) => `${formatPlace(place)}: ${message}`)
  return [...(otherChoice ? [otherChoice] : []), ...misfits]
}

/** Where the XR or claim does not fit its XRD. */
export function misfitsOf(inputs: Inputs): Mistake[] {
  const { apiVersion, kind } = inputs.xr.value
  const definition = catalogOf(inputs).definitionOf({ apiVersion: String(apiVersion), kind: String(kind) })
  if (!definition) return []
  const heading = `the ${definition.claims ? 'claim' : 'XR'} does not fit its XRD`
  return checkWritten(inputs.xr, definition).mistakes.map((each) => ({
    ...each,
    message: `${heading}: ${each.message}`,
  }))
}
