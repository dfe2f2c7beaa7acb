import { isUint8Array } from 'node:util/types'
import { ASKED_KEY, setContextKey, stepId } from '@crossweave/graph'
import {
  Capability,
  decodeRequirements,
  decodeResponse,
  encodeRequirements,
  type FunctionRequest,
  type FunctionResponse,
  hasRequirements,
  type Requirements,
} from '@crossweave/proto'

type Answer = FunctionResponse | Uint8Array

/**
 * Takes the TTL off a response that still asks for something. Before v2.2, Crossplane's response cache gives all calls
 * of a step one key, so it would serve that response again in place of the call that has the answers.
 *
 * The step's last response keeps its TTL, though it repeats the requirements: those versions do not watch required
 * resources, so only the TTL makes them look again.
 */
export function guardAgainstCaching(request: FunctionRequest, answer: Answer): Answer {
  const requirements = isUint8Array(answer) ? decodeRequirements(answer) : answer.requirements
  // Capabilities came with v2.2, which caches only a step's last response.
  if (request.capabilities.includes(Capability.CAPABILITIES)) {
    return isAnswered(request, requirements) ? answer : { ...decoded(answer), ttlSeconds: undefined }
  }

  // The host stops when a response asks for just what the one before did, and hands each call the context of the one
  // before. Names alone cannot tell: a name may have been answered for another selector, or never be answered.
  const before = request.context?.stringAt(ASKED_KEY)
  const now = hasRequirements(requirements) ? digest(request, requirements) : undefined
  if (before === undefined && now === undefined) return answer
  const response = { ...decoded(answer) }
  setContextKey(response, ASKED_KEY, now)
  if (now !== undefined && now !== before) response.ttlSeconds = undefined
  return response
}

function isAnswered(request: FunctionRequest, { resources, extraResources, schemas }: Requirements): boolean {
  return (
    [...resources.keys()].every((name) => request.requiredResources.has(name)) &&
    [...extraResources.keys()].every((name) => request.extraResources.has(name)) &&
    [...schemas.keys()].every((name) => request.requiredSchemas.has(name))
  )
}

/** The step's id tells this step from an earlier one that asked for the same. */
function digest(request: FunctionRequest, requirements: Requirements): string {
  // Loaded on first use, so that a script's worker starts without it.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256')
  return hash.update(stepId(request)).update(encodeRequirements(requirements)).digest('base64url')
}

function decoded(answer: Answer): FunctionResponse {
  return isUint8Array(answer) ? decodeResponse(answer) : answer
}
