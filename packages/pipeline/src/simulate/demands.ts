import type { Graph, Wait } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, parseFieldPath, setField } from '@crossweave/resource'
import { conditionsOf, type StatusCondition, withConditions } from '../host/conditions.ts'
import type { Scene } from '../host/scene.ts'
import type { Step } from '../host/steps.ts'
import { copyOf, identityOf } from '../host/store.ts'
import { objectAt } from '../json.ts'
import type { Providers } from '../providers/providers.ts'
import { type PatchRead, patchReadsOf } from './patch-reads.ts'
import type { World } from './world.ts'

/** The part of an engine that says what its providers must make up. */
interface Demanding {
  scene: Scene
  readers: readonly Step[] | undefined
  world: World
  providers: Providers
  demands: ReadonlyMap<string, Wait['usedAs']>
}

const USED_AS: Record<string, Wait['usedAs']> = {
  array: 'list',
  object: 'map',
  integer: 'number',
  number: 'number',
  boolean: 'boolean',
}

/** What scripts waited for and patches read, and what the XR's parent reads inside the fields that they copy to the XR. */
export function readsOf(graph: Graph, { scene, demands, readers = scene.steps }: Demanding): Wait[] {
  const typed = (read: PatchRead) => {
    const usedAs = read.copied && read.to ? USED_AS[typeAt(scene, read.to)] : undefined
    return usedAs ? { ...read, usedAs } : read
  }
  const reads: (Wait | PatchRead)[] = [...(graph.waits ?? []), ...readers.flatMap(patchReadsOf).map(typed)]
  if (demands.size === 0) return reads
  const inside = reads
    .filter(isCopiedToXr)
    .flatMap(({ of, from, to = '' }) =>
      [...demands]
        .filter(([field, usedAs]) => isWithin(field, to) && (field !== to || usedAs))
        .map(([field, usedAs]) => ({ of, from: from + field.slice(to.length), to: field, usedAs })),
    )
  return [...reads, ...inside]
}

/** What any XR of the run has asked for by name, said of this XR's own resources where it is about one of them. */
export function requestsTo(world: World): Wait[] {
  const { requests } = world.shared
  if (requests.size === 0) return []
  const keys = new Map([...world.live()].map(([key, object]) => [identityOf(keyOf(object)), key]))
  return [...requests.values()].map((wait) => {
    const resource = 'name' in wait.of ? keys.get(identityOf(wait.of)) : undefined
    return resource === undefined ? wait : { ...wait, of: { resource } }
  })
}

/** Where only one value will do, no other may be made up first, whoever else reads the field. */
export function withoutExpected(reads: readonly (Wait | PatchRead)[]): Wait[] {
  const idOf = ({ of, from }: Wait) => JSON.stringify([of, from])
  const fixed = new Set(reads.filter((read) => 'expected' in read && read.expected !== undefined).map(idOf))
  return reads.filter((read) => fixed.size === 0 || !fixed.has(idOf(read)))
}

/** Has each resource that is up report the very values that readiness checks and map transforms need. */
export async function supplyExpected({ scene, world, providers, readers = scene.steps }: Demanding): Promise<void> {
  for (const { of, from, expected } of readers.flatMap(patchReadsOf)) {
    const object = expected === undefined ? undefined : world.live().get(of.resource)
    const key = world.keys.nameOf(of.resource)
    if (!object || expected === undefined || providers.isSupplied(key)) continue
    if (providers.setbackOf(of.resource)) continue
    if (conditionsOf(object).some(({ type, status }) => type === 'Synced' && status === 'False')) continue
    const next = withMissing(object, from, expected, providers)
    if (!next) continue
    await world.store.update(next)
    if (providers.madeUp.some((each) => each.key === key && each.field === from)) continue
    providers.madeUp.push({ key, field: from, value: expected })
  }
}

/** Whether one field path is another, or lies inside it. */
export function isWithin(field: string, outer: string): boolean {
  return field.startsWith(outer) && /^($|[.[])/.test(field.slice(outer.length))
}

/** A script's wait does not say whether the value is copied or worked on, so a name that stays the same has to tell. */
function isCopiedToXr(read: Wait | PatchRead): boolean {
  const { by, from, to } = read
  if (by !== undefined || !to?.startsWith('status.')) return false
  return 'copied' in read || from.split('.').at(-1) === to.split('.').at(-1)
}

function typeAt({ schema }: Scene, field: string): string {
  try {
    const below = (at: typeof schema, step: string | number) =>
      objectAt(at, typeof step === 'number' ? ['items'] : ['properties', step])
    return String(parseFieldPath(field).reduce(below, schema).type)
  } catch {
    // The step itself reports a path that it cannot read.
    return ''
  }
}

function withMissing(
  object: KubeObject,
  field: string,
  value: JsonValue,
  providers: Providers,
): KubeObject | undefined {
  if (field === 'status.conditions') {
    const condition = value as StatusCondition
    return conditionsOf(object).some(({ type }) => type === condition.type)
      ? undefined
      : withConditions(object, [condition])
  }
  try {
    if (getField(object, field) !== undefined || !providers.allows(object, parseFieldPath(field), value))
      return undefined
    const copy = copyOf(object)
    setField(copy, field, value)
    return copy
  } catch {
    return undefined
  }
}
