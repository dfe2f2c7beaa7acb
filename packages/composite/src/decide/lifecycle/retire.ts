import { formatIdentity, type Instance, identify, isGone, parseIdentity, readMarks, release } from '@crossweave/graph'
import { Ready } from '@crossweave/proto'
import { isReady, summarize } from '@crossweave/resource'
import { reachable } from '../needs.ts'
import { SPARE_OBJECT } from '../rules.ts'
import { areTwins } from './collisions.ts'
import { type Dependent, Dependents } from './dependents.ts'
import type { Placing } from './placing.ts'

/** Keeps the annotation well inside Kubernetes' limit. */
const MAX_AWAITED = 500

/** Keeps each object that a replacement has left over, for as long as anything may need it. Call it once the rest is placed. */
export function retireSpares(placing: Placing): void {
  const { draft, response, outcome } = placing.deciding
  const dependents = new Dependents(placing)
  const spares = new Map<string, { spare: Instance; current: Instance; needing: Dependent[] }>()
  for (const [key, [current, ...others]] of placing.view.instances()) {
    if (current === undefined || !response.desired.resources.has(key)) continue
    for (const spare of others.filter(({ under }) => !placing.resources.has(under) || placing.view.aside.has(under))) {
      if (spare.pending && placing.view.aside.has(spare.under)) continue
      // Nothing was ever told to use one that is pending.
      const needing = [...(spare.pending ? [] : dependents.notMovedTo(current)), ...dependents.naming(spare, current)]
      spares.set(spare.under, { spare, current, needing })
    }
  }

  for (const { spare, current, needing: all } of spares.values()) {
    const waitsFor = (under: string) =>
      reachable(under, (next) => spares.get(next)?.needing.map(({ instance }) => instance.under) ?? [])
    // Spares that use one another go together.
    const needing = all.filter(({ instance }) => !waitsFor(instance.under).has(spare.under))
    const leaving = stillLeaving(placing, spare)
    const verdict = outcome.verdicts.of(SPARE_OBJECT, {
      key: spare.key,
      removesNothing: draft.removesNothing,
      isProtected: isProtected(placing, spare),
      isTwin: areTwins(spare, current),
      isFallback:
        !spare.pending && response.desired.resources.get(spare.key)?.ready !== Ready.TRUE && !isReady(current.object),
      isNeeded: needing.length + leaving.length > 0,
    })
    if (verdict === 'remove') continue
    const awaits = [...new Set([...leaving, ...needing.map(({ instance }) => nameOf(instance))])]
      .sort()
      .slice(0, MAX_AWAITED)
    placing.keep(spare, 'retired', { awaits })
    const why = {
      protected: `as it is protected. To delete it, ${release(spare.key)}`,
      draft: 'while a value is unknown',
      twin: 'as it manages the same external resource as the one in service. Have it orphan that resource, and delete it by hand',
      fallback: 'until the new one is ready',
      needed: `as ${summarize([...new Set(needing.map(({ instance, because }) => `${instance.key} ${because}`))].sort()) || 'what used it is still being deleted'}`,
    }[verdict]
    const name = spare.object.stringAt('metadata', 'name')
    placing.say(
      spare,
      'Replacing',
      `The ${spare.pending ? 'unused' : 'old'} object of ${spare.key}, ${name}, is kept ${why}`,
    )
  }
}

/** The last word counts: this step's, an earlier step's, or the live object's. */
function isProtected({ view, deciding }: Placing, { key, under, pending, marks }: Instance): boolean {
  const earlier = readMarks(view.actual.desired.resources.get(under)?.resource, under)
  return !pending && (deciding.evaluation.resources.get(key)?.protect ?? earlier.protect ?? marks.protect) === true
}

/** A dependent that is dropped is no longer observed while it terminates, so the spare remembers it. */
function stillLeaving({ view, deciding }: Placing, spare: Instance): string[] {
  const { awaits = [] } = spare.marks
  const observed = new Set(awaits.length > 0 ? [...view.instances().values()].flat().map(nameOf) : [])
  return awaits.filter((text) => {
    const identity = parseIdentity(text)
    return identity && !observed.has(text) && !isGone(view.actual, deciding.response, identity)
  })
}

function nameOf({ object }: Instance): string {
  const identity = identify(object)
  return identity ? formatIdentity(identity) : ''
}
