import { isUsage } from '@crossweave/graph'
import { controllerOf, keyOf } from '@crossweave/resource'
import { isSecret, type Store } from '../host/store.ts'
import type { Controller } from './controller.ts'
import { type Deletion, type Member, planDeletion } from './deletion.ts'
import type { Round } from './engine.ts'
import { emptyRound } from './rounds.ts'

/**
 * Does what the garbage collector does once a parent has dropped a nested XR, which Crossplane deletes in the foreground.
 * `controllers` are those of that XR and of all below it.
 */
export async function collectGarbage(
  members: readonly Member[],
  controllers: readonly Controller[],
  store: Store,
): Promise<{ round: Round; blocked: Deletion['blocked'] }> {
  const { gone, blocked } = planDeletion(members, store.objects(), true)
  for (const { object } of gone) await store.delete(keyOf(object))
  const ended = controllers.filter(({ subject }) => !store.peek(subject))
  for (const { claim, engine } of ended) if (claim) await store.delete(keyOf(engine.xr))

  const owners = [...gone.map(({ object }) => object), ...ended.flatMap(({ claim, engine }) => [engine.xr, claim])]
  const uids = new Set(owners.flatMap((owner) => owner?.metadata.uid ?? []))
  const secrets = store.objects().filter((object) => isSecret(object) && uids.has(controllerOf(object)?.uid ?? ''))
  for (const secret of secrets) await store.delete(keyOf(secret))

  const shown = gone.filter(({ isGuard }) => !isGuard)
  const usages = shown.filter(({ object }) => isUsage(object)).map(({ path }) => path)
  return { round: { ...emptyRound(), deleted: shown.map(({ path }) => path), usages, settled: false }, blocked }
}
