// A resource that reads another one must come after it in the script.
import { type Context, type Entry, overlap, type Patch } from './model.ts'
import { readXr } from './sources.ts'

export interface Order {
  entries: Entry[]
  hasDependencies: boolean
  /** The resources that a patch's value comes from, by way of the XR's status. */
  sourcesOf(patch: Patch): Entry[]
  /** Whether a direct read could wait without end, so that the patch must go on reading the XR. */
  staysRelayed(entry: Entry, patch: Patch): boolean
  /** Whether an optional patch reads from a resource that may never be composed, so that nothing may wait for it. */
  mayGoWithout(patch: Patch): boolean
}

export function orderOf(entries: readonly Entry[], context: Context): Order {
  const patchesOf = (entry: Entry) => entry.patches.map(({ patch }) => patch)
  const writes = entries.flatMap((entry) =>
    patchesOf(entry).flatMap(({ to, target }) => (to === 'composite' ? [{ entry, target }] : [])),
  )
  const sourcesOf = ({ from, sources }: Patch) =>
    writes
      .filter(
        ({ target }) => from === 'composite' && sources.some((path) => path[0] === 'status' && overlap(path, target)),
      )
      .map(({ entry }) => entry)

  const earlier = new Map(entries.map((entry) => [entry, new Set<Entry>()]))
  const closureOf = (start: Entry[]) => {
    const all = new Set(start)
    for (const entry of all) for (const each of earlier.get(entry) ?? []) all.add(each)
    return all
  }
  // What one resource writes to the environment, only those after it can read.
  if (entries.some((entry) => patchesOf(entry).some(({ to }) => to === 'environment'))) {
    const users = entries.filter((entry) =>
      patchesOf(entry).some(({ from, to }) => from === 'environment' || to === 'environment'),
    )
    for (const [index, entry] of users.slice(1).entries()) earlier.get(entry)?.add(users[index] as Entry)
  }
  // A Required patch of a field that may be left out is how patches turn a resource off.
  const mayBeOff = (entry: Entry, seen = new Set<Entry>()): boolean =>
    !seen.has(entry) &&
    patchesOf(entry).some(
      (patch) =>
        patch.isRequired &&
        patch.to === 'composed' &&
        (mayLackInput(patch, context) || sourcesOf(patch).some((source) => mayBeOff(source, seen.add(entry)))),
    )
  const mayGoWithout = (patch: Patch) => !patch.isRequired && sourcesOf(patch).some((source) => mayBeOff(source))
  const relayed = new Map(entries.map((entry) => [entry, new Set<Patch>()]))
  // Those that were waited for already go first.
  for (const isRequired of [true, false]) {
    for (const entry of entries) {
      for (const patch of patchesOf(entry).filter((each) => each.isRequired === isRequired)) {
        const sources = sourcesOf(patch)
        if (mayGoWithout(patch) || closureOf(sources).has(entry)) relayed.get(entry)?.add(patch)
        else for (const source of sources) earlier.get(entry)?.add(source)
      }
    }
  }

  const sorted = new Set<Entry>()
  const place = (entry: Entry): void => {
    if (sorted.has(entry)) return
    for (const each of entries) if (earlier.get(entry)?.has(each)) place(each)
    sorted.add(entry)
  }
  entries.forEach(place)
  return {
    entries: [...sorted],
    hasDependencies: [...earlier.values()].some(({ size }) => size > 0),
    sourcesOf,
    mayGoWithout,
    staysRelayed: (entry, patch) => relayed.get(entry)?.has(patch) ?? false,
  }
}

function mayLackInput({ from, sources }: Patch, context: Context): boolean {
  if (from === 'environment') return true
  return sources.some((keys) => keys[0] !== 'status' && readXr(keys, context)?.needs.length !== 0)
}
