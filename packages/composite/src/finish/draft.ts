import { isUsage } from '@crossweave/graph'
import { type FunctionResponse, type JsonObject, toJson } from '@crossweave/proto'
import { formatFieldPath, getField, setField } from '@crossweave/resource'
import { Label, type Path, type Source } from '@crossweave/tracking'
import { Composed } from '../members/composed.ts'
import type { Pass } from '../pass.ts'
import { isMap, keepApplied } from './keep.ts'
import type { Outcome } from './outcome.ts'
import { dependentsOf, keptObject, readinessOf } from './resources.ts'

/** The fields that the script went on without, and may have composed less for. */
export function guessesOf({ t, resources }: Pass): Source[] {
  const late = [...t.assumptions].filter(({ owner, path }) => !owner.isSettled(path))
  const unready = [...t.provisional]
    .flatMap(({ label }) => label.influences.map(({ source }) => source))
    .filter(({ owner }) => !(owner instanceof Composed) || owner.isComposed || owner.live !== undefined)
  const searched = [...resources.values()].filter((resource) => resource.conditionsWereRead && !resource.observedReady)
  return [...new Set([...t.guesses, ...late, ...unready, ...searched.map(({ observed }) => observed.readiness)])]
}

/**
 * Puts back every live resource and field that is missing from desired state. `causes` are the keys whose missing
 * fields made the draft, with `undefined` for anything that is no composed resource.
 */
export function postponeDeletions(
  pass: Pass,
  response: FunctionResponse,
  outcome: Outcome,
  causes: Set<string | undefined>,
): void {
  const { resources } = response.desired
  const autoReady = pass.setting('autoReady') || pass.composite === undefined
  for (const key of [...pass.request.observed.resources.keys()].sort()) {
    const resource = pass.resource(key)
    const desired = resources.get(key)
    if (desired === undefined) {
      // A broken resource can be removed, unless a guess about another may be why it is missing.
      if (causes.size === 1 && causes.has(key) && !resource.perhaps.waiting && pass.t.rescued === undefined) continue
      resources.set(key, { resource: keptObject(resource), ready: readinessOf(resource, autoReady) })
      outcome.postponed.push(key)
      continue
    }
    const json = toJson(desired.resource) as JsonObject
    const last = keptObject(resource)
    if (json.kind !== last.kind || isUsage(last as { apiVersion: string; kind: string })) continue
    if (isMap(last.metadata)) for (const field of ['name', 'namespace']) delete last.metadata[field]
    if (Object.keys(last.metadata ?? {}).length === 0) delete last.metadata
    const kept = keepApplied(
      json,
      isExempt(pass, key, causes, outcome) ? only(last, outcome.skipped.get(key) ?? []) : last,
    )
    if (kept.length === 0) continue
    resources.set(key, { resource: json, connectionDetails: desired.connectionDetails, ready: desired.ready })
    for (const path of kept)
      if (Array.isArray(getField(json, path))) outcome.carryUnknown(['resources', key, ...path], doubtOf(pass))
    // The keys of a Secret or a map of tags may be values, so the message stops at the container.
    const names = new Set(kept.map((path) => formatFieldPath(path.slice(0, path[0] === 'spec' ? 3 : 1))))
    for (const name of names) outcome.postponedFields.push(`${name} of ${key}`)
  }
}

/**
 * A broken resource can lose a bad field, but for those that a skipped branch writes. Where a branch's writes are not
 * all in sight, that needs every other cause of the draft to be waiting for it.
 */
function isExempt({ t, earlier }: Pass, key: string, causes: Set<string | undefined>, outcome: Outcome): boolean {
  if (!causes.has(key) || t.interruptions.length > 0) return false
  if (causes.size === 1 || !(t.hasUnseenBranch || t.rescued || earlier.draft)) return true
  if (outcome.edges.every(({ of }) => !('resource' in of) || of.resource !== key)) return false
  const waiting = dependentsOf(key, outcome)
  return [...causes].every((cause) => cause !== undefined && waiting.has(cause))
}

function doubtOf(pass: Pass): Label {
  return pass.once('doubt', () =>
    guessesOf(pass).reduce((label, source) => label.join(source.label('waiting')), Label.NONE),
  )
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
