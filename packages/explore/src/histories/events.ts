import type { JsonObject } from '@crossweave/proto'
import type { ObjectKey } from '@crossweave/resource'

/** Stands for every resource that an event can happen to. */
export const EVERY = '*'

/**
 * One thing that happens. `resource` is a key, or a path such as `network/vpc`. After each event but those before
 * `create`, Crossplane reconciles until nothing changes. What an event does to a resource lasts until `recover`.
 */
export type Event =
  /** The XR is applied. */
  | { type: 'create' }
  /** From now on each new resource takes a round for each stage of coming up. */
  | { type: 'slow' }
  /** A resource that is not up yet gets no further than this. `lacking` is a field that it has not reported. */
  | { type: 'stall'; resource: string; at: 'silent' | 'creating' | 'unready' | 'hollow'; lacking?: string }
  /** Its provider cannot create it or, if it is up, update it. */
  | { type: 'fail'; resource: string }
  /** It was Ready, and is not. */
  | { type: 'flap'; resource: string }
  | { type: 'lose-status'; resource: string }
  /** Its connection Secret is deleted. */
  | { type: 'lose-connection'; resource: string }
  /** Somebody deletes it. Crossplane creates it again, and its provider has yet to notice. */
  | { type: 'delete'; resource: string }
  /** The XR and all its resources lose their status at once. */
  | { type: 'restore' }
  /** A required object does not exist, or `only` has no status. */
  | { type: 'withhold'; object: ObjectKey; only?: 'status' }
  | { type: 'edit'; spec: JsonObject }
  /** A second passes. */
  | { type: 'wait' }
  /** One resource is well again, or else everything is. */
  | { type: 'recover'; resource?: string }

export interface History {
  /** An XR or a claim. */
  xr: JsonObject
  /** With no `create` among them, that comes first. At the end, everything recovers. */
  events: Event[]
}

/** The event as a clause of a story. */
export function describeEvent(event: Event): string {
  const who = 'resource' in event && event.resource !== EVERY ? event.resource : 'every resource'
  switch (event.type) {
    case 'create':
      return 'the XR is created'
    case 'slow':
      return 'resources take a while to come up'
    case 'stall':
      if (event.at === 'silent') return `${who} is slow to report any status`
      if (event.at === 'hollow') return `${who} is Ready before its Kubernetes object has a status`
      if (event.at === 'creating') return `${who} stays Creating, with no fields yet`
      return `${who} is not Ready yet, and has reported all${event.lacking ? ` but ${event.lacking}` : ' its fields'}`
    case 'fail':
      return `the provider of ${who} reports an error`
    case 'flap':
      return `${who} turns unready`
    case 'lose-status':
      return `${who} loses its status`
    case 'lose-connection':
      return `the connection Secret of ${who} is deleted`
    case 'delete':
      return `somebody deletes ${who}`
    case 'restore':
      return 'the XR and its resources are restored from a backup, with no status'
    case 'withhold':
      return `the ${event.object.kind} "${event.object.name}" ${event.only ? 'has no status' : 'is missing'}`
    case 'edit':
      return 'the XR is edited'
    case 'wait':
      return 'a second passes'
    case 'recover':
      return event.resource ? `${who} recovers` : 'everything recovers'
  }
}
