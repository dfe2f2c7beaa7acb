import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import {
  Capability,
  decodeResponse,
  encodeRequest,
  type FunctionResponse,
  type JsonObject,
  type Requirements,
  type ResourceSelector,
  type SchemaSelector,
  Severity,
  type WritableRequest,
} from '@crossweave/proto'
import { connectionDetailsOf, ignoreNotFound, type Reader } from '@crossweave/resource'
import { PipelineError } from './pipeline-error.ts'
import type { RunFunction, Step } from './steps.ts'

/** What a pipeline needs from its surroundings. */
export interface Host {
  run: RunFunction
  reader: Reader
  /** An invalid name is let through, as `check` reports it itself. */
  lenient?: boolean
  schemaOf(selector: SchemaSelector): Promise<JsonObject | undefined>
  /** Whether it stands for a cluster that runs Crossplane v1. */
  isV1?(): Promise<boolean>
}

const MAX_CALLS = 6
const { CAPABILITIES, REQUIRED_RESOURCES, CREDENTIALS, CONDITIONS, REQUIRED_SCHEMAS } = Capability
const ALL_CAPABILITIES = [CAPABILITIES, REQUIRED_RESOURCES, CREDENTIALS, CONDITIONS, REQUIRED_SCHEMAS]

/** Calls a step until it fails or its requirements stop changing, as Crossplane does. */
export async function runStep(
  host: Host,
  step: Step,
  state: Pick<WritableRequest, 'observed' | 'desired' | 'context'>,
): Promise<FunctionResponse> {
  let asked: Requirements = { resources: new Map(), extraResources: new Map(), schemas: new Map() }
  let answers = await answer(host, step, asked)
  const base = { ...state, input: step.input, credentials: await credentialsFor(host, step) }
  const tag = createHash('sha256')
    .update(encodeRequest({ ...base, ...answers }))
    .digest('hex')
  let { context } = state
  // Crossplane v1 advertises nothing. A function that was told otherwise would compose kinds that v1 lacks.
  const capabilities = (await host.isV1?.()) ? [] : ALL_CAPABILITIES

  for (let call = 1; call <= MAX_CALLS; call++) {
    const request = encodeRequest({ ...base, ...answers, context, tag, capabilities })
    const response = decodeResponse(await host.run(step, request))
    const isFatal = response.results.some(({ severity }) => severity === Severity.FATAL)
    if (isFatal || isDeepStrictEqual(response.requirements, asked)) return response
    const next = await answer(host, step, response.requirements)
    // The step declared all that it asks for, so it has seen the answers already.
    if (call === 1 && isDeepStrictEqual(next, answers)) return response
    asked = response.requirements
    answers = next
    context = response.context
  }
  throw new PipelineError(`step "${step.name}" still asked for new requirements after ${MAX_CALLS} calls`, step)
}

async function answer(host: Host, step: Step, asked: Requirements) {
  const fetch = async (selector: ResourceSelector) =>
    (await select(host.reader, selector)).map((resource) => ({ resource }))
  return {
    requiredResources: await fetchEach([...step.resources, ...asked.resources], fetch),
    extraResources: await fetchEach([...asked.extraResources], fetch),
    requiredSchemas: await fetchEach([...step.schemas, ...asked.schemas], (selector) => host.schemaOf(selector)),
  }
}

async function select(reader: Reader, { matchName, ...query }: ResourceSelector): Promise<JsonObject[]> {
  if (matchName === undefined) return reader.list(query)
  const object = await ignoreNotFound(reader.get({ ...query, name: matchName }))
  return object ? [object] : []
}

function credentialsFor({ reader }: Host, step: Step) {
  return fetchEach([...step.credentials], async ({ name, namespace }) => {
    const secret = await ignoreNotFound(reader.get({ apiVersion: 'v1', kind: 'Secret', name, namespace }))
    if (secret) return connectionDetailsOf(secret)
    const wanted = `the Secret "${namespace ? `${namespace}/` : ''}${name}"`
    throw new PipelineError(`step "${step.name}" takes credentials from ${wanted}, which was not supplied`, step)
  })
}

/** Fetches all at once, and keeps the keys. */
async function fetchEach<T, U>(entries: [string, T][], fetch: (value: T) => Promise<U>): Promise<Map<string, U>> {
  return new Map(await Promise.all(entries.map(async ([key, value]) => [key, await fetch(value)] as const)))
}
