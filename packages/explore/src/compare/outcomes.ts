import { EXTERNAL_NAME_ANNOTATION } from '@crossweave/resource'
import { isRefusal } from '@crossweave/stand-ins'
import type { Difference } from './model.ts'
import type { Side, State } from './side.ts'

const NEVER_SETTLES = 'never settles'

/** Why there is nothing to compare, if so. To fail alike is not to agree, as it hides what either would compose. */
export function whyUncompared(before: State, after: State, { run, creation }: Side): string | undefined {
  const refusal = [before.failure, after.failure].find((failure) => failure && isRefusal(failure))
  if (refusal) return refusal
  const sizes = [before, after].map(({ resources }) => resources.size)
  if (before.failure && after.failure && sizes.includes(0)) return `both fail: ${before.failure}`
  const keepsReplacing = creation.slice(-2).some(({ deleted }) => deleted.length > 0)
  if (before.isRestless && after.isRestless && keepsReplacing) return 'both delete and create resources without end'
  const isStuck = (before.isWaiting || after.isWaiting) && !before.isReady && !after.isReady
  if (!isStuck || sizes.some((size) => size > 0)) return undefined
  return `neither composes anything: ${run.masked(run.obstacles[0] ?? 'they wait')}`
}

/** No live XR is served by output that cannot be applied, so there is nothing for the new Composition to keep. */
export function whyMootForOld(before: State, after: State): string | undefined {
  if (after.failure) return undefined
  if (before.isMalformed) return `only the old one gives what a cluster refuses: ${before.failure}`
  // Each reconcile would wipe the name that the provider has recorded.
  const isBlank = ({ resources }: State, key: string) =>
    resources.get(key)?.metadata.annotations?.[EXTERNAL_NAME_ANNOTATION] === ''
  const blanked = [...before.resources.keys()].find((key) => isBlank(before, key) && !isBlank(after, key))
  return blanked && `only the old one gives "${blanked}" an empty external name`
}

/** One side fails, or only the new one never settles. Their resources are then not worth comparing. */
export function outcomeDifference(before: State, after: State, when: Difference['when']): Difference | undefined {
  const common = { when, part: 'outcome', path: [] } as const
  if ((isSkipping(before) && after.isWaiting) || (isSkipping(after) && before.isWaiting)) return undefined
  if (before.failure && !after.failure) return { ...common, before: `fails: ${before.failure}` }
  if (after.failure && !before.failure) return { ...common, after: `fails: ${after.failure}` }
  return after.isRestless && !before.isRestless ? { ...common, after: NEVER_SETTLES } : undefined
}

/** Resources mode passes over a resource whose patch fails, and applies the rest. A script would hold it back. */
export function isSkipping({ failure, isStopped, isMalformed }: State): boolean {
  return failure !== undefined && !isStopped && !isMalformed
}

export function isNeverSettling({ part, after }: Difference): boolean {
  return part === 'outcome' && after === NEVER_SETTLES
}
