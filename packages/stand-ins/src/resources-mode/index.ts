import { isDeepStrictEqual } from 'node:util'
import { type FunctionRequest, type JsonObject, Ready, responseTo, Severity } from '@crossweave/proto'
import { formatFieldPath, getField, lastApplied, metadataOf } from '@crossweave/resource'
import { conditionStatus } from '../conditions.ts'
import { environmentOf, overlay, withEnvironmentType } from '../context.ts'
import { within } from '../errors.ts'
import { type GoMap, toJson, withIntegers } from '../go/value.ts'
import { extractDetails } from '../patch-and-transform/connection.ts'
import { graphOf, type Hold } from '../patch-and-transform/dependencies.ts'
import { setMetadata } from '../patch-and-transform/metadata.ts'
import { type Inlined, inlinePatchSets } from '../patch-and-transform/patches.ts'
import { isReady } from '../patch-and-transform/readiness.ts'
import { validateDetail } from '../patch-and-transform/validate.ts'
import { Refusal } from '../refusal.ts'
import type { StandIn } from '../stand-in.ts'
import { readTemplates } from './input.ts'
import { readBack } from './read-back.ts'
import { applyPatches, isSameObject, mergeWithLive, startFrom } from './render.ts'

interface Applied {
  template: Inlined
  /** As the API server answers the write. */
  object: GoMap
}

/** Crossplane v1's own composer: it renders every resource, applies them, and only then patches the XR from them. */
export const resourcesMode: StandIn = (request, { report }) => {
  const response = responseTo(request)
  const warn = (message: string) => void response.results.push({ severity: Severity.WARNING, message })
  const input = readTemplates(request, (path) => warn(`spec.${formatFieldPath(path)} is not a field, and is ignored`))
  const before = request.observed.composite?.resource.toJSON() ?? {}
  const xr = withIntegers(before)
  const environment = withIntegers(withEnvironmentType(overlay(input.defaultData, environmentOf(request))))
  const early = applyPatches(input.environment?.patches ?? [], ({ from, to }) =>
    from === 'composite' ? [xr, environment] : to === 'composite' ? [environment, xr] : undefined,
  )
  if (early) throw new Error(`cannot patch the environment: ${early.message}`)

  const templates = inlinePatchSets(input)
  const applied: Applied[] = []
  const holds: Hold[] = []
  for (const template of templates) {
    const key = template.name
    const observed = request.observed.resources.get(key)?.resource
    const known = observed?.toJSON() ?? (getField(input.absent, [key]) as JsonObject | undefined)
    const previous = known && withIntegers(known)
    const object = startFrom(template, previous)
    const objects = { composite: xr, environment, composed: object }
    const failure = applyPatches(template.patches, ({ from, to }) =>
      to === 'composite' ? undefined : [objects[from], objects[to]],
    )
    // Under another name v1 makes a second object, and forgets the first.
    const live = observed && previous && isSameObject(previous, object) ? previous : undefined
    if (failure) {
      if (observed && !live) throw new Refusal(`a patch that renames "${key}" while another of its patches fails`)
      warn(`cannot render FromComposite patches for composed resource "${key}": ${failure.message}`)
      holds.push({ key, patch: failure.patch, object })
      // v1 leaves a live one alone, where leaving it out would delete it.
      if (observed) response.desired.resources.set(key, { resource: lastApplied(observed) })
      continue
    }
    if (live && !metadataOf(known ?? {}).namespace) setMetadata(object, 'namespace', undefined)
    setMetadata(object, 'generateName', `${metadataOf(before).labels?.['crossplane.io/composite']}-`)
    if (live) within(`cannot apply composed resource "${key}"`, () => mergeWithLive(object, live, template.patches))
    response.desired.resources.set(key, { resource: toJson(object) })
    applied.push({ template, object: readBack({ key, isNamed: input.areNamed, object, live, xr: before }) })
  }

  const { ready, details, error } = observe(applied, xr, request)
  for (const key of ready)
    response.desired.resources.set(key, { ...response.desired.resources.get(key), ready: Ready.TRUE })
  const { status, ...rest } = toJson(xr)
  // After an error, the XR keeps the readiness and the connection details that it had.
  const wasReady = conditionStatus(before, 'Ready') === 'True' ? Ready.TRUE : Ready.FALSE
  response.desired.composite = {
    resource: { status },
    connectionDetails: error ? request.observed.composite?.connectionDetails : details,
    ready: error ? wasReady : holds.length > 0 ? Ready.FALSE : Ready.UNSPECIFIED,
  }
  if (error) warn(error)
  if (error) report.unsynced = `cannot compose resources: ${error}`
  else if (holds.length > 0) report.unsynced = `Unsynced resources: ${holds.map(({ key }) => key).join(', ')}`
  if (holds.length > 0) report.skipped = holds.map(({ key }) => key)
  if (!error) report.composite = changedParts(rest, before)
  report.graph = graphOf(
    templates,
    holds.filter(({ key }) => !request.observed.resources.has(key)),
  )
  return response
}

/** Patches the XR from its resources, in place, up to the first error. */
function observe(applied: readonly Applied[], xr: GoMap, request: FunctionRequest) {
  const ready: string[] = []
  const details = new Map<string, Uint8Array>()
  let error: string | undefined
  for (const { template, object } of applied) {
    const key = template.name
    const failure = error
      ? undefined
      : applyPatches(template.patches, ({ to }) => (to === 'composite' ? [object, xr] : undefined))
    if (failure) error = `cannot render ToComposite patches for composed resource "${key}": ${failure.message}`
    try {
      for (const [index, each] of (template.connectionDetails ?? []).entries()) {
        validateDetail(each, ['connectionDetails', index])
      }
      const own = request.observed.resources.get(key)?.connectionDetails
      for (const [name, bytes] of extractDetails(object, own, template)) details.set(name, bytes)
      if (isReady(object, template)) ready.push(key)
    } catch (cause) {
      if (cause instanceof Refusal) throw cause
      error ??= `composed resource "${key}": ${(cause as Error).message}`
    }
  }
  return { ready, details, error }
}

function changedParts(after: JsonObject, before: JsonObject): JsonObject {
  const changed = ['metadata', 'spec'].filter((part) => !isDeepStrictEqual(after[part], before[part]))
  return Object.fromEntries(changed.map((part) => [part, after[part] ?? {}]))
}
