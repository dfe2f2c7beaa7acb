import { isUsage } from '@crossweave/graph'
import { formatFieldPath, type KubeObject } from '@crossweave/resource'
import { fieldChanges } from '../changes.ts'
import { authored } from '../host/naming.ts'
import type { Observed } from '../host/reconcile.ts'
import { asStored } from '../host/store.ts'
import { without } from '../json.ts'
import { isBookkeeping, Keys } from '../keys.ts'
import type { Engine } from './engine.ts'

/** Something that Crossplane would do to `resource` while `wiped` has no status. */
export interface Loss {
  /** A key, or `*` for the XR and all its resources at once. */
  wiped: string
  resource: string
  effect: 'deleted' | 'changed' | 'replaced'
  /** The paths that would change. */
  fields?: string[]
}

type Effect = Omit<Loss, 'wiped'>

export async function checkStatusLoss(engine: Engine): Promise<Loss[]> {
  const baseline = (await engine.compose()).desired
  const observed = await engine.observe()
  if (observed.size === 0) throw new Error('no resource exists yet, so there is no status to wipe: run to Ready first')
  const { keys } = engine.world

  async function effectsOf(state: ReadonlyMap<string, Observed>, xr?: KubeObject): Promise<Effect[]> {
    const { desired, fatal } = await engine.reconcile(state, xr)
    // Crossplane applies and deletes nothing after a fatal result.
    if (fatal) return []
    const effects = [...baseline].flatMap(([under, before]): Effect[] => {
      const [resource, after] = [keys.nameOf(under), desired.get(under)]
      if (!observed.has(under)) return []
      if (!after) return [{ resource, effect: 'deleted' }]
      if (after.metadata.name !== before.metadata.name) return [{ resource, effect: 'replaced' }]
      const changes = fieldChanges(authored(asStored(before)), authored(asStored(after)))
      const fields = changes.filter((change) => !isBookkeeping(change)).map(({ path }) => formatFieldPath(path))
      return fields.length > 0 ? [{ resource, effect: 'changed', fields }] : []
    })
    const fresh = new Keys([...desired].filter(([under]) => !baseline.has(under)))
    for (const [resource, [first]] of fresh.groups()) if (first?.pending) effects.push({ resource, effect: 'replaced' })
    return effects
  }

  const losses: Loss[] = []
  for (const [under, source] of observed) {
    if (isUsage(source.resource)) continue
    const effects = await effectsOf(new Map(observed).set(under, blank(source)))
    losses.push(...effects.map((effect) => ({ wiped: keys.nameOf(under), ...effect })))
  }

  const restored = new Map([...observed].map(([under, source]) => [under, blank(source)]))
  const isKnown = ({ resource, effect, fields = [] }: Effect) => {
    const alike = losses.filter((loss) => loss.resource === resource && loss.effect === effect)
    return alike.length > 0 && fields.every((field) => alike.some((loss) => loss.fields?.includes(field)))
  }
  const together = await effectsOf(restored, without(engine.xr, 'status') as KubeObject)
  return [...losses, ...together.filter((effect) => !isKnown(effect)).map((effect) => ({ wiped: '*', ...effect }))]
}

function blank({ resource }: Observed): Observed {
  return { resource: without(resource, 'status') as KubeObject, connectionDetails: new Map() }
}
