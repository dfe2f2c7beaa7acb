import { keyOf } from '@crossweave/resource'
import { Catalog, describeOtherChoice } from '../host/catalog.ts'
import type { Inputs } from '../host/scene.ts'
import { Sources } from '../live/sources.ts'
import { describeObject, exemptionOf } from '../live/standing.ts'
import type { Diff } from './model.ts'
import { diffTree } from './tree.ts'
import { warning } from './warnings.ts'

/** What an XR and a Composition would do to what exists, in the XR and in the nested XRs whose Compositions are included. */
export async function diff(inputs: Inputs): Promise<Diff> {
  const catalog = new Catalog([...(inputs.included ?? []), inputs.composition])
  const sources = new Sources(inputs.observed ?? [], inputs.cluster)
  const { diff, preview } = await diffTree(inputs, { catalog, sources })
  const exemption = exemptionOf(preview.xr, inputs.composition.value)
  const reasons = [
    exemption && `this does not happen to ${describeObject(keyOf(preview.xr))} for now, as ${exemption.message}`,
    describeOtherChoice(preview.scene.given, inputs.composition, inputs.xrd),
  ]
  const warnings = reasons.flatMap((reason) => (reason ? warning('Exempt', reason) : []))
  return { ...diff, events: [...warnings, ...diff.events] }
}
