import { type Change, isOutstanding } from '@crossweave/graph'
import type { KubeObject } from '@crossweave/resource'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Engine, Round } from '../simulate/engine.ts'

const MAX_ROUNDS = 100

/** What later reconciles would do. Values in it may be made up. */
export interface Future {
  /** Each object that is not live yet, as it is first composed, by Crossplane's key. */
  created: Map<string, KubeObject>
  /** Crossplane's keys. */
  deleted: Set<string>
  /** The script's keys of what changes after the next reconcile. Undefined if the run did not get to its end. */
  changed: Set<string> | undefined
  /** What is still not done in the end. */
  outstanding: Change[]
  invalid: Round['invalid']
  /** The fatal result that ended the run, masked. */
  failure?: string
}

/**
 * One reconcile does not show everything: Usages make resources go one wave at a time, a draft puts deletions off until
 * new resources are up, and dependents follow a replacement. So this plays on, with the live resources as they are and
 * only new ones simulated.
 */
export async function playOn(engine: Engine): Promise<Future> {
  const live = engine.scene.observed
  const future: Future = { created: new Map(), deleted: new Set(), changed: undefined, outstanding: [], invalid: [] }
  const changed = new Set<string>()
  try {
    for (let count = 0; count < MAX_ROUNDS && !future.changed; count++) {
      const round = await engine.advance()
      const left = engine.world.composed()
      for (const under of live.keys()) if (!left.has(under)) future.deleted.add(under)
      for (const [under, object] of engine.latest?.desired ?? []) {
        if (!live.has(under) && !future.created.has(under)) future.created.set(under, object)
      }
      for (const { key } of count > 0 ? round.changed : []) changed.add(key)
      future.invalid = round.invalid
      if (round.settled) future.changed = changed
    }
    future.outstanding = (engine.graph.changes ?? []).filter(isOutstanding)
  } catch (error) {
    // A script may reject made-up values. What is known by then still stands.
    if (!(error instanceof PipelineError)) throw error
    if (engine.latest) future.failure = engine.maskFor(engine.latest, engine.world.composed()).text(error.message)
  }
  return future
}
