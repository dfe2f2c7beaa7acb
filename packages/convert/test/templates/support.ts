// Gives one request to a template and to its script. The template runs in the real function if that is at hand.
import { type Converted, convertComposition } from '@crossweave/convert'
import { parseManifests } from '@crossweave/pipeline/files'
import { definitionsOf } from '@crossweave/pipeline/schemas'
import { decodeRequest, decodeResponse, encodeResponse } from '@crossweave/proto'
import { stringify } from 'yaml'
import { runPass } from '../../../composite/dist/host.js'
import { type Call, call, type Outcome, standIn } from '../../../stand-ins/test/call.ts'
import { realFunction } from '../../../stand-ins/test/real/function.ts'

export const NAME = 'gotemplating.fn.crossplane.io/composition-resource-name'
export const READY = 'gotemplating.fn.crossplane.io/ready'
export const META = 'apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1'
export const SPEC = '{{- $spec := .observed.composite.resource.spec }}\n'
export const XR_HEAD = 'apiVersion: example.org/v1\nkind: Thing'

/** The start of a document that composes a resource. */
export const head = (key: string) =>
  `apiVersion: example.org/v1\nkind: Part\nmetadata:\n  annotations:\n    ${NAME}: ${key}`

const text = { type: 'string' }
const integer = { type: 'integer' }
const map = (values: object) => ({ type: 'object', additionalProperties: values })
const list = (items: object) => ({ type: 'array', items })
const object = (properties: object, required: string[] = []) => ({ type: 'object', properties, required })
const free = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }

const SCHEMA = object({
  spec: object(
    {
      name: text,
      note: text,
      size: { type: 'string', enum: ['small', 'large'] },
      count: { type: 'integer', minimum: 0 },
      offset: integer,
      ratio: { type: 'number' },
      on: { type: 'boolean' },
      zones: list(text),
      ports: list(integer),
      tags: map(text),
      net: object({ cidr: text, open: { type: 'boolean' } }),
      users: list(object({ id: text, role: text, keys: list(text) }, ['id'])),
      free,
    },
    ['name', 'size', 'count'],
  ),
  status: { ...free, properties: { id: text } },
})

const [XRD] = parseManifests(
  JSON.stringify({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'things.example.org' },
    spec: {
      group: 'example.org',
      names: { kind: 'Thing', plural: 'things' },
      versions: [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema: SCHEMA } }],
    },
  }),
  'xrd.json',
)
const [DEFINITION] = definitionsOf(XRD)

export const LEAST = { name: 'a', size: 'small', count: 0 }
export const FULL = {
  name: 'shop',
  note: 'hello world',
  size: 'large',
  count: 3,
  offset: -2,
  ratio: 0.25,
  on: true,
  zones: ['b', 'a', 'c'],
  ports: [80, 443],
  tags: { team: 'x', 10: 'ten', 9: 'nine', Env: 'prod' },
  net: { cidr: '10.0.0.0/16', open: true },
  users: [{ id: 'ann', role: 'admin', keys: ['k1', 'k2'] }, { id: 'bob' }],
  free: { a: { b: [1, 'two', null] }, n: 5, s: 'no' },
}
const EMPTY = {
  ...LEAST,
  note: '',
  offset: 0,
  ratio: 0,
  on: false,
  zones: [],
  ports: [],
  tags: {},
  net: {},
  users: [],
  free: {},
}
/** Text that YAML takes for something else. */
const RETYPED = {
  ...FULL,
  name: '007',
  note: '1.10',
  count: 1,
  offset: 12_000_000,
  ratio: 1e-7,
  zones: ['no', '0x1f', '~'],
  tags: { on: 'true', constructor: '' },
  net: { open: false },
  users: [{ id: '1e3', role: 'null', keys: [] }],
}
export const SPECS = [LEAST, FULL, EMPTY, RETYPED]

export interface Given extends Omit<Call, 'input' | 'xr'> {
  /** More of the step's input. */
  input?: object
  status?: object
  hasXrd?: boolean
}

const inputOf = (template: string, more?: object) => ({
  apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
  kind: 'GoTemplate',
  source: 'Inline',
  inline: { template },
  ...more,
})

/** The template's first line is this line of the file. */
export const FIRST_LINE = 19

export function convert(
  template: string,
  { input, hasXrd = true, desired, desiredXr }: Given = {},
): Converted & { script: string } {
  const earlier = desired || desiredXr ? [{ step: 'earlier', functionRef: { name: 'function-kcl' } }] : []
  const composition = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'things' },
    spec: {
      compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Thing' },
      pipeline: [
        ...earlier,
        { step: 'compose', functionRef: { name: 'function-go-templating' }, input: inputOf(template, input) },
      ],
    },
  }
  const [manifest] = parseManifests(stringify(composition, { lineWidth: 0, blockQuote: 'literal' }), 'composition.yaml')
  const converted = convertComposition(manifest, hasXrd ? DEFINITION : undefined)
  return { ...converted, script: [...converted.scripts.values()].join('') }
}

const original = realFunction('function-go-templating') ?? standIn('function-go-templating')
const silent = { debug() {}, info() {}, warn() {}, error() {}, debugEnabled: false }

function xrOf(spec: object, status?: object) {
  const metadata = { name: 't', uid: 'u', generation: 1, labels: { 'crossplane.io/composite': 't' } }
  return { apiVersion: 'example.org/v1', kind: 'Thing', metadata, spec, status }
}

export function runTemplate(template: string, spec: object, given: Given = {}): Promise<Outcome> {
  return call(original, { ...given, input: inputOf(template, given.input), xr: xrOf(spec, given.status) })
}

export function runScript(source: string, spec: object, given: Given = {}): Promise<Outcome> {
  const run = async (bytes: Uint8Array) => {
    const options = { script: { source }, logger: silent }
    const first = await runPass(decodeRequest(bytes), options)
    if (!given.required) return encodeResponse(first)
    // Crossplane answers a requirement in a second call, with the context of the first.
    const { context } = decodeResponse(encodeResponse(first))
    return encodeResponse(await runPass({ ...decodeRequest(bytes), context }, options))
  }
  return call(run, { ...given, input: {}, xr: xrOf(spec, given.status) })
}

/** What Crossplane acts on. A null or an empty map in metadata and status is the same as none. */
export function effectOf({ fatal, resources, xr, context, conditions, requirements }: Outcome) {
  if (fatal !== undefined) return 'fails'
  const own = Object.entries(resources).filter(([, { resource }]) => resource.kind !== 'Usage')
  return {
    resources: Object.fromEntries(
      own.map(([key, { resource, ready }]) => [key, { ...resource, metadata: pruned(resource.metadata), ready }]),
    ),
    status: pruned(xr.resource.status),
    connection: xr.connection,
    context: Object.fromEntries(Object.entries(context).filter(([key]) => !key.endsWith('/extra-resources'))),
    conditions: conditions
      .filter(({ type }) => type !== 'ResourcesComposed')
      .map((each) => ({ ...each, message: each.message || undefined, target: each.target === 2 })),
    requirements: Object.fromEntries(Object.entries(requirements).map(([key, each]) => [key, pruned(each)])),
  }
}

function pruned(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value ?? undefined
  const entries = Object.entries(value)
    .map(([key, each]) => [key, pruned(each)])
    .filter(([, each]) => each !== undefined)
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

/** A live resource that is ready. */
export function live(atProvider: object = {}, rest: object = {}) {
  const conditions = [
    { type: 'Ready', status: 'True', reason: 'Available', lastTransitionTime: '2024-01-01T00:00:00Z' },
  ]
  return {
    apiVersion: 'example.org/v1',
    kind: 'Part',
    metadata: { name: 'live' },
    status: { atProvider, conditions },
    ...rest,
  }
}
