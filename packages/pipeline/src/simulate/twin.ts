import type { KubeObject } from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import { connectionText, published } from '../host/connection.ts'
import { compositionSteps, type Step } from '../host/steps.ts'
import type { Wants } from '../providers/inventor.ts'
import { Rehearsal } from './rehearsal.ts'
import type { SimulationInputs } from './simulation.ts'
import { withholder } from './withhold.ts'

/** What the providers of several runs make up: every field that any of their Compositions reads, with the same values. */
export class CommonStatus {
  readonly steps: readonly Step[]
  readonly wants: Map<string, Wants>

  constructor(steps: readonly Step[], wants = new Map<string, Wants>()) {
    this.steps = steps
    this.wants = wants
  }

  static of(compositions: readonly Manifest[]): CommonStatus {
    return new CommonStatus(compositions.flatMap(compositionSteps))
  }

  copy(): CommonStatus {
    return new CommonStatus(this.steps, structuredClone(this.wants))
  }

  /** A script tells what it reads only as it runs. While this changes, earlier runs have lacked a field. */
  get fingerprint(): string {
    const asked = [...this.wants].filter(([, { fields }]) => fields.size > 0)
    return JSON.stringify(asked.map(([path, { fields, plainLists }]) => [path, [...fields].sort(), [...plainLists]]))
  }
}

/** One of the runs that are held side by side. */
export class Twin extends Rehearsal {
  constructor(inputs: SimulationInputs, status: CommonStatus) {
    super(inputs)
    this.tree.engine.readers = status.steps
    this.tree.engine.world.shared.wants = status.wants
  }

  /** The connection details that the XR publishes, as text. */
  get published(): Record<string, string> {
    const { latest, scene } = this.tree.engine
    return latest ? connectionText(published(latest, scene)) : {}
  }

  /** Hides the secrets known by now, in the XR or in the resource with a key. */
  hider(): (object: KubeObject, key?: string) => KubeObject {
    const hide = withholder(this.tree, this.tree, { always: true })
    return (object, key) => hide(object, key === undefined ? [] : ['resources', key])
  }
}
