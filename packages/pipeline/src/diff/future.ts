import { type Change, delayedKeys, isOutstanding } from '@crossweave/graph'
import { decodeRequest, encodeRequest } from '@crossweave/proto'
import {
  CONNECTION_SECRET_TYPE,
  formatFieldPath,
  type KubeObject,
  metadataOf,
  NotControllableError,
} from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import type { StatusCondition } from '../host/conditions.ts'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { Inputs } from '../host/scene.ts'
import { isSecret } from '../host/store.ts'
import { conditionOf } from '../live/standing.ts'
import { Engine, type Round } from '../simulate/engine.ts'

const MAX_ROUNDS = 100

/** What later reconciles would do. Values in it may be made up. */
export interface Future {
  /** Each object that is not live yet, as it is first composed, by Crossplane's key. */
  created: Map<string, KubeObject>
  /** Crossplane's keys. */
  deleted: Set<string>
  /** Crossplane's keys of what is kept to the end, only because a value is unknown. */
  postponed: Set<string>
  /** The script's keys of what changes after the next reconcile. Undefined if the run did not get to its end. */
  changed: Set<string> | undefined
  /** The fields that change after the next reconcile, by the script's key. */
  later: Map<string, Set<string>>
  /** What is still not done in the end. */
  outstanding: Change[]
  invalid: Round['invalid']
  /** The script's keys of what a Usage still keeps from being deleted in the end. */
  refused: string[]
  /** The XR's Ready condition in the end. Undefined if the run did not get there. */
  ready?: StatusCondition
  /** What ended the run, masked, and whether that is the very next reconcile, in which nothing is made up. */
  failure?: { message: string; isNext: boolean }
}

/**
 * One reconcile does not show everything: Usages make resources go one wave at a time, a draft puts deletions off until
 * new resources are up, and dependents follow a replacement. So this plays on, with the live resources as they are and
 * only new ones simulated.
 */
export async function playOn(inputs: Inputs, first: Reconciled): Promise<Future> {
  const engine = new Engine({ ...inputs, observed: inputs.observed?.map(withSecretType) })
  const live = engine.scene.observed
  engine.providers.reports.clear()
  for (const under of live.keys()) engine.providers.frozen.set(engine.world.keys.nameOf(under), true)
  const future = emptyFuture()
  let count = 0
  try {
    for (; count < MAX_ROUNDS && !future.changed; count++) {
      const round = await engine.advance()
      const left = engine.world.composed()
      for (const under of live.keys()) if (!left.has(under)) future.deleted.add(under)
      for (const [under, object] of engine.latest?.desired ?? []) {
        if (!live.has(under) && !future.created.has(under)) future.created.set(under, object)
      }
      for (const { key, fields } of count > 0 ? round.changed : []) {
        // Further down, keys may be values, and so secret.
        const paths = fields.map(({ path }) => formatFieldPath(path.slice(0, path[0] === 'spec' ? 3 : 2)))
        future.later.set(key, new Set([...(future.later.get(key) ?? []), ...paths]))
      }
      future.invalid = round.invalid
      future.refused = round.refused
      if (round.settled) future.changed = new Set(future.later.keys())
    }
    future.outstanding = (engine.graph.changes ?? []).filter(isOutstanding)
    if (future.changed) future.ready = conditionOf(engine.xr, 'Ready')
  } catch (error) {
    // A script may reject made-up values. What is known by then still stands.
    if (!(error instanceof PipelineError || error instanceof NotControllableError)) throw error
    const message = engine.maskFor(engine.latest ?? first, engine.world.composed()).text(error.message)
    future.failure = { message, isNext: count === 0 }
    for (const under of delayedIn(first)) if (live.has(under)) future.deleted.add(under)
  }
  const last = engine.latest && !engine.latest.fatal ? engine.latest : first
  future.postponed = new Set(first.graph.postponed?.filter((under) => last.graph.postponed?.includes(under)))
  return future
}

/** A later failure may be due to a made-up value, unless nothing new was simulated. */
export function isFailing({ failure, invalid, created }: Future): boolean {
  return invalid.length > 0 || (failure !== undefined && (failure.isNext || created.size === 0))
}

export function emptyFuture(): Future {
  const sets = { deleted: new Set<string>(), postponed: new Set<string>() }
  return {
    created: new Map(),
    later: new Map(),
    ...sets,
    changed: undefined,
    outstanding: [],
    invalid: [],
    refused: [],
  }
}

/** A connection Secret that somebody typed has no type, and Crossplane would refuse to write to it. */
function withSecretType(manifest: Manifest): Manifest {
  const { value } = manifest
  const isUntyped = isSecret(value) && !value.type && !metadataOf(value).annotations?.[KEY_ANNOTATION]
  return isUntyped ? { ...manifest, value: { ...value, type: CONNECTION_SECRET_TYPE } } : manifest
}

/** What is in the desired state only until its Usages have gone. */
function delayedIn({ context }: Reconciled): Set<string> {
  return delayedKeys(decodeRequest(encodeRequest({ context })))
}
