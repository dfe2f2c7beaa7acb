import type { SimulatedXr } from '@crossweave/pipeline'

/** What `simulate --json` prints of an XR. `isDone` is of the whole run, which is deleted only if it is. */
export function simulationJson(xr: SimulatedXr, isDone: boolean, ready = isDone): object {
  const { withheld, creation, protected: guarded, changes, connectionSecret: secret, overall } = xr
  const children = Object.entries(xr.children).map(([key, child]) => [key, simulationJson(child, isDone, child.ready)])
  return {
    ready,
    ...withheld,
    // Only the names of its keys, as the values may be a real cluster's.
    ...(secret && {
      connectionSecret: { name: secret.name, namespace: secret.namespace, keys: Object.keys(secret.data).sort() },
    }),
    creation,
    deletion: isDone ? xr.planDeletion().waves : [],
    protected: guarded,
    changes,
    standIns: xr.standIns,
    madeUp: xr.madeUp,
    unchecked: xr.unchecked,
    children: Object.fromEntries(children),
    ...(children.length > 0 && {
      overall: { creation: overall.creation, deletion: isDone ? overall.deletion.waves : [] },
    }),
  }
}
