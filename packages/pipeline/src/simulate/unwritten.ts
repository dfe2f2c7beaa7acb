import { getField, type KubeObject } from '@crossweave/resource'
import { nameOf } from '../host/catalog.ts'
import { connectionSecretKey } from '../host/connection.ts'
import { saysReady } from '../host/readiness.ts'
import { objectAt, without } from '../json.ts'
import { isWithin } from './demands.ts'
import type { Tree } from './tree.ts'

/** A field that an XR reads of a nested XR, and will never get. */
export interface Unwritten {
  /** The path of the XR that reads, with a slash at its end. Empty for the XR that was asked. */
  within: string
  /** The key of the nested XR. */
  child: string
  /** A field path, or `connection.<key>` for a connection detail. */
  field: string
  /** The key of the resource that needs it, and the field there. With `to` alone, the reading XR's own field. */
  by?: string
  to?: string
  /** Why it does not come, as a clause. */
  cause: string
  /** The nested XR's Composition has the field's name in it, so it may write the field for another spec. */
  isNamed: boolean
}

const MAX_FIELDS = 8

export function unwrittenIn(tree: Tree): Unwritten[] {
  const { reads, world, providers } = tree.engine
  const { children } = tree
  return reads.flatMap(({ of, from: field, by, to }) => {
    const key = 'resource' in of ? world.keys.nameOf(of.resource) : undefined
    const child = key === undefined ? undefined : children.get(key)
    if (key === undefined || !child || providers.reports.has(key) || !saysReady(child.engine.xr)) return []
    const cause = whyUnwritten(child, field)
    if (!cause) return []
    const name = /^\w+\.?([^.[]*)/.exec(field)?.[1] ?? ''
    const isNamed = JSON.stringify(child.controller.inputs.composition.value).includes(name)
    return { within: '', child: key, field, by: by && world.keys.keyOf(by), to, cause, isNamed }
  })
}

export function describeUnwritten({ within, child, field, by, to, cause }: Unwritten): string {
  const reader = by === undefined ? `${within.slice(0, -1) || 'the XR'}${to ? `'s ${to}` : ''}` : within + by
  return `${reader} reads ${within}${child} ${field}, but ${cause}`
}

/** Why a nested XR lacks a field, unless it has it, or means to write it and is itself waiting. */
export function whyUnwritten({ engine, controller }: Tree, field: string): string | undefined {
  const { xr, scene, latest, reads, world } = engine
  const composition = `the Composition "${nameOf(controller.inputs.composition)}"`
  const isPending = reads.some(({ by, to }) => by === undefined && to && (isWithin(field, to) || isWithin(to, field)))
  if (isWithin(field, 'connection')) {
    const detail = field.slice('connection.'.length)
    const secret = connectionSecretKey(controller.claim ?? xr)
    const data = objectAt(secret && world.store.peek(secret), 'data')
    if (detail ? Object.hasOwn(data, detail) : Object.keys(data).length > 0) return undefined
    const given = [...(latest?.connectionDetails.keys() ?? [])]
    const isGiven = detail ? given.includes(detail) : given.length > 0
    if (!isGiven)
      return isPending
        ? undefined
        : `${composition} never writes that${instead(given.map((key) => `connection.${key}`))}`
    if (!scene.legacy) return `only a legacy XR publishes connection details: have ${composition} compose a Secret`
    if (!secret || !connectionSecretKey(xr))
      return 'that XR has no complete spec.writeConnectionSecretToRef to publish it in'
    return `its XRD's connectionSecretKeys lets only ${scene.connectionKeys.join(', ')} through`
  }
  if (!isWithin(field, 'status') || isWithin(field, 'status.conditions') || isPending || has(xr, field))
    return undefined
  const written = Object.keys(without(objectAt(xr, 'status'), 'conditions', 'claimConditionTypes'))
  return `${composition} never writes that${instead(written.map((name) => `status.${name}`))}`
}

function instead(fields: string[]): string {
  if (fields.length === 0) return ''
  const shown = fields.sort().slice(0, MAX_FIELDS)
  return ` (it writes ${shown.join(', ')}${fields.length > MAX_FIELDS ? ' and more' : ''})`
}

function has(xr: KubeObject, field: string): boolean {
  try {
    return getField(xr, field) !== undefined
  } catch {
    // Nothing can be said of a path that cannot be read.
    return true
  }
}
