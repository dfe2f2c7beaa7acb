// Calls and their outcomes as plain data, so that a stand-in and the real function can be given the same and compared.
import { isDeepStrictEqual } from 'node:util'
import { decodeResponse, encodeRequest, type JsonObject, lazy, Ready, Severity } from '@crossweave/proto'
import { runStandIn, type StandInName } from '@crossweave/stand-ins'

export interface Part {
  resource?: object
  connection?: Record<string, string>
  ready?: boolean
}

export interface Call {
  input?: object
  xr?: object
  observed?: Record<string, Part>
  desiredXr?: Part
  desired?: Record<string, Part>
  context?: object
  required?: Record<string, object[]>
}

export type Run = (request: Uint8Array) => Promise<Uint8Array>

export const XR = { apiVersion: 'example.org/v1', kind: 'Thing', metadata: { name: 't' } }

export const standIn =
  (name: StandInName): Run =>
  (request) =>
    runStandIn(name, request)

export function requestOf({ input, xr = XR, observed, desiredXr, desired, context, required = {} }: Call): Uint8Array {
  const all = (parts: Record<string, Part> = {}) =>
    new Map(Object.entries(parts).map(([key, part]) => [key, write(part)]))
  return encodeRequest({
    input: input && copy(input),
    context: context && copy(context),
    observed: { composite: write({ resource: xr }), resources: all(observed) },
    desired: { composite: desiredXr && write(desiredXr), resources: all(desired) },
    requiredResources: new Map(
      Object.entries(required).map(([name, found]) => [name, found.map((resource) => write({ resource }))]),
    ),
  })
}

/** All that Crossplane acts on. After a fatal result that is nothing, and the wording of a failure is our own. */
export function outcomeOf(bytes: Uint8Array) {
  const { desired, context, results, conditions, requirements } = decodeResponse(bytes)
  const fatal = results.find(({ severity }) => severity === Severity.FATAL)?.message
  const read = ({ resource, connectionDetails, ready }: NonNullable<typeof desired.composite> = {}) => ({
    resource: lazy(resource).toJSON(),
    connection: Object.fromEntries(
      [...(connectionDetails ?? [])].map(([key, value]) => [key, Buffer.from(value).toString()]),
    ),
    ready: ready ? ready === Ready.TRUE : undefined,
  })
  return {
    fatal,
    warnings: results.filter(({ severity }) => severity === Severity.WARNING).map(({ message }) => message),
    notes: results.filter(({ severity }) => severity === Severity.NORMAL).map(({ message }) => message),
    xr: read(desired.composite),
    resources: Object.fromEntries([...desired.resources].map(([key, each]) => [key, read(each)])),
    // Before Crossplane v2.2, our runner leaves a note of its own there.
    context: Object.fromEntries(
      Object.entries(lazy(context).toJSON()).filter(([key]) => !key.startsWith('crossweave.')),
    ),
    conditions,
    requirements: Object.fromEntries([...requirements.resources, ...requirements.extraResources]),
  }
}

export type Outcome = ReturnType<typeof outcomeOf>

export async function call(run: Run, given: Call): Promise<Outcome> {
  return outcomeOf(await run(requestOf(given)))
}

export function comparable({ fatal, warnings, ...rest }: Outcome): JsonObject {
  return fatal === undefined ? copy({ ...rest, warnings: warnings.length }) : { fatal: true }
}

/** Each place where two outcomes differ, in words. */
export function differences(ours: unknown, real: unknown, path = ''): string[] {
  const [a, b] = [ours, real] as Record<string, unknown>[]
  if (a?.constructor !== Object || b?.constructor !== Object) {
    return isDeepStrictEqual(a, b) ? [] : [`${path}: ${JSON.stringify(a)}, but really ${JSON.stringify(b)}`]
  }
  if (a.fatal !== b.fatal) return [a.fatal ? 'only the stand-in fails' : 'only the real one fails']
  return Object.keys({ ...a, ...b }).flatMap((key) => differences(a[key], b[key], `${path}.${key}`))
}

export function copy(value: object): JsonObject {
  return JSON.parse(JSON.stringify(value))
}

function write({ resource = {}, connection = {}, ready }: Part) {
  return {
    resource: copy(resource),
    connectionDetails: new Map(Object.entries(connection).map(([key, text]) => [key, Buffer.from(text)])),
    ready: ready === undefined ? Ready.UNSPECIFIED : ready ? Ready.TRUE : Ready.FALSE,
  }
}
