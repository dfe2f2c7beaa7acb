import { Capability, type Resource } from '@crossweave/proto'
import { Label, labelOf, marked, objectOf, operations, raw } from '@crossweave/tracking'
import { lazy } from '../lazy.ts'
import { carriedLabel } from './carry.ts'
import { type Accessors, directory, view } from './hosts.ts'
import type { Members } from './members.ts'
import { composedKeys, listingLabel } from './resources.ts'
import { hideSecretsIn } from './secrets.ts'

// The request and the response, in the shape of protobuf JSON. They are views of what the other members give, so that
// going through them tracks and protects all the same.

export function requestHost(members: Members): object {
  const { pass } = members
  const { request, t } = pass
  const json = (value: unknown) => t.realm.import(value)
  // This view has no label for each field, so all of it rests on whatever an earlier step was unsure of.
  const doubt = lazy(() => {
    const { carried = [], waits = [] } = pass.earlier
    const reads = [
      ...carried.flatMap((one) => one.reads),
      ...waits.map((wait) => ({ ...wait, unknown: true as const })),
    ]
    return carriedLabel(pass, reads).doubts().asControl()
  })
  const fromEarlier = (value: unknown) => {
    const secrets = (pass.earlier.carried ?? []).flatMap(({ reads }) =>
      reads.filter(({ secret, unknown }) => secret && !unknown),
    )
    return marked(hideSecretsIn(pass, json(value), 'an earlier step'), doubt().join(carriedLabel(pass, secrets)))
  }
  const constants = (getters: Record<string, () => unknown>) =>
    view(pass, Object.fromEntries(Object.entries(getters).map(([name, get]) => [name, { get }])))
  const byKey = (keys: Iterable<string>, get: (key: string) => unknown) =>
    objectOf(
      pass.t,
      [...keys].sort().map((key) => [key, get(key)]),
    )
  const answers = (channel: ReadonlyMap<string, unknown>) =>
    byKey(channel.keys(), (name) =>
      constants({
        items: () =>
          t.realm
            .list(pass.requirement(name).lookup.found ?? [])
            .map((host) => constants({ resource: () => host.contents() })),
      }),
    )
  const earlier = (resource: Resource | undefined) =>
    fromEarlier(resource && { resource: resource.resource.toJSON(), ready: READY[resource.ready] })
  const observed = (key: string) => {
    const { observed } = pass.resource(key)
    if (observed.resource === undefined) return observed.whole()
    pass.readBack.add(pass.resource(key))
    const details = () => (observed.resource?.connectionDetails.size ? observed.connection('text') : undefined)
    return constants({ resource: () => observed.whole(), connectionDetails: details })
  }
  return constants({
    meta: () =>
      json({
        tag: request.tag,
        capabilities: request.capabilities.map((capability) => `CAPABILITY_${Capability[capability]}`),
      }),
    input: () => json(request.input?.toJSON()),
    context: () => fromEarlier(request.context?.toJSON()),
    observed: () =>
      constants({
        composite: () =>
          constants({
            resource: () => members.xr.whole(),
            connectionDetails: () => operations.get(t, members.connection(), 'observed'),
          }),
        resources: () =>
          directory(pass, () => [...request.observed.resources.keys()].sort(), observed, {
            has: (key) => operations.not(t, operations.not(t, observed(key))),
            // A resource that is composed will be among them.
            shape: () =>
              [...pass.resources.values()]
                .filter(({ live, isComposed }) => isComposed && live === undefined)
                .reduce((all, resource) => all.join(resource.observed.root.label('partial')), Label.NONE),
          }),
      }),
    desired: () =>
      constants({
        composite: () => earlier(request.desired.composite),
        resources: () =>
          marked(
            byKey(request.desired.resources.keys(), (key) => earlier(request.desired.resources.get(key))),
            doubt(),
          ),
      }),
    requiredResources: () => answers(request.requiredResources),
    extraResources: () => answers(request.extraResources),
    requiredSchemas: () =>
      byKey(request.requiredSchemas.keys(), (name) => json({ openapiV3: request.requiredSchemas.get(name)?.toJSON() })),
    credentials: () =>
      byKey(request.credentials.keys(), (name) =>
        constants({
          credentialData: () => constants({ data: () => operations.get(t, members.credentials(), name) }),
        }),
      ),
  })
}

export function responseHost(members: Members): object {
  const { pass } = members
  const { t } = pass
  const alias = (object: unknown, key: string): Accessors[string] => ({
    get: () => operations.get(t, object, key),
    set: (value) => operations.set(t, object, key, value),
  })
  const nested = (members: Accessors) => ({ get: () => view(pass, members) })
  const ready = (object: unknown, stated: () => unknown): Accessors[string] => ({
    get: () => marked(READY[raw(stated()) === undefined ? 0 : raw(stated()) ? 1 : 2], labelOf(stated())),
    set: (value) =>
      operations.set(
        t,
        object,
        'ready',
        typeof value === 'string' ? [undefined, true, false][READY.indexOf(value)] : value,
      ),
  })
  const resource = (key: string) => {
    const composed = pass.resource(key)
    return view(pass, {
      resource: alias(composed.proxy, 'desired'),
      ready: ready(composed.proxy, () => composed.statedReady),
    })
  }
  const resources = () =>
    directory(pass, () => composedKeys(pass), resource, {
      keysDecide: true,
      shape: () => listingLabel(pass),
      set: (key, entry) => operations.set(t, members.resources(), key, operations.get(t, entry, 'resource')),
      delete: (key) => pass.resource(key).reset(),
    })
  const { composite } = pass
  const ttl: Accessors[string] = {
    get: () => `${raw(pass.member('ttl'))}s`,
    set: (value) => operations.set(t, composite, 'ttl', typeof value === 'string' ? Number.parseFloat(value) : value),
  }
  return view(pass, {
    meta: nested({ tag: { get: () => pass.request.tag }, ttl }),
    desired: nested({
      composite: nested({
        resource: alias(composite, 'desired'),
        connectionDetails: alias(composite, 'connection'),
        ready: ready(composite, () => pass.member('ready')),
      }),
      resources: { get: resources },
    }),
    context: alias(composite, 'context'),
    output: alias(composite, 'output'),
    results: alias(composite, 'results'),
    conditions: alias(composite, 'conditions'),
  })
}

const READY = ['READY_UNSPECIFIED', 'READY_TRUE', 'READY_FALSE']
