import { PipelineError, Rehearsal, type SimulationInputs } from '@crossweave/pipeline'
import { manifestOf } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { Event, History } from '../histories/events.ts'
import { Player } from '../histories/player.ts'
import type { Verdict } from './finding.ts'
import { failureSighting } from './harms/failures.ts'
import { judgeIgnoredValues } from './harms/ignored-values.ts'
import { Judge } from './judge.ts'
import { Requirements } from './requirements.ts'
import { Scene } from './scene.ts'

/** A Composition and all that it runs with, but for an XR. */
export type Setting = Omit<SimulationInputs, 'xr' | 'observed' | 'cluster'>

/** One XR, on which histories are played and judged. Each goes on from where the one before left it. */
export class Stage {
  readonly requirements = new Requirements()
  readonly #player: Player
  readonly #judge: Judge
  #isBroken = false

  constructor(setting: Setting, xr: JsonObject) {
    const run = this.requirements.watching(setting.run)
    this.#player = new Player(
      new Rehearsal({
        ...setting,
        run,
        probe: setting.probe ?? setting.run,
        xr: manifestOf(structuredClone(xr), 'the XR'),
      }),
    )
    const given = JSON.stringify([xr, setting.context, setting.required?.map(({ value }) => value)])
    this.#judge = new Judge(this.#player, {
      requirements: this.requirements,
      given,
      listed: listedIn(setting.xrd?.value),
    })
    this.#player.watcher = this.#judge
  }

  /** How things stand, if they have come to rest with no failure. */
  get scene(): Scene | undefined {
    return this.#judge.isWell && !this.#isBroken ? this.#judge.scene : undefined
  }

  get passedOver(): readonly Event[] {
    return this.#player.passedOver
  }

  async play(events: readonly Event[]): Promise<Verdict> {
    try {
      await this.#player.play(events)
      return this.#judge.conclude()
    } catch (error) {
      if (!(error instanceof PipelineError)) throw error
      this.#isBroken = true
      const sightings = new Scene(this.#player.run).xrs.slice(0, 1).map((top) => failureSighting(top, error, true))
      return { sightings, unchecked: [], refusals: [] }
    }
  }
}

/** Plays a history from the start. `accepts` tells whether an XR fits the XRD. */
export async function playAfresh(
  setting: Setting,
  { xr, events }: History,
  accepts: (xr: JsonObject) => boolean,
): Promise<{ stage: Stage; verdict: Verdict }> {
  const stage = new Stage(setting, xr)
  const verdict = await stage.play(events)
  const bringUp = async (twin: JsonObject) => {
    const other = accepts(twin) ? new Stage(setting, twin) : undefined
    await other?.play([])
    return other?.scene
  }
  if (events.length === 0 && stage.scene)
    verdict.sightings.push(...(await judgeIgnoredValues(xr, stage.scene, bringUp)))
  return { stage, verdict }
}

function listedIn(schema: JsonValue | undefined): JsonValue[] {
  if (typeof schema !== 'object' || schema === null) return []
  return Object.entries(schema).flatMap(([name, each]) =>
    name === 'enum' && Array.isArray(each) ? each : listedIn(each),
  )
}
