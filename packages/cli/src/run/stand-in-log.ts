import type { Step } from '@crossweave/pipeline'
import { metadataOf } from '@crossweave/resource'
import type { Runtime } from './functions.ts'

/** A step that did not run its real function. */
export interface StandInUse {
  composition: string
  step: string
  function: string
}

/** Keeps track of what ran where, for the notes that end a command. */
export class StandInLog {
  /** Each once, in the order of their first calls. */
  readonly uses: StandInUse[] = []
  readonly #seen = new Set<string>()
  readonly #names = new Set<string>()

  record(step: Step, runtime: Runtime): void {
    this.#names.add(step.name).add(step.functionName)
    if (!('standIn' in runtime)) return
    const composition = String(metadataOf(step.source.manifest.value).name ?? step.source.manifest.file)
    const use = { composition, step: step.name, function: runtime.standIn }
    const id = JSON.stringify(use)
    if (!this.#seen.has(id)) this.uses.push(use)
    this.#seen.add(id)
  }

  note(): string | undefined {
    const hasSeveral = new Set(this.uses.map(({ composition }) => composition)).size > 1
    const steps = this.uses.map(
      (use) => `${hasSeveral ? `${use.composition} ` : ''}step "${use.step}" (${use.function})`,
    )
    return steps.length > 0 ? `stand-ins ran in place of the real functions: ${steps.join(', ')}` : undefined
  }

  /** A misspelt name would otherwise leave its step to a stand-in without a word. */
  unusedWarnings(targets: Readonly<Record<string, string>> = {}): string[] {
    const unused = Object.keys(targets).filter((name) => !this.#names.has(name))
    return unused.map(
      (name) => `--function ${name} was not used: no step that ran has that name or calls that function`,
    )
  }
}
