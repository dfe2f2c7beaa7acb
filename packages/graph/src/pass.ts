import type { FunctionRequest, FunctionResponse, Severity } from '@crossweave/proto'
import { summarize } from './collections.ts'
import { Inventory, type LiveUsage, stepOf } from './inventory.ts'
import type { ProtectOptions } from './options.ts'
import { readSteps, type Steps } from './steps.ts'

/** What the parts of one `protect` call share. */
export interface Pass {
  request: FunctionRequest
  response: FunctionResponse
  options: ProtectOptions
  inventory: Inventory
  steps: Steps
  /** Whether a step asked for the key. What is there only to delay its deletion does not count. */
  isWanted(key: string): boolean
  /** False for the Usage of a later step, whose resources this one cannot see. */
  isOurs(usage: LiveUsage): boolean
  /** Adds one result for all of `items`, if there are any. */
  report(severity: Severity, reason: string, lead: string, items: Iterable<string>): void
}

export function startPass(request: FunctionRequest, response: FunctionResponse, options: ProtectOptions): Pass {
  const inventory = new Inventory(request, response)
  const steps = readSteps(request, response)
  const wanted = new Set(response.desired.resources.keys())
  for (const key of steps.delayed) wanted.delete(key)
  for (const key of options.postponed ?? []) if (inventory.usages.has(key)) wanted.delete(key)
  return {
    request,
    response,
    options,
    inventory,
    steps,
    isWanted: (key) => wanted.has(key),
    isOurs: (usage) => options.final === true || stepOf(usage) <= steps.position,
    report(severity, reason, lead, items) {
      const sorted = [...new Set(items)].sort()
      if (sorted.length > 0) response.results.push({ severity, reason, message: `${lead}: ${summarize(sorted, '; ')}` })
    },
  }
}
