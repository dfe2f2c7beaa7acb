import type { JsonObject } from '@crossweave/proto'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'

export const META = 'apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1'
export const NAME = 'gotemplating.fn.crossplane.io/composition-resource-name'
export const READY = 'gotemplating.fn.crossplane.io/ready'

const conditions = [
  { type: 'Ready', status: 'True', reason: 'Available', lastTransitionTime: '2024-02-29T23:30:00+02:00' },
  { type: 'Synced', status: 'False', reason: 'ReconcileError', message: 'no <quota>', observedGeneration: 3 },
]

export const XR = {
  apiVersion: 'example.org/v1',
  kind: 'Thing',
  metadata: { name: 'thing', labels: { team: 'a', 'example.org/tier': 'gold' } },
  spec: {
    name: 'My-App_v2',
    count: 3,
    big: 12_000_000,
    ratio: 0.25,
    zero: 0,
    on: true,
    off: false,
    blank: '',
    nothing: null,
    none: [],
    bare: {},
    zones: ['b', 'a', 'c', 'a'],
    mixed: [1, 2.5, 'x', null, true, [1], { k: 'v' }],
    tags: { b: '2', a: '1', a10: 'é', a9: null },
    deep: { one: { two: { three: 3 }, list: [{ id: 1 }, { id: 2 }], off: false } },
  },
}

/** A request in protobuf JSON that has something of everything. */
export const WORLD = {
  meta: { tag: 't', capabilities: ['CAPABILITY_CAPABILITIES', 'CAPABILITY_REQUIRED_RESOURCES'] },
  observed: {
    composite: { resource: XR },
    resources: {
      db: {
        resource: { apiVersion: 'sql.example.org/v1', kind: 'Db', status: { atProvider: { port: 5432 }, conditions } },
        connectionDetails: { password: 'aHVudGVyMg==' },
      },
      'a.b': { resource: { kind: 'Odd', status: { conditions: [{ type: 'Ready', status: true }] } } },
    },
  },
  desired: {},
  context: { 'apiextensions.crossplane.io/extra-resources': { old: { items: [{ resource: { kind: 'Old' } }] } } },
  credentials: { login: { credentialData: { data: { user: 'YWRtaW4=' } } } },
  requiredResources: { found: { items: [{ resource: { kind: 'Found', spec: { size: 2 } } }] }, none: {} },
}

export function inline(template: string, rest: object = {}) {
  return {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template },
    ...rest,
  }
}

/** A request whose template puts what `text` renders in the context, where no YAML is made of it. `$s` is the XR's spec. */
export function printing(text: string, rest: object = {}, definitions = ''): object {
  const definition = `{{define "main"}}{{$s := .observed.composite.resource.spec}}${text}{{end}}`
  const template = `${definitions}${definition}${META}\nkind: Context\ndata: {printed: "{{include "main" . | b64enc}}"}`
  return { ...WORLD, input: inline(template, rest) }
}

/** What a call comes to. The wording of a failure is our own, and Crossplane uses nothing else of such a response. */
export async function outcomeOf(run: (request: Uint8Array) => Promise<Uint8Array>, request: object) {
  const { output: _, results, ...response } = responseToJson(await run(requestFromJson(request)))
  const [failure] = (results ?? []) as { message: string }[]
  const printed = (response.context as { printed?: string } | undefined)?.printed
  // Our runner keeps a response that asks for something out of Crossplane's cache.
  if (response.requirements) {
    delete (response.meta as JsonObject).ttl
    const entries = Object.entries(response.context ?? {}).filter(([key]) => !key.startsWith('crossweave.'))
    response.context = Object.fromEntries(entries)
  }
  if (failure) return { failure: failure.message, answer: { fails: true } }
  return { answer: printed === undefined ? response : { printed: readable(Buffer.from(printed, 'base64')) } }
}

function readable(bytes: Buffer): string {
  return Buffer.from(bytes.toString()).equals(bytes) ? bytes.toString() : `base64 ${bytes.toString('base64')}`
}
