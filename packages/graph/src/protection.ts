import type { FunctionRequest, FunctionResponse, Severity } from '@crossweave/proto'
import { firstFew } from '@crossweave/resource'
import { GRAPH_KEY } from './context-keys.ts'
import type { Identity } from './identity.ts'
import { Inventory, type LiveUsage, stepOf } from './inventory.ts'
import type { Target } from './model.ts'
import type { ProtectOptions } from './options.ts'
import { earlierContext } from './repeat.ts'
import { readSteps, type Steps } from './steps.ts'
import { updatableKinds } from './updatable-kinds.ts'

/** What the parts of one `protect` call share. */
export interface Protection {
  request: FunctionRequest
  response: FunctionResponse
  options: ProtectOptions
  inventory: Inventory
  steps: Steps
  /** Whether a step asked for the key. What is there only to delay its deletion does not count. */
  isWanted(key: string): boolean
  /** Whether the pair is to have a Usage. */
  protects(byKey: string, of: Target): boolean
  /** False for the Usage of a later step, whose resources this one cannot see. */
  isOurs(usage: LiveUsage): boolean
  /** Whether a default installation lets Crossplane update the object's kind. */
  isUpdatable(object: Identity): boolean
  /** Adds one result for all of `items`, if there are any. */
  report(severity: Severity, reason: string, lead: string, items: Iterable<string>): void
}

export function startProtection(
  request: FunctionRequest,
  response: FunctionResponse,
  options: ProtectOptions,
): Protection {
  const inventory = new Inventory(request, response, options.identities)
  const steps = readSteps(request, response)
  const wanted = new Set(response.desired.resources.keys())
  for (const key of steps.delayed) wanted.delete(key)
  for (const key of options.postponed ?? []) if (inventory.usages.has(key)) wanted.delete(key)
  for (const [key, why] of options.kept ?? []) if (why === 'retired' || why === 'dropped') wanted.delete(key)
  const unprotected = new Set<unknown>(options.unprotected ?? earlierContext(request)?.listAt(GRAPH_KEY, 'unprotected'))
  return {
    request,
    response,
    options,
    inventory,
    steps,
    isWanted: (key) => wanted.has(key),
    protects: (byKey, of) => !unprotected.has(byKey) && (options.only?.(byKey, of) ?? true),
    isOurs: (usage) => options.final === true || stepOf(usage) <= steps.position,
    isUpdatable: updatableKinds(request),
    report(severity, reason, lead, items) {
      const sorted = [...new Set(items)].sort()
      if (sorted.length > 0)
        response.results.push({ severity, reason, message: `${lead}: ${firstFew(sorted, 5).join('; ')}` })
    },
  }
}
