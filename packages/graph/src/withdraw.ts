import { type FunctionRequest, type FunctionResponse, lazy } from '@crossweave/proto'
import { setField } from '@crossweave/resource'
import { Inventory } from './inventory.ts'
import { wouldReplay } from './replay.ts'
import { readSteps } from './steps.ts'
import { dependentKey, isUsage, readUsage } from './usage.ts'

/** Takes back the Usages that earlier steps made for resources whose `usages` this step has set to false. */
export function withdrawUsages(
  request: FunctionRequest,
  response: FunctionResponse,
  unprotected: readonly string[] = [],
): void {
  if (unprotected.length === 0) return
  const steps = readSteps(request, response)
  if (steps.position === 1) return
  const dependents = new Set<string | undefined>(unprotected)
  const inventory = new Inventory(request, response)

  for (const [key, entry] of response.desired.resources) {
    // A delayed Usage is on its way out already, in the order that its step chose.
    if (!request.desired.resources.has(key) || steps.delayed.has(key)) continue
    const object = lazy(entry.resource)
    const type = { apiVersion: object.stringAt('apiVersion') ?? '', kind: object.stringAt('kind') ?? '' }
    const usage = isUsage(type) ? readUsage(object, type) : undefined
    if (!usage || !dependents.has(dependentKey(key, usage.of))) continue

    const live = inventory.usages.get(key)
    if (live && wouldReplay(inventory, live)) {
      const resource = object.toJSON()
      setField(resource, ['spec', 'replayDeletion'], false)
      response.desired.resources.set(key, { ...entry, resource })
    } else {
      response.desired.resources.delete(key)
    }
  }
}
