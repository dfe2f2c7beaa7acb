import { isDeepStrictEqual } from 'node:util'
import { conditionOf, isTrue } from './cluster.ts'
import { isUsage, type Journal } from './journal.ts'

/** Crossplane v2 says this of any new revision of a Composition, until it has checked it. */
const UNCHECKED = /pipeline status unknown/

/** Notes the present state of an XR, its claim, and all that they control, to tell later what has happened since. */
export function markOf(journals: Journal[]) {
  const since = Math.max(...journals.map((each) => each.now()))
  const states = journals.flatMap((each) => [...each.objects(), each.xrStates().at(-1)])
  const before = new Map(states.map((each) => [each.metadata.uid, each]))
  const roots = new Set(journals.map((each) => each.xrStates()[0].metadata.uid))
  const valuesOf = ({ metadata, spec, data, status: { conditions, connectionDetails, ...status } = {} }) =>
    roots.has(metadata.uid) ? { status } : { spec, data, name: metadata.annotations?.['crossplane.io/external-name'] }

  const describeChange = ({ type, object }) => {
    const old = before.get(object.metadata.uid)
    if (!old) return ['is created']
    if (type === 'DELETED' || object.metadata.deletionTimestamp) return ['is deleted']
    return differingPaths(valuesOf(old), valuesOf(object))
  }
  return {
    /** Whatever differed at any moment, Usages aside. */
    changes: () => [
      ...new Set(
        journals
          .flatMap((each) => each.changes(since))
          .filter(({ object }) => !isUsage(object))
          .flatMap((change) => describeChange(change).map((what) => `${change.object.kind} ${what}`)),
      ),
    ],
    /** Why the XR or the claim was at any moment not Ready, or not Synced. */
    troubles: () =>
      journals
        .flatMap((each) => each.xrStates(since))
        .flatMap((state) =>
          ['Ready', 'Synced']
            .filter((type) => !isTrue(state, type))
            .map((type) => `${state.kind} is not ${type}: ${conditionOf(state, type)?.message}`),
        )
        .filter((trouble) => !UNCHECKED.test(trouble)),
  }
}

function differingPaths(a, b, path: string[] = []): string[] {
  if (isDeepStrictEqual(a, b)) return []
  if (![a, b].every((each) => each?.constructor === Object)) return [path.join('.')]
  return Object.keys({ ...a, ...b }).flatMap((key) => differingPaths(a[key], b[key], [...path, key]))
}
