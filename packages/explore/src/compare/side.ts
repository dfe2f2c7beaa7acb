import { isResourcesMode, PipelineError, type Round, type SimulationInputs } from '@crossweave/pipeline'
import { formatPlace, type Manifest } from '@crossweave/pipeline/files'
import { type CommonStatus, Twin } from '@crossweave/pipeline/review'
import { getField, type KubeObject } from '@crossweave/resource'
import { Player } from '../histories/player.ts'
import type { Situation } from './situations.ts'

/** What a run has come to. Its secrets are not hidden. */
export interface State {
  xr: KubeObject
  /** What the pipeline composes, by key. */
  resources: ReadonlyMap<string, KubeObject>
  connection: Record<string, string>
  isReady: boolean
  /** Something is held back or kept, for want of a field or of readiness. */
  isWaiting: boolean
  /** Why the XR is not Synced, with secrets hidden. */
  failure?: string
  /** The failure stopped the reconcile, so no status was written. One resource that is refused does not. */
  isStopped: boolean
  /** It fails because what it wrote is not YAML, or not what a cluster takes, and not because a step chose to. */
  isMalformed: boolean
  isRestless: boolean
  /** In Resources mode, a live resource keeps a field that is no longer written. */
  isPatching: boolean
  hide(object: KubeObject, key?: string): KubeObject
}

/** In the words of function-go-templating, and of its stand-in. */
const NOT_YAML = /cannot decode (the )?manifest|invalid annotations in/

/** One XR's life under one Composition. */
export class Side {
  readonly run: Twin
  /** The rounds in which the XR came up. */
  readonly creation: Round[] = []
  readonly #player: Player
  #composition: Manifest
  #isRestless = false
  #omitting: string | undefined
  #thrown: PipelineError | undefined

  constructor(inputs: SimulationInputs, status: CommonStatus) {
    this.run = new Twin(inputs, status)
    this.#composition = inputs.composition
    this.#player = new Player(this.run)
  }

  create(): Promise<void> {
    return this.#watch(
      () => this.#player.happen({ type: 'create' }),
      (round) => this.creation.push(round),
    )
  }

  /** Goes on until nothing changes. What happens lasts until `recover`. */
  happen(situation: Situation): Promise<void> {
    if (situation.type !== 'omit') return this.#watch(() => this.#player.happen(situation))
    const { object } = this.run.live().find(({ path }) => path === situation.resource) ?? {}
    const id = getField(object, 'status.atProvider.id')
    this.run.setStatus(situation.resource, { atProvider: id === undefined ? {} : { id } })
    this.#omitting = situation.resource
    return this.#watch(() => this.#player.settle())
  }

  recover(): Promise<void> {
    if (this.#omitting === undefined) return this.happen({ type: 'recover' })
    this.run.recover(this.#omitting)
    this.#omitting = undefined
    return this.#watch(() => this.#player.settle())
  }

  /** Goes on under another Composition until nothing changes. */
  async switchTo(composition: Manifest, onRound: (round: Round) => void): Promise<void> {
    this.run.useComposition(composition)
    this.#composition = composition
    await this.#watch(() => this.#player.settle(), onRound)
  }

  get state(): State {
    const { run } = this
    const [{ xr, desired, error }] = run.xrs() as [ReturnType<Twin['xrs']>[number]]
    const synced = run.condition('Synced')
    const failed = this.#thrown ?? error
    const [invalid] = run.rounds.at(-1)?.invalid ?? []
    const unsynced =
      synced?.status === 'False' ? run.masked(invalid?.message ?? synced.message ?? 'the XR is not Synced') : undefined
    const isPatching = isResourcesMode(this.#composition.value)
    return {
      xr,
      resources: isPatching ? withoutNulls(desired) : desired,
      connection: run.published,
      isReady: run.ready,
      isWaiting: run.held.length + run.waits.length > 0 || run.condition('ResourcesComposed')?.status === 'False',
      failure: failed ? placed(failed) : unsynced,
      isStopped: failed !== undefined,
      isMalformed: failed ? !failed.step || NOT_YAML.test(failed.message) : invalid !== undefined,
      isRestless: this.#isRestless,
      isPatching,
      hide: run.hider(),
    }
  }

  async #watch(act: () => Promise<void>, onRound?: (round: Round) => void): Promise<void> {
    const onRest = (churn: Round[] | undefined) => {
      this.#isRestless = churn !== undefined
    }
    this.#player.watcher = { onRound, onRest }
    this.#thrown = undefined
    try {
      await act()
    } catch (error) {
      if (!(error instanceof PipelineError)) throw error
      this.#thrown = new PipelineError(this.run.masked(error.message), error.step)
    }
  }
}

function placed({ step, message }: PipelineError): string {
  return step ? `${formatPlace(step.source.manifest.placeOf([...step.source.path, 'step']))}: ${message}` : message
}

/** Resources mode applies with a merge patch, in which a null stands for no field. */
function withoutNulls(resources: State['resources']): State['resources'] {
  function keep(this: unknown, _key: string, value: unknown) {
    return value === null && !Array.isArray(this) ? undefined : value
  }
  return new Map([...resources].map(([key, object]) => [key, JSON.parse(JSON.stringify(object, keep))]))
}
