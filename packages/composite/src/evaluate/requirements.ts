import { Capability, type FunctionResponse } from '@crossweave/proto'
import type { Pass } from '../pass.ts'

/** The host rebuilds its answers from each response, so every one repeats all that the script asks for. */
export function requirementsOf(pass: Pass): FunctionResponse['requirements'] {
  const requirements = { resources: new Map(), extraResources: new Map(), schemas: new Map(pass.kindSchemas.selectors) }
  for (const [name, { lookup }] of pass.requirements) {
    if (lookup.selector === undefined) continue
    for (const channel of channelsOf(pass)) requirements[channel].set(name, lookup.selector)
  }
  for (const [name, { selector }] of pass.schemas) if (selector !== undefined) requirements.schemas.set(name, selector)
  return requirements
}

/** The channels to ask on: both, unless the request or a flag tells which the host answers. */
function channelsOf({ request, options }: Pass): ('resources' | 'extraResources')[] {
  if (request.capabilities.includes(Capability.REQUIRED_RESOURCES)) return ['resources']
  return options.crossplaneV1 ? ['extraResources'] : ['resources', 'extraResources']
}
