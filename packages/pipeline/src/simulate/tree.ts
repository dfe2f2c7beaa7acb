import { type KubeObject, keyOf } from '@crossweave/resource'
import { describeOtherChoice } from '../host/catalog.ts'
import { deletesInForeground } from '../host/claim.ts'
import { withConditions } from '../host/conditions.ts'
import type { Lineage, Nesting } from '../host/nesting.ts'
import { isPaused, PAUSED } from '../host/paused.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Inputs } from '../host/scene.ts'
import { identityOf } from '../host/store.ts'
import { sortedByKey } from '../json.ts'
import { Controller } from './controller.ts'
import { describeBlocked, type Member } from './deletion.ts'
import type { Engine, Round } from './engine.ts'
import { collectGarbage } from './garbage.ts'

/** An XR and the XRs that it composes, to any depth. Its private maps go by Crossplane's keys. */
export class Tree {
  readonly controller: Controller
  readonly engine: Engine
  /** This XR's rounds, each with those of its nested XRs. */
  readonly rounds: Round[] = []
  /** Why Crossplane cannot run a nested XR, by the name that people use. */
  readonly problems = new Map<string, string>()
  /** What has been left behind by nested XRs that are no longer composed. */
  readonly leftBehind: string[] = []
  readonly #nesting: Nesting
  readonly #lineage: Lineage
  readonly #children = new Map<string, Tree>()
  /** The children that Crossplane reconciles now. The state of the others is supplied, or they are paused or at fault. */
  readonly #running = new Set<string>()

  constructor(inputs: Inputs, nesting: Nesting, nested?: { parent: Tree; path: string }) {
    const { parent, path = '' } = nested ?? {}
    this.controller = new Controller(inputs, parent && { shared: parent.engine.world.shared, prefix: `${path}/` })
    this.engine = this.controller.engine
    this.#nesting = nesting
    const above = parent ? parent.#lineage : undefined
    this.#lineage = { path, composition: inputs.composition, xr: this.engine.xr, parent: above }
    nesting.checkEnds(this.#lineage)
  }

  /** The nested XRs by the names that people use, sorted. */
  get children(): Map<string, Tree> {
    return this.engine.world.keys.named(this.#children)
  }

  /** This XR and all below it, each with what its own keys must follow to be paths from here. */
  all(prefix = ''): [prefix: string, tree: Tree][] {
    return [[prefix, this], ...[...this.children].flatMap(([key, child]) => child.all(`${prefix}${key}/`))]
  }

  /** The XR that a path such as `network/vpc` leads to, as far as it exists yet, and the key that is left. */
  find(path: string): [tree: Tree, key: string] {
    const { world } = this.engine
    const isOwn = world.keys.names(world.live().keys()).includes(path)
    const [key, child] = [...this.children].find(([each]) => !isOwn && path.startsWith(`${each}/`)) ?? []
    return child ? child.find(path.slice(`${key}/`.length)) : [this, path]
  }

  /** The XRs below go first, so that what they report reaches this one in the same round. A new one starts at once. */
  async advance({ isPatient = false }: { isPatient?: boolean | 'always' } = {}): Promise<Round> {
    const { revision } = this.engine.world.store
    const { requests } = this.engine.world.shared
    const requested = requests.size
    const warnings = await this.findChildren()
    const below = new Map<string, Round>()
    const earlier = this.children
    for (const under of this.#running) await this.#advanceChild(under, below)

    const own = await this.controller.advance(isPatient === 'always' ? -1 : isPatient ? revision : undefined)
    const dropped = await this.#dropChildren(earlier)
    for (const under of below.keys()) if (!this.#children.has(under)) below.delete(under)
    warnings.push(...(await this.findChildren({ onlyNew: true })))
    const fresh = [...this.#running].filter((under) => !below.has(under))
    for (const under of fresh) await this.#advanceChild(under, below)

    const children = sortedByKey([...dropped, ...this.engine.world.keys.named(below)])
    // An XR that has had its turn may be the one to answer.
    const hasAsked = requests.size > requested && this.#children.size > 0
    const round = {
      ...own,
      events: [...own.events, ...warnings],
      settled: own.settled && !hasAsked && [...children.values()].every(({ settled }) => settled),
      ...(children.size > 0 && { children: Object.fromEntries(children) }),
    }
    this.rounds.push(round)
    return round
  }

  /** Takes each live resource that is an XR with a Composition at hand away from the simulated providers. */
  async findChildren({ onlyNew = false } = {}): Promise<PipelineEvent[]> {
    const { world, providers, scene } = this.engine
    const warnings: PipelineEvent[] = []
    if (!onlyNew) this.#running.clear()
    this.problems.clear()
    for (const [under, object] of world.live()) {
      const key = world.keys.nameOf(under)
      if (!this.#nesting.composes(object) || this.#running.has(under)) continue
      if (providers.reports.has(key) || providers.failures.has(key)) continue
      const path = world.prefix + key
      if (world.shared.setbacks.get(path)?.state === 'silent') continue
      const nested = this.#nesting.resolve(object, path, scene)
      if (!nested) continue
      const known = this.#children.get(under)
      const observed = known ? [] : await this.#nesting.existing(object, world.store)
      if (!observed && providers.frozen.has(key)) continue
      providers.frozen.set(key, true)
      providers.keepingUp.delete(key)

      if (isPaused(object)) {
        await this.#reportUnsynced(object, PAUSED.reason, PAUSED.message)
      } else if ('problem' in nested) {
        this.problems.set(key, nested.problem)
        await this.#reportUnsynced(object, 'ReconcileError', `cannot select Composition: ${nested.problem}`)
      } else {
        if (known) known.controller.follow(nested.inputs)
        else this.#adopt(under, new Tree({ ...nested.inputs, observed }, this.#nesting, { parent: this, path }))
        if (nested.warning)
          warnings.push({ type: 'Warning', reason: 'Simulation', message: `"${key}": ${nested.warning}` })
        this.#running.add(under)
      }
    }
    return warnings
  }

  /** Deletes one of this XR's live resources, and all that it composes. */
  async remove(object: KubeObject): Promise<void> {
    const earlier = this.children
    await this.engine.world.store.delete(keyOf(object))
    await this.#dropChildren(earlier)
  }

  /** Where this XR's run differs from a cluster's for want of a Composition. */
  notes(): string[] {
    const { world, providers } = this.engine
    const { composition, xrd } = this.controller.inputs
    const otherChoice = describeOtherChoice(this.engine.scene.given, composition, xrd)
    const madeUp = [...world.live()].filter(([under, object]) => {
      return (
        !this.#children.has(under) && !providers.isSupplied(world.keys.nameOf(under)) && this.#nesting.defines(object)
      )
    })
    return [
      ...(otherChoice ? [otherChoice] : []),
      ...madeUp.map(([, { kind }]) => `${kind} is an XR with no Composition here, so its status was made up`),
    ]
  }

  /** Every live resource below this XR. */
  members(prefix = ''): Member[] {
    const { world } = this.engine
    return [...world.live()].map(([under, object]) => {
      const path = prefix + world.keys.nameOf(under)
      const child = this.#children.get(under)
      const claimsForeground = child?.controller.claim && child.deletesInForeground
      return { path, object, isGuard: world.keys.isGuard(under), members: child?.members(`${path}/`), claimsForeground }
    })
  }

  get deletesInForeground(): boolean {
    const { claim, inputs } = this.controller
    return claim !== undefined && deletesInForeground(claim, inputs.xrd)
  }

  async #advanceChild(under: string, rounds: Map<string, Round>): Promise<void> {
    const child = this.#children.get(under)
    if (!child) return
    const { demands } = child.engine
    for (const { of, from, usedAs } of this.engine.reads) {
      if ('resource' in of && of.resource === under) demands.set(from, usedAs ?? demands.get(from))
    }
    rounds.set(under, await child.advance())
  }

  /** What was said of its resources before it existed is handed down to it. */
  #adopt(under: string, child: Tree): void {
    this.#children.set(under, child)
    const prefix = `${this.engine.world.keys.nameOf(under)}/`
    const handDown = <T>(from: Map<string, T>, to: Map<string, T>) => {
      for (const [path, value] of from) {
        if (!path.startsWith(prefix) || this.engine.world.live().has(path)) continue
        to.set(path.slice(prefix.length), value)
        from.delete(path)
      }
    }
    handDown(this.engine.providers.reports, child.engine.providers.reports)
    handDown(this.engine.providers.failures, child.engine.providers.failures)
  }

  /** Collects the garbage of each nested XR that has been deleted. Gives what went, under the XR's last name. */
  async #dropChildren(earlier: ReadonlyMap<string, Tree>): Promise<Map<string, Round>> {
    const { store } = this.engine.world
    const live = this.engine.world.live()
    const rounds = new Map<string, Round>()
    for (const [under, child] of this.#children) {
      const [object, { subject }] = [live.get(under), child.controller]
      if (object && identityOf(keyOf(object)) === identityOf(subject)) continue
      this.#children.delete(under)
      this.#running.delete(under)
      // Under a key whose kind has changed, Crossplane forgets the old object and deletes nothing.
      if (store.peek(subject)) continue
      const [key = under] = [...earlier].find(([, each]) => each === child) ?? []
      const controllers = child.all().map(([, tree]) => tree.controller)
      const { round, blocked } = await collectGarbage(child.members(), controllers, store)
      this.leftBehind.push(...blocked.map((each) => `${key}/${describeBlocked(each)}, though nothing composes it`))
      rounds.set(key, round)
    }
    return rounds
  }

  async #reportUnsynced(object: KubeObject, reason: string, message: string): Promise<void> {
    await this.engine.world.store.update(withConditions(object, [{ type: 'Synced', status: 'False', reason, message }]))
  }
}
