import { Pattern } from '@crossweave/go-text'
import { type FunctionRequest, type FunctionResponse, Ready, responseTo, Severity } from '@crossweave/proto'
import * as z from 'zod/mini'
import { InvalidInput } from '../errors.ts'
import { checkDuration } from '../go/duration.ts'
import { flag, inputOf, readInput, structs, text } from '../input.ts'
import type { StandIn } from '../stand-in.ts'
import { isOwnUsage, type UsageOptions, usageOf } from './usages.ts'

const INPUT = inputOf({
  cacheTTL: text,
  enableDeletionSequencing: flag,
  replayDeletion: flag,
  usageVersion: text,
  resetCompositeReadiness: flag,
  rules: structs({ condition: text, createOnly: flag, deleteOnly: flag, sequence: z.nullish(z.array(z.string())) }),
})

/** function-sequencer: leaves out each new resource until those before it in a sequence are ready. */
export const sequencer: StandIn = async (request) => {
  const input = readInput(request, INPUT)
  checkDuration(input.cacheTTL, ['cacheTTL'])
  const response = responseTo(request)
  const usages = []
  for (const [index, { condition, createOnly, deleteOnly, sequence }] of (input.rules ?? []).entries()) {
    if (createOnly && deleteOnly) throw new InvalidInput(['rules', index], 'has both createOnly and deleteOnly')
    // A false condition lifts the order of creation, and not that of deletion.
    const applies = !condition || (await import('./condition.ts')).holds(condition, request)
    if (!applies) {
      const message = `Skipping sequence [${sequence?.join(' ') ?? ''}]: condition ${JSON.stringify(condition)} evaluated to false`
      response.results.push({ severity: Severity.NORMAL, message })
    }
    if (input.enableDeletionSequencing && !createOnly)
      usages.push(...usagesFor(sequence ?? [], request, response, input))
    const hasDelayed = applies && !deleteOnly && delay(sequence ?? [], request, response)
    if (hasDelayed && input.resetCompositeReadiness) {
      response.desired.composite = { ...response.desired.composite, ready: Ready.FALSE }
    }
  }
  for (const { key, resource } of usages) response.desired.resources.set(key, { resource, ready: Ready.TRUE })
  return response
}

/** Says whether it left anything out. */
function delay(sequence: string[], { observed }: FunctionRequest, { desired, results }: FunctionResponse): boolean {
  const before = desired.resources.size
  for (const [index, name] of sequence.entries()) {
    if (observed.resources.has(name)) continue
    for (const earlier of sequence.slice(0, index)) {
      const keys = matching(earlier, desired.resources)
      const own = matching(name, desired.resources)
      const ready = keys.filter((key) => desired.resources.get(key)?.ready === Ready.TRUE).length
      if (keys.length > 0 && ready === keys.length) continue
      const state = keys.length > 0 ? `is not fully ready (${ready} of ${keys.length})` : 'does not exist yet'
      const message = `Delaying creation of resource(s) matching ${JSON.stringify(name)} because ${JSON.stringify(earlier)} ${state}`
      results.push({ severity: Severity.NORMAL, message })
      for (const key of own) if (!observed.resources.has(key)) desired.resources.delete(key)
      break
    }
  }
  return desired.resources.size < before
}

function usagesFor(sequence: string[], request: FunctionRequest, response: FunctionResponse, options: UsageOptions) {
  const live = (key: string) => request.observed.resources.get(key)?.resource
  return sequence.slice(1).flatMap((name, index) => {
    const used = matching(sequence[index] ?? '', response.desired.resources)
    return matching(name, request.observed.resources).flatMap((byKey) =>
      used.flatMap((ofKey) => {
        const [by, of] = [live(byKey), live(ofKey)]
        if (!by || !of || isOwnUsage(by, options)) return []
        return { key: `${byKey}-${ofKey}-usage`, resource: usageOf(of, by, options) }
      }),
    )
  })
}

/** A name is a regular expression for the whole key, unless it has an anchor of its own. */
function matching(name: string, resources: ReadonlyMap<string, unknown>): string[] {
  let pattern: Pattern
  try {
    pattern = new Pattern(name.startsWith('^') || name.endsWith('$') ? name : `^${name}$`)
  } catch (error) {
    throw new Error(`cannot compile regex ${name}: ${(error as Error).message}`)
  }
  return [...resources.keys()].filter((key) => pattern.test(key))
}
