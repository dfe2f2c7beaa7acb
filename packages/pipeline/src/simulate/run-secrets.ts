import type { KubeObject } from '@crossweave/resource'
import type { Reconciled } from '../host/reconcile.ts'
import type { RunFunction } from '../host/steps.ts'
import { isGenerated } from '../keys.ts'
import { secretsIn } from '../secrets/by-shape.ts'
import type { MaskInputs } from '../secrets/mask.ts'
import { leavesOf } from '../secrets/paths.ts'
import { type Probed, probeSecrets } from '../secrets/probe.ts'
import { dataOf } from '../secrets/trace.ts'
import type { Engine } from './engine.ts'

/** What the XRs of one run have made of real secrets. What providers make up is none, and is worth seeing. */
export class RunSecrets {
  /** Whether any secret of the run may be a real one. */
  isReal = false
  /** One XR hands these to another with no mark on them, in a spec or a status. */
  readonly #texts = new Set<string>()
  /** A condition outlives the reconcile that set it. */
  readonly #messages = new Map<string, string>()
  readonly #paths = new WeakMap<Reconciled, Probed['paths']>()

  /** Takes note of what an XR starts with. */
  noteGiven({ scene }: Engine, hasCluster: boolean): void {
    const composed = [...scene.observed].filter(([under]) => !isGenerated(under)).map(([, object]) => object)
    this.isReal ||=
      hasCluster || [...scene.others, ...composed].some((each) => secretsIn(each).flatMap(dataOf).length > 0)
  }

  /** Finds what the steps of a reconcile made of secrets. A run that has no real one pays nothing. */
  async study(engine: Engine, reconciled: Reconciled, run: RunFunction): Promise<void> {
    this.isReal ||= hasSuppliedConnection(engine)
    if (!this.isReal || !this.mayBeIn(engine, reconciled)) return
    const live = engine.world.live()
    const { paths, messages } = await probeSecrets(run, reconciled, this.#handedTo(engine.xr, live))
    this.#paths.set(reconciled, paths)
    for (const [said, shown] of messages) this.#messages.set(said, shown)
    for (const text of engine.maskFor(reconciled, live).madeTexts()) this.#texts.add(text)
  }

  /** Tracing costs as much as a reconcile, and most XRs have no secret. */
  mayBeIn(engine: Engine, { connections }: Reconciled): boolean {
    return this.#texts.size > 0 || engine.secretHolders().length > 0 || connections.some(({ size }) => size > 0)
  }

  foundFor(reconciled: Reconciled): Pick<MaskInputs, 'probed' | 'handed'> {
    return { probed: { paths: this.#paths.get(reconciled) ?? [], messages: this.#messages }, handed: [...this.#texts] }
  }

  #handedTo(xr: KubeObject, live: ReadonlyMap<string, KubeObject>) {
    const statuses = [...live].flatMap(([under, { status }]) => leavesOf(status, ['resources', under, 'status']))
    return [...leavesOf(xr.spec, ['composite', 'spec']), ...statuses]
      .filter(([, value]) => typeof value === 'string' && this.#texts.has(value))
      .map(([path]) => path)
  }
}

function hasSuppliedConnection({ world, providers }: Engine): boolean {
  const details = [...world.live().keys()].flatMap((under) => [...providers.connectionOf(under).values()])
  return details.some((text) => !providers.madeUp.some(({ value }) => value === text))
}
