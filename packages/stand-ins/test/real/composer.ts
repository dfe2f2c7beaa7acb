// Crossplane v1's PTComposer, which is no function. `crossplane-v1-composer` is a program around it and a client in
// memory. For each line of JSON, `{spec, xr, names, observed: {KEY: {resource, connection}}}`, it gives the Composition
// what an API server would, validates it, composes once, and prints a `Composed`. With a list of `objects` in place of
// `observed`, it keeps the XR's own references. `names` has the name to generate for each entry. A new object gets the
// uid and the time that `crossplane render` gives an XR, and generation 1.
// `crossplane-v1.17-composer` is the same for the last version with an `environment`, which it takes too.
import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { decodeRequest, decodeResponse, type JsonObject, lazy } from '@crossweave/proto'
import { generatedName, getField, metadataOf, setField } from '@crossweave/resource'
import { afterAll } from 'vitest'
import { copy, outcomeOf } from '../call.ts'
import { realProgram } from './function.ts'

interface Composed {
  /** The Composition is refused. */
  invalid?: string
  error?: string
  /** All that exists afterwards, but for the XR. */
  objects: JsonObject[]
  /** The body of each create or patch, by key, without a generated name. */
  applied: Record<string, JsonObject>
  xr: JsonObject
  ready: string[]
  unsynced: string[]
  connection: Record<string, string>
}

const HOST_KEYS = /^crossplane\.io\/(composite|claim-name|claim-namespace|composition-resource-name)$/

/** What v1 does for a request of the Resources-mode stand-in, in the form of `standInResult`. */
export function realComposer(): ((request: Uint8Array) => Promise<JsonObject>) | undefined {
  const [latest, older] = [startComposer(), startComposer('crossplane-v1.17-composer')]
  if (!latest || !older) return undefined
  return async (bytes) => {
    const { input, observed, context } = decodeRequest(bytes)
    const live = [...observed.resources].map(([key, { resource, connectionDetails }]) => {
      const connection = [...connectionDetails].map(([name, value]) => [name, Buffer.from(value).toString()])
      // The stand-in is given unnamed entries with names, so their objects need those too.
      const object = structuredClone(resource.toJSON())
      setField(object, ['metadata', 'annotations', 'crossplane.io/composition-resource-name'], key)
      return [key, { resource: object, connection: Object.fromEntries(connection) }]
    })
    const xr = observed.composite?.resource.toJSON() ?? {}
    const environment = context?.structAt('apiextensions.crossplane.io/environment')?.toJSON()
    const spec = input?.toJSON() ?? {}
    const names = namesFor(
      xr,
      (spec.resources as JsonObject[]).map(({ name }) => String(name)),
    )
    const line = { spec, xr, names, environment, observed: Object.fromEntries(live) }
    const composed = await (environment ? older : latest)(line)
    const failsLate = /^cannot (render ToComposite|extract|check whether)/.test(composed.error ?? '')
    if (composed.invalid || (composed.error && !failsLate)) return { fatal: true }
    return result(composed, failsLate)
  }
}

/** v1's names are random, so it is given ours. */
export function namesFor(xr: JsonObject, keys: readonly string[]): string[] {
  const { labels = {}, uid } = metadataOf(xr)
  return keys.map((key) => generatedName(`${labels['crossplane.io/composite']}-`, uid, key))
}

export function startComposer(name = 'crossplane-v1-composer'): ((line: object) => Promise<Composed>) | undefined {
  const program = realProgram(name)
  if (!program) return undefined
  const child = spawn(program, { stdio: ['pipe', 'pipe', 'inherit'] })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  afterAll(() => void child.kill())
  return async (line) => {
    child.stdin.write(`${JSON.stringify(line)}\n`)
    return JSON.parse((await lines.next()).value)
  }
}

export function standInResult(request: Uint8Array, response: Uint8Array): JsonObject {
  const { fatal, xr, resources, warnings } = outcomeOf(response)
  if (fatal !== undefined) return { fatal: true }
  const report = getField(lazy(decodeResponse(response).output).toJSON(), ['crossweave.fn.crossplane.io/stand-in'])
  const unsynced = warnings.flatMap((each) => /^cannot render FromComposite .*? resource "(.*?)"/.exec(each)?.[1] ?? [])
  const applied = Object.entries(resources).filter(([key]) => !unsynced.includes(key))
  const before = decodeRequest(request).observed.composite?.resource.toJSON()
  return result(
    {
      applied: Object.fromEntries(applied.map(([key, { resource }]) => [key, resource])),
      xr: { ...before, ...(getField(report, 'composite') as JsonObject), ...xr.resource },
      ready: applied.filter(([, { ready }]) => ready).map(([key]) => key),
      unsynced,
      connection: xr.connection,
    },
    String(getField(report, 'unsynced')).startsWith('cannot compose'),
  )
}

function result({ applied, xr, ready, unsynced, connection }: Composed, failsLate: boolean): JsonObject {
  const objects = Object.entries(applied).map(([key, object]) => [key, withoutHostMetadata(object)])
  const always = { applied: Object.fromEntries(objects), status: xr.status }
  if (failsLate) return copy({ ...always, failsLate })
  const { resourceRefs, ...spec } = (xr.spec ?? {}) as JsonObject
  return copy({ ...always, spec, metadata: xr.metadata, ready: ready.sort(), unsynced: unsynced.sort(), connection })
}

/** Our host adds these after the stand-in has run, as it does after any function. */
function withoutHostMetadata(object: JsonObject): JsonObject {
  const { ownerReferences, labels, annotations, ...metadata } = metadataOf(object)
  const own = (map: object | undefined) =>
    Object.fromEntries(Object.entries(map ?? {}).filter(([key]) => !HOST_KEYS.test(key)))
  return { ...object, metadata: { ...metadata, labels: own(labels), annotations: own(annotations) } } as JsonObject
}
