import { isUsage } from '@crossweave/graph'
import { type JsonObject, type LazyStruct, Ready, toJson } from '@crossweave/proto'
import { byKey, formatFieldPath, getField, isObject, isReady, setField } from '@crossweave/resource'
import type { Path } from '../reads.ts'
import type { Deciding } from './deciding.ts'
import { keepApplied } from './keep.ts'
import { Live } from './live.ts'
import { MISSING_FIELDS, MISSING_RESOURCE } from './rules.ts'

/** Puts back the live resources and fields that are missing from desired state. */
export function postponeRemovals(deciding: Deciding): void {
  const { request, response } = deciding
  for (const [key, { resource }] of [...request.observed.resources].sort(byKey)) {
    const live = new Live(request, resource)
    if (!response.desired.resources.has(key)) keepResource(deciding, key, live)
    else if (!isLiveUsage(resource)) keepFields(deciding, key, live)
  }
}

export function isLiveUsage(object: LazyStruct | undefined): boolean {
  return isUsage({ apiVersion: object?.stringAt('apiVersion') ?? '', kind: object?.stringAt('kind') ?? '' })
}

function keepResource({ response, evaluation, draft, outcome }: Deciding, key: string, live: Live): void {
  const resource = evaluation.resources.get(key)
  const verdict = outcome.verdicts.of(MISSING_RESOURCE, {
    key,
    isFrozen: draft.isFrozen,
    isPerhapsComposed: Boolean(resource?.skippedBy.length),
    isOnlyCause: draft.isOnlyCause(key),
  })
  if (verdict === 'remove') return
  const ready = resource?.ready ?? (evaluation.autoReady && isReady(live.observed) ? Ready.TRUE : Ready.UNSPECIFIED)
  response.desired.resources.set(key, { resource: live.applied(), ready })
  outcome.postponed.push(key)
}

function keepFields({ response, evaluation, draft, outcome }: Deciding, key: string, live: Live): void {
  const desired = response.desired.resources.get(key)
  const json = toJson(desired?.resource) as JsonObject
  const last = live.applied()
  if (json.kind !== last.kind) return
  if (isObject(last.metadata)) for (const field of ['name', 'namespace']) delete last.metadata[field]
  if (Object.keys(last.metadata ?? {}).length === 0) delete last.metadata

  const { output, guessed = [] } = evaluation.resources.get(key) ?? {}
  const staying = outcome.verdicts.of(MISSING_FIELDS, {
    key,
    isRepairable: draft.isRepairable(key),
    isGuessed: guessed.length > 0,
    stoppedMidway: draft.stoppedMidway,
  })
  const named = [...(output?.skipped ?? []), ...(output?.guards ?? [])].map(({ keep }) => keep)
  const kept = keepApplied(json, staying === 'all' ? last : only(last, named))
  if (kept.length === 0) return
  response.desired.resources.set(key, {
    resource: json,
    connectionDetails: desired?.connectionDetails,
    ready: desired?.ready,
  })
  // The keys of a Secret or a map of tags may be values, so what is published stops at the container.
  const containers = new Map(kept.map(containerOf).map((path) => [formatFieldPath(path), path]))
  for (const [name, path] of containers) {
    outcome.postponedFields.push(`${name} of ${key}`)
    outcome.carryKept(['resources', key, ...path], draft.causes())
  }
}

function containerOf(path: Path): Path {
  return path.slice(0, path[0] === 'spec' ? 3 : path[0] === 'metadata' ? 2 : 1)
}

function only(object: JsonObject, paths: readonly Path[]): JsonObject {
  if (paths.some((path) => path.length === 0)) return object
  const part: JsonObject = {}
  for (const path of paths) {
    const value = getField(object, path)
    if (value !== undefined) setField(part, path, value)
  }
  return part
}
