import type { Inventory, LiveUsage } from './inventory.ts'

/**
 * Whether a Usage of this resource may have `replayDeletion` on. When a Usage goes, Crossplane replays any deletion
 * that it ever refused, and a Usage can go without our being asked: with its XR, or with the step that made it.
 *
 * So replay is only for the refusals of the XR's own teardown. Those come after the last reconcile, and are of composed
 * resources. A refusal that we can see is somebody's mistake, and a required resource is not ours to delete.
 */
export function mayReplay(inventory: Inventory, ofKey: string | undefined): boolean {
  return ofKey !== undefined && !inventory.wasRefused(ofKey)
}

/** Whether dropping the Usage now could delete what it protects. */
export function wouldReplay(inventory: Inventory, usage: LiveUsage, ofKey = inventory.keyOf(usage.of)): boolean {
  return usage.replayDeletion && !mayReplay(inventory, ofKey)
}
