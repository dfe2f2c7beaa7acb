// One reconcile after another in Resources mode, here and in Crossplane v1's own composer.
import { diff, type Inputs, Simulation } from '@crossweave/pipeline'
import { parseManifests } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField, type KubeObject } from '@crossweave/resource'
import { runStandIn, type StandInName } from '@crossweave/stand-ins'
import { namesFor, startComposer } from '../../../stand-ins/test/real/composer.ts'

export const KEY = 'crossplane.io/composition-resource-name'
const TYPE = { apiVersion: 'example.org/v1', kind: 'XShop' }

export interface Cluster {
  xr: JsonObject
  objects: JsonObject[]
  failed?: boolean
}

export type Reconcile = (cluster: Cluster, resources: JsonObject[]) => Promise<Cluster>

export function emptyCluster(spec: JsonObject = {}): Cluster {
  const metadata = { name: 'shop', uid: 'shop-uid', labels: { 'crossplane.io/composite': 'shop' } }
  return { xr: { ...TYPE, metadata, spec: { ...spec, resourceRefs: [] } }, objects: [] }
}

export function withSpec({ xr, objects }: Cluster, spec: JsonObject): Cluster {
  return { xr: { ...xr, spec: { ...spec, resourceRefs: getField(xr, 'spec.resourceRefs') ?? [] } }, objects }
}

export function compositionOf(resources: JsonObject[], more: JsonObject = {}) {
  const spec = { compositeTypeRef: TYPE, resources, ...more }
  return manifest({ apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name: 'c' }, spec })
}

export function manifest(value: JsonObject) {
  return parseManifests(JSON.stringify(value), `${value.kind}.json`)[0]
}

export function inputsOf({ xr, objects }: Cluster, resources: JsonObject[]): Inputs {
  return {
    xr: manifest(xr),
    composition: compositionOf(resources),
    observed: objects.map(manifest),
    legacy: true,
    run: (step, request) => runStandIn(step.standIn as StandInName, request),
  }
}

export const diffOf = (cluster: Cluster, resources: JsonObject[]) => diff(inputsOf(cluster, resources))

/** It also shows what the XR no longer refers to. */
export class OpenSimulation extends Simulation {
  get cluster(): Cluster {
    const objects = this.tree.engine.world.store.objects().filter(({ kind }) => kind !== TYPE.kind)
    return { xr: this.composite, objects }
  }
}

export const ours: Reconcile = async (cluster, resources) => {
  const simulation = new OpenSimulation(inputsOf(cluster, resources))
  try {
    await simulation.advance()
    return simulation.cluster
  } catch (error) {
    if (!/cannot change the kind/.test(String(error))) throw error
    return { ...cluster, failed: true }
  }
}

/** Call it while tests are collected. */
export function real(): Reconcile | undefined {
  const compose = startComposer()
  if (!compose) return undefined
  return async (cluster, resources) => {
    const keys = resources.map(({ name }, index) => String(name ?? `resource-${index}`))
    const { xr, objects, error, invalid } = await compose({
      ...cluster,
      spec: { resources },
      names: namesFor(cluster.xr, keys),
    })
    if (invalid) throw new Error(invalid)
    if (error) return { ...cluster, failed: true }
    // An API server drops the nulls of a new object, which the composer's client keeps.
    return { xr, objects: JSON.parse(JSON.stringify(objects, (_, value) => value ?? undefined)) }
  }
}

/** What both must agree on. v1 also names, in its references, an object that it has not made yet. */
export function summary({ xr, objects, failed = false }: Cluster) {
  const all = objects as KubeObject[]
  const references = getField(xr, 'spec.resourceRefs') as JsonObject[]
  const exists = ({ kind, name }: JsonObject) => all.some((each) => each.kind === kind && each.metadata.name === name)
  return {
    failed,
    references: references.map((each) => (exists(each) ? `${each.kind} ${each.name}` : null)),
    seen: getField(xr, 'status.seen'),
    objects: Object.fromEntries(
      all.map(({ kind, metadata, spec }) => [`${kind} ${metadata.name}`, { key: metadata.annotations?.[KEY], spec }]),
    ),
  }
}
