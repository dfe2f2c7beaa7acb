import { fromBinary, fromJson, toBinary } from '@bufbuild/protobuf'
import { StructSchema } from '@bufbuild/protobuf/wkt'
import {
  RunFunctionRequestSchema,
  RunFunctionResponseSchema,
} from '../src/gen/apiextensions/fn/proto/v1/run_function_pb.ts'
import { LazyList, LazyStruct } from '../src/index.ts'

// What the generated model makes of some bytes, in the shape of ours, with Structs as JSON.

export const encodeStruct = (json) => toBinary(StructSchema, fromJson(StructSchema, json))
export const encodeResponseJson = (json) =>
  toBinary(RunFunctionResponseSchema, fromJson(RunFunctionResponseSchema, json))

export const readStruct = (bytes) => membersOf(fromBinary(StructSchema, bytes).fields)

export function readRequest(bytes) {
  const request = fromBinary(RunFunctionRequestSchema, bytes)
  const items = (resources) => resources.items.map(resourceOf)
  return {
    tag: request.meta?.tag ?? '',
    capabilities: request.meta?.capabilities ?? [],
    observed: stateOf(request.observed),
    desired: stateOf(request.desired),
    input: request.input,
    context: request.context,
    extraResources: mapValues(request.extraResources, items),
    requiredResources: mapValues(request.requiredResources, items),
    requiredSchemas: mapValues(request.requiredSchemas, (schema) => schema.openapiV3),
    credentials: mapValues(request.credentials, ({ source }) => source.value?.data ?? {}),
  }
}

export function readResponse(bytes) {
  const { meta, desired, context, output, results, conditions, requirements } = fromBinary(
    RunFunctionResponseSchema,
    bytes,
  )
  return {
    tag: meta?.tag ?? '',
    ttlSeconds: meta?.ttl && Number(meta.ttl.seconds) + meta.ttl.nanos / 1e9,
    desired: stateOf(desired),
    context,
    output,
    results: results.map(fieldsOf),
    conditions: conditions.map(fieldsOf),
    requirements: {
      resources: mapValues(requirements?.resources, selectorOf),
      extraResources: mapValues(requirements?.extraResources, selectorOf),
      schemas: mapValues(requirements?.schemas, fieldsOf),
    },
  }
}

/** One text for equal values of either model. Matchers would trip over keys such as `constructor`. */
export function canonical(value) {
  if (value instanceof LazyStruct || value instanceof LazyList) return canonical(value.toJSON())
  if (value instanceof Uint8Array) return Buffer.from(value).toString('hex')
  if (Array.isArray(value)) return `[${value.map(canonical)}]`
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : `${typeof value} ${value}`
  const entries = value instanceof Map ? [...value] : Object.entries(value)
  const members = entries.filter(([, member]) => member !== undefined)
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`).sort()}}`
}

function mapValues(record = {}, convert) {
  return new Map(Object.entries(record).map(([key, value]) => [key, convert(value)]))
}

function fieldsOf({ $typeName, $unknown, ...fields }) {
  return fields
}

function stateOf(state) {
  return {
    composite: state?.composite && resourceOf(state.composite),
    resources: mapValues(state?.resources, resourceOf),
  }
}

function resourceOf({ resource = {}, connectionDetails, ready }) {
  return { resource, connectionDetails, ready }
}

function selectorOf({ apiVersion, kind, namespace, match }) {
  const matchName = match.case === 'matchName' ? match.value : undefined
  return { apiVersion, kind, namespace, matchName, matchLabels: match.value?.labels }
}

function membersOf(fields) {
  return mapValues(fields, jsonOf)
}

function jsonOf({ kind }) {
  if (kind.case === 'structValue') return membersOf(kind.value.fields)
  if (kind.case === 'listValue') return kind.value.values.map(jsonOf)
  return kind.case === undefined || kind.case === 'nullValue' ? null : kind.value
}
