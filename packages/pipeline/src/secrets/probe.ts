import { countTracingSteps, isUsage, readGraph, secretPaths } from '@crossweave/graph'
import {
  decodeRequest,
  decodeResponse,
  encodeRequest,
  type FunctionRequest,
  type JsonObject,
  lazy,
  type Resource,
  Severity,
  type WritableRequest,
} from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject } from '@crossweave/resource'
import type { PipelineState } from '../host/run-pipeline.ts'
import type { RunFunction, Step } from '../host/steps.ts'
import { mapValues, objectAt } from '../json.ts'
import { leavesOf, PathSet } from './paths.ts'
import { scrambleBytes, scrambleSecrets } from './scramble.ts'
import { outputsOf } from './trace.ts'

/** The last request that each step got in one reconcile, in the order of the steps. */
export type Calls = ReadonlyMap<Step, Uint8Array>

/**
 * Finds what steps made of secrets without saying so, such as a hash in a template. Each such step is called again with
 * every secret changed, and whatever then comes out differently rests on one.
 *
 * `handed` are the observed fields that another XR filled with secrets, under `composite` or under `resources` and a
 * key. A script cannot know those as secrets, so with any of them scripts are called again too.
 *
 * Gives the paths that each of the `states` adds.
 */
export async function probeSecrets(
  run: RunFunction,
  calls: Calls,
  states: readonly PipelineState[],
  handed: readonly FieldPath[],
): Promise<FieldPath[][]> {
  const [observed, secret] = [PathSet.of(handed), new PathSet()]
  const found: FieldPath[][] = [[]]
  for (const [index, [step, bytes]] of [...calls].entries()) {
    const [before, after] = [states[index], states[index + 1]]
    if (!before || !after) break
    for (const path of secretPaths(readGraph(before.context))) secret.add(path)
    const isTraced = countTracingSteps(lazy(after.context)) > countTracingSteps(lazy(before.context))
    const paths = isTraced && handed.length === 0 ? [] : await probeStep()
    for (const path of paths) secret.add(path)
    found.push(paths)

    async function probeStep(): Promise<FieldPath[]> {
      const [previous, outputs] = [outputsOf(before as PipelineState), outputsOf(after as PipelineState)]
      const resources = Object.entries(objectAt(outputs, 'resources')).filter(
        ([, object]) => !isUsage(object as KubeObject),
      )
      const leaves = leavesOf({ ...outputs, resources: Object.fromEntries(resources) })
      const written = leaves.filter(([path, value]) => getField(previous, path) !== value)
      if (written.length === 0) return []
      const request = decodeRequest(bytes)
      const changed = scrambled(request, secret, observed)
      if (!changed) return []
      const other = await outputsFor(run, step, changed)
      const literals = JSON.stringify([step.input, changed.observed?.composite?.resource])
      return written.flatMap(([path, value]) => {
        const twin = getField(other, path)
        if (twin === value) return []
        if (twin !== undefined) return [path]
        // The step failed or took another turn. What stands in its input or in the XR is plain all the same.
        const isLiteral = (text: unknown) => literals.includes(JSON.stringify(String(text)).slice(1, -1))
        const madeKey = path.findIndex(
          (key, depth) =>
            depth > (path[0] === 'resources' ? 2 : 0) &&
            typeof key === 'string' &&
            getField(other, path.slice(0, depth + 1)) === undefined &&
            !isLiteral(key),
        )
        if (madeKey >= 0) return [path.slice(0, madeKey)]
        return isLiteral(value) ? [] : [path]
      })
    }
  }
  return found
}

/** The words of a step's fatal result that rest on a secret: with other secrets, it does not say them. */
export async function probeFailure(
  run: RunFunction,
  step: Step,
  call: { request: Uint8Array; response: Uint8Array },
  secret: PathSet,
  handed: readonly FieldPath[],
): Promise<string[]> {
  const wordsOf = (response: Uint8Array) =>
    decodeResponse(response).results.flatMap(({ severity, message }) =>
      severity === Severity.FATAL ? (message.match(/\S+/g) ?? []) : [],
    )
  const words = wordsOf(call.response)
  const changed = words.length > 0 && scrambled(decodeRequest(call.request), secret, PathSet.of(handed))
  if (!changed) return []
  const others = new Set(await run(step, encodeRequest(changed)).then(wordsOf, () => []))
  const literals = JSON.stringify(step.input ?? {})
  return words.filter((word) => !others.has(word) && !literals.includes(JSON.stringify(word).slice(1, -1)))
}

async function outputsFor(run: RunFunction, step: Step, request: WritableRequest): Promise<JsonObject> {
  try {
    const response = decodeResponse(await run(step, encodeRequest(request)))
    return response.results.some(({ severity }) => severity === Severity.FATAL) ? {} : outputsOf(response)
  } catch {
    // With no answer to compare with, more is masked.
    return {}
  }
}

/** The request with other secrets, or nothing if it has none. */
function scrambled(request: FunctionRequest, secret: PathSet, observed: PathSet): WritableRequest | undefined {
  let hasSecrets = false
  const json = (object: JsonObject, paths: PathSet) => {
    const changed = scrambleSecrets(object, paths) as JsonObject
    hasSecrets ||= JSON.stringify(changed) !== JSON.stringify(object)
    return changed
  }
  const details = (map: ReadonlyMap<string, Uint8Array>) => {
    hasSecrets ||= map.size > 0
    return mapValues(map, scrambleBytes)
  }
  const resource = (each: Resource, paths = new PathSet()) => ({
    resource: json(each.resource.toJSON(), paths),
    connectionDetails: details(each.connectionDetails),
    ready: each.ready,
  })
  const state = ({ composite, resources }: FunctionRequest['desired'], paths: PathSet, xrPaths: PathSet) => ({
    composite: composite && resource(composite, xrPaths),
    resources: mapValues(resources, (each, key) => resource(each, paths.below(['resources', key]))),
  })
  const items = (list: readonly Resource[]) => list.map((each) => resource(each))
  // Any function but a template may log in with its credentials, and a wrong password can lock an account.
  const isTemplate = request.input?.stringAt('kind') === 'GoTemplate'
  const changed = {
    tag: `${request.tag}-probe`,
    capabilities: request.capabilities,
    input: request.input,
    requiredSchemas: request.requiredSchemas,
    observed: state(request.observed, observed, observed.below(['composite'])),
    desired: state(request.desired, secret, secret),
    context: request.context && json(request.context.toJSON(), secret.below(['context'])),
    requiredResources: mapValues(request.requiredResources, items),
    extraResources: mapValues(request.extraResources, items),
    credentials: isTemplate ? mapValues(request.credentials, details) : request.credentials,
  }
  return hasSecrets ? changed : undefined
}
