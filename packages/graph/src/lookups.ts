import { Capability, type FunctionRequest, type FunctionResponse } from '@crossweave/proto'
import { OWN_PREFIX } from './context-keys.ts'
import { formatIdentity, type Identity } from './identity.ts'
import { runAgainSoon } from './ttl.ts'

/** Starts the name of every requirement that `protect` makes. */
export const REQUIREMENT_PREFIX = `${OWN_PREFIX}dropped/`

/**
 * Asks the host for an object, and tells whether the host has answered that there is none.
 * The requirement's name spells out its selector, so an answer left from an earlier reconcile is about the same object.
 */
export function isGone(request: FunctionRequest, response: FunctionResponse, object: Identity): boolean {
  const { apiVersion, kind, namespace, name } = object
  const requirement = `${REQUIREMENT_PREFIX}${formatIdentity(object)}`
  const selector = { apiVersion, kind, matchName: name, ...(namespace ? { namespace } : {}) }
  response.requirements.resources.set(requirement, selector)
  if (!request.capabilities.includes(Capability.REQUIRED_RESOURCES)) {
    response.requirements.extraResources.set(requirement, selector)
  }
  // Up to v2.3 the host does not watch required resources, so only a new reconcile notices that one has gone.
  runAgainSoon(response)

  const answers = [request.requiredResources.get(requirement), request.extraResources.get(requirement)]
  return answers.some((items) => items !== undefined) && answers.every((items) => !items?.length)
}
