import { type FunctionRequest, lazy, Ready, responseTo, Severity } from '@crossweave/proto'
import { getField, metadataOf } from '@crossweave/resource'
import { ENVIRONMENT_KEY, environmentOf, setContext, withEnvironmentType } from '../context.ts'
import { located } from '../errors.ts'
import { NotFound } from '../go/paved.ts'
import { type GoMap, toJson, withIntegers } from '../go/value.ts'
import type { StandIn } from '../stand-in.ts'
import { connectionSecret, extractDetails } from './connection.ts'
import { graphOf, type Hold } from './dependencies.ts'
import { readFunctionInput } from './function-input.ts'
import type { Patch } from './input.ts'
import { checkBase, takeIdentity } from './metadata.ts'
import { applyPatch, describePatch, type Inlined, inlinePatchSets, isRequired, sidesOf } from './patches.ts'
import { isReady } from './readiness.ts'

/** What patches read and write, but for the resource that they belong to. */
interface Objects {
  observed: GoMap
  desired: GoMap
  environment: GoMap
}

/** function-patch-and-transform. */
export const patchAndTransform: StandIn = (request, { report }) => {
  const input = readFunctionInput(request)
  const response = responseTo(request)
  const warn = (message: string) => void response.results.push({ severity: Severity.WARNING, message })
  const xr = request.observed.composite?.resource.toJSON() ?? {}
  const type = { apiVersion: xr.apiVersion ?? '', kind: xr.kind ?? '' }
  const objects: Objects = {
    observed: xr,
    desired: { ...request.desired.composite?.resource.toJSON(), ...type },
    environment: withEnvironmentType(environmentOf(request)),
  }
  patchEnvironment(input.environment?.patches ?? [], objects)

  const details = new Map(request.desired.composite?.connectionDetails)
  const templates = inlinePatchSets(input)
  const holds: Hold[] = []
  for (const template of templates) {
    const key = template.name
    const earlier = response.desired.resources.get(key)
    if (!template.base && !earlier) {
      throw new Error(`composed resource "${key}" has no base template, and no earlier step composed it`)
    }
    const object = template.base
      ? checkBase(withIntegers(template.base), key)
      : toJson(lazy(earlier?.resource).toJSON())
    const { live, found, ready } = observe(request, template, warn)
    if (live) takeIdentity(object, live)
    for (const [name, bytes] of found) details.set(name, bytes)
    const unmet = patchResource(template, { live, object }, objects, warn)
    if (unmet) holds.push({ key, patch: unmet, object })
    else
      response.desired.resources.set(key, { resource: toJson(object), ready: ready ? Ready.TRUE : Ready.UNSPECIFIED })
  }

  if (details.size > 0 && getField(xr, 'spec.crossplane') !== undefined) {
    const resource = connectionSecret(xr, details, input.writeConnectionSecretToRef ?? {})
    response.desired.resources.set(`${metadataOf(xr).name}-connection-secret`, { resource, ready: Ready.TRUE })
  }
  // What an earlier step said of the XR's readiness is lost, as with the real function.
  const ready = holds.length > 0 ? Ready.FALSE : Ready.UNSPECIFIED
  response.desired.composite = { resource: toJson(objects.desired), connectionDetails: details, ready }
  setContext(response, ENVIRONMENT_KEY, toJson(objects.environment))
  report.graph = graphOf(
    templates,
    holds.filter(({ key }) => !response.desired.resources.has(key)),
  )
  return response
}

function patchEnvironment(patches: Patch[], { observed, desired, environment }: Objects): void {
  for (const [index, patch] of patches.entries()) {
    const { from, to } = sidesOf(patch)
    const [source, target] =
      from === 'composite' || to === 'environment' ? [observed, environment] : [environment, desired]
    try {
      applyPatch(patch, source, target, 'function')
    } catch (error) {
      if (error instanceof NotFound && (patch.policy?.fromFieldPath ?? 'Optional') === 'Optional') continue
      throw located(`cannot apply the environment's ${describePatch(patch, index)}`, error)
    }
  }
}

function observe(request: FunctionRequest, template: Inlined, warn: (message: string) => void) {
  const observed = request.observed.resources.get(template.name)
  if (!observed) return { found: new Map<string, Uint8Array>(), ready: false }
  const live = observed.resource.toJSON()
  const found = extractDetails(live, observed.connectionDetails, template)
  try {
    return { live, found, ready: isReady(live, template) }
  } catch (error) {
    warn(`cannot check readiness of composed resource "${template.name}": ${(error as Error).message}`)
    return { live, found, ready: false }
  }
}

/** Gives the Required patch that keeps a new resource from being composed, if one does. */
function patchResource(
  { name, patches }: Inlined,
  { live, object }: { live: GoMap | undefined; object: GoMap },
  { observed, desired, environment }: Objects,
  warn: (message: string) => void,
): Patch | undefined {
  for (const [index, patch] of patches.entries()) {
    const { from, to } = sidesOf(patch)
    const source = { composite: observed, environment, composed: live }[from]
    try {
      if (source) applyPatch(patch, source, { composite: desired, environment, composed: object }[to], 'function')
    } catch (error) {
      const failure = `cannot render composed resource "${name}" ${describePatch(patch, index)}`
      if (!(error instanceof NotFound)) throw located(failure, error)
      if (!isRequired(patch)) continue
      const policy = "'policy.fromFieldPath: Required'"
      if (!live) {
        const because = `because ${describePatch(patch, index)} has ${policy}`
        warn(`not adding new composed resource "${name}" to desired state ${because}: ${error.message}`)
        return patch
      }
      warn(`${failure}: ignoring ${policy} because 'to' resource already exists: ${error.message}`)
    }
  }
  return undefined
}
