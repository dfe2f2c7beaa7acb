import type { ClusterReader } from '@crossweave/kubernetes'
import { keyOf } from '@crossweave/resource'
import { uses } from '../diff/all.ts'
import type { Manifest } from '../files/manifest.ts'
import type { Inputs } from '../host/scene.ts'
import { sortedByKey } from '../json.ts'
import { readDefinition, typeComposedBy } from '../live.ts'
import { composedResources, fromCluster } from './composed.ts'
import { Snapshot } from './snapshot.ts'
import { exemptionOf, nameOf } from './standing.ts'

export interface LiveXr {
  /** As `[namespace/]name`. */
  name: string
  xr: Manifest
  /** Why Crossplane does not reconcile it now. */
  idle?: string
  observed(): Promise<Manifest[]>
}

/** The XRs of a cluster that use a Composition, sorted, with their XRD and a view that reads each object once. */
export async function liveUsersOf(
  cluster: ClusterReader,
  composition: Manifest,
  given?: Manifest,
): Promise<{ xrs: LiveXr[] } & Pick<Inputs, 'xrd' | 'cluster'>> {
  const type = typeComposedBy(composition)
  const xrd = given ?? (await readDefinition(cluster, type))
  const snapshot = new Snapshot(cluster)
  const users = (await cluster.list(type)).filter((xr) => uses(xr, composition, xrd))
  const xrs = [...sortedByKey(users.map((xr) => [nameOf(keyOf(xr)), xr]))].map(([name, xr]) => {
    const exemption = exemptionOf(xr, composition.value)
    return {
      name,
      xr: fromCluster(xr),
      idle: exemption?.reason === 'pinned' ? undefined : exemption?.message,
      observed: async () => (await composedResources(snapshot, xr)).map(fromCluster),
    }
  })
  return { xrs, xrd, cluster: snapshot }
}
