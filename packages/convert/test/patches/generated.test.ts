// Generated patches run in their stand-in, which is held to the real code, and as the script that they become.

import { convertComposition } from '@crossweave/convert'
import { InputError, manifestOf } from '@crossweave/pipeline/files'
import { definitionsOf } from '@crossweave/pipeline/schemas'
import { decodeRequest, encodeResponse } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { isRefusal } from '@crossweave/stand-ins'
import { expect, test } from 'vitest'
import { runPass } from '../../../composite/dist/host.js'
import { type Call, call, copy, differences, type Outcome, standIn } from '../../../stand-ins/test/call.ts'
import {
  patchAndTransformCall,
  resourcesModeCall,
  v1EnvironmentCall,
} from '../../../stand-ins/test/generate/patches.ts'
import { Random } from '../../../stand-ins/test/generate/random.ts'

const SEEDS = Number(process.env.CROSSWEAVE_SEEDS ?? 250)
const ENVIRONMENT = 'apiextensions.crossplane.io/environment'
const FREE = { 'x-kubernetes-preserve-unknown-fields': true }
const STATUS = 'text number flag list items map any missing new other deep l'.split(' ')
const silent = { debug() {}, info() {}, warn() {}, error() {}, debugEnabled: false }

test.each([
  ['function-patch-and-transform', patchAndTransformCall],
  ['Resources mode', resourcesModeCall],
  ['Resources mode', v1EnvironmentCall],
] as const)('a script does what %s does (%#)', async (name, generate) => {
  const faults: string[] = []
  let compared = 0
  for (let seed = 1; seed <= SEEDS; seed++) {
    const random = new Random(seed)
    const given = prepared(copy(generate(random)), name === 'Resources mode')
    const source = scriptOf(given, name === 'Resources mode', random)
    if (source === undefined) continue
    const { request, old } = await steady(given, name)
    if (isBeyondScripts(request, old)) continue
    const run = async (bytes: Uint8Array) =>
      encodeResponse(await runPass(decodeRequest(bytes), { script: { source }, logger: silent }))
    const { requirements } = await call(run, { ...request, input: {} })
    const required = Object.fromEntries(Object.keys(requirements).map((key) => [key, []]))
    const next = await call(run, { ...request, input: {}, required })
    if (next.fatal?.includes('not supported')) continue
    const found = differences(effectOf(next, request, name), effectOf(old, request, name))
    if (found.length > 0) faults.push(`seed ${seed}: ${found.join('; ')} ${next.fatal ?? old.fatal ?? ''}\n${source}`)
    compared++
  }
  expect(faults.slice(0, 3).join('\n'), `${faults.length} of ${compared}`).toBe('')
  expect(compared).toBeGreaterThan(SEEDS / 4)
})

/** The XR starts with no status, and what is live is ready, so that a missing field is a fact. */
function prepared(given, isV1: boolean): Call {
  delete given.xr.status
  delete given.desiredXr?.connection
  const secret = given.input.writeConnectionSecretToRef
  if (secret) secret.patches = secret.patches.map(() => ({ fromFieldPath: 'metadata.uid', toFieldPath: 'name' }))
  if (given.xr.spec.crossplane) given.xr.metadata.namespace = 'team'
  given.xr.spec = withoutNulls(given.xr.spec)
  for (const part of Object.values<{ resource; connection }>(given.observed ?? {})) {
    part.resource.status.conditions = ['Up', 'Ready'].map((type) => ({ type, status: 'True' }))
    part.resource.spec.any ??= 'x'
    part.connection.other = 'x'
  }
  const patches = [given.input.environment, ...given.input.resources, ...(given.input.patchSets ?? [])].flatMap(
    (each) => each?.patches ?? [],
  )
  for (const patch of patches.filter(({ type }) => isV1 && type?.includes('ToComposite'))) {
    patch.toFieldPath = (patch.toFieldPath ?? patch.fromFieldPath)?.replace(/^spec/, 'status')
  }
  return given
}

/** With an XRD that fits the XR, and that requires some of its fields. A refusal gives nothing. */
function scriptOf({ input, xr, desired, desiredXr }, isV1: boolean, random: Random): string | undefined {
  const { crossplane, writeConnectionSecretToRef, ...own } = xr.spec
  const spec = schemaOf(own, random)
  const reference = { type: 'object', properties: { name: { type: 'string' } } }
  Object.assign(spec.properties, { any: FREE, missing: { type: 'string' }, writeConnectionSecretToRef: reference })
  const openAPIV3Schema = {
    type: 'object',
    properties: { spec, status: { type: 'object', properties: Object.fromEntries(STATUS.map((key) => [key, FREE])) } },
  }
  const xrd = {
    apiVersion: `apiextensions.crossplane.io/${crossplane ? 'v2' : 'v1'}`,
    kind: 'CompositeResourceDefinition',
    spec: { group: 'example.org', names: { kind: 'Thing' }, versions: [{ name: 'v1', schema: { openAPIV3Schema } }] },
  }
  const earlier =
    Object.keys(desired ?? {}).length > 0 || desiredXr
      ? [{ step: 'earlier', functionRef: { name: 'function-kcl' } }]
      : []
  const pipeline = [...earlier, { step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }]
  const composition = { kind: 'Composition', spec: isV1 ? input : { pipeline } }
  try {
    const { scripts } = convertComposition(
      manifestOf(composition, 'composition'),
      definitionsOf(manifestOf(xrd, 'xrd'))[0],
    )
    return [...scripts.values()].join('')
  } catch (error) {
    if (error instanceof InputError) return undefined
    throw error
  }
}

function schemaOf(value, random: Random) {
  if (Array.isArray(value))
    return { type: 'array', items: value.every((each) => typeof each === 'string') ? { type: 'string' } : FREE }
  if (typeof value !== 'object')
    return { type: Number.isSafeInteger(value) && random.chance(0.7) ? 'integer' : typeof value }
  const properties = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, schemaOf(each, random)]))
  return { type: 'object', properties, required: Object.keys(value).filter(() => random.chance(0.4)), ...FREE }
}

/** Resources mode reads a resource after it has applied it, and a script one reconcile later. */
async function steady(given: Call, name): Promise<{ request: Call; old: Outcome }> {
  const first = await call(standIn(name), given)
  if (name !== 'Resources mode') return { request: given, old: first }
  const request = copy(given) as Call
  for (const [key, part] of Object.entries(request.observed ?? {})) {
    const spec = first.resources[key]?.resource.spec
    if (spec)
      part.resource = {
        ...part.resource,
        spec: JSON.parse(JSON.stringify(spec), function (_key, value) {
          return value === null && !Array.isArray(this) ? undefined : value
        }),
      }
  }
  return { request, old: await call(standIn(name), request) }
}

/** The differences that docs/migrating.md lists. */
function isBeyondScripts({ input, observed = {}, desired }: Call, old: Outcome): boolean {
  const text = JSON.stringify(input)
  const readsUndescribed = /Environment|ToComposite|"environment"/.test(text)
  const hasFailed = old.fatal !== undefined || old.warnings.length > 0 || JSON.stringify(old).includes('%!')
  const keepsLive = old.warnings.some((warning) =>
    Object.keys(observed).some((key) => warning.includes(`resource "${key}"`)),
  )
  const isMisshapen =
    /not an (object|array)/.test(`${old.fatal} ${old.warnings}`) || (Boolean(desired) && /er\[2]|list\[4]/.test(text))
  return (
    isRefusal(old.fatal ?? '') || isMisshapen || (readsUndescribed && (hasFailed || text.includes('%s'))) || keepsLive
  )
}

function effectOf({ fatal, resources, xr, context }: Outcome, { observed = {}, input }: Call, name) {
  if (fatal !== undefined) return { fatal: true }
  // Until a resource exists, a script waits for what patches skip.
  const isAllLive = input.resources.every((each) => each.name in observed)
  const composed = Object.entries(resources).filter(([key]) => /^[abz]$/.test(key) && (isAllLive || !(key in observed)))
  const { apiVersion, kind, ...environment } = (context[ENVIRONMENT] ?? {}) as object
  const { metadata } = resources['t-connection-secret']?.resource ?? {}
  const applied = (key: string, spec) =>
    name === 'Resources mode' ? patched(observed[key]?.resource.spec, spec) : spec
  const isWaiting = !isAllLive && JSON.stringify(input).includes('ToEnvironment')
  return withoutNulls({
    resources: isWaiting
      ? {}
      : Object.fromEntries(
          composed.map(([key, { resource, ready }]) => [
            key,
            { spec: applied(key, resource.spec), ready: key in observed && Boolean(ready) },
          ]),
        ),
    ...(isAllLive && { status: xr.resource.status ?? {}, connection: xr.connection }),
    ...(isAllLive && name !== 'Resources mode' && { environment, secret: metadata?.name }),
  })
}

function patched(live, patch) {
  if (!isObject(live) || !isObject(patch)) return patch
  return {
    ...live,
    ...Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, patched(live[key], value)])),
  }
}

/** An API server drops or refuses them. */
function withoutNulls(value) {
  if (Array.isArray(value)) return value.filter((each) => each !== null).map(withoutNulls)
  if (typeof value !== 'object' || value === null) return value
  const fields = Object.entries(value).filter(([, each]) => each !== null && each !== undefined)
  return Object.fromEntries(fields.map(([key, each]) => [key, withoutNulls(each)]))
}
