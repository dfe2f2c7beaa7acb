import type { FunctionOptions } from '@crossweave/function-script'
import type { Step } from '@crossweave/pipeline'
import { terminalLogger } from '../terminal/logger.ts'
import { printWarning } from '../terminal/print-error.ts'
import { type Progress, startProgress } from '../terminal/progress.ts'
import { runOrWatch } from '../watch.ts'
import { type PipelineFlags, scriptOptions } from './flags.ts'
import { Functions, type Runtime } from './functions.ts'
import { StandInLog, type StandInUse } from './stand-in-log.ts'
import type { Session } from './surroundings.ts'

export type Action = (
  session: Session & { progress: Progress; steps: ReadonlySet<Step>; standIns: readonly StandInUse[] },
) => Promise<void>

/**
 * Runs a command that needs the functions, once or on every change. The script function starts before the command's
 * own code is loaded, so that its worker is ready by the time the files have been read.
 */
export async function runWithFunctions(
  flags: PipelineFlags,
  load: () => Promise<Action>,
  options?: FunctionOptions,
): Promise<void> {
  const logger = terminalLogger(flags.debug)
  const functions = new Functions({ ...scriptOptions(flags), ...options, logger: options?.logger ?? logger })
  try {
    await functions.start('script')
    const action = await load()
    await runOrWatch(flags.watch, async (track) => {
      const progress = startProgress()
      logger.forget()
      track(...(flags.modulePath ?? []))
      const steps = new Set<Step>()
      const log = new StandInLog()
      let calls = 0
      const onCall = (step: Step, runtime: Runtime) => {
        log.record(step, runtime)
        // A step may be made anew for each reconcile, and a search has thousands.
        if (![...steps].some(({ source, name }) => source === step.source && name === step.name)) steps.add(step)
        progress.update(`call ${++calls}: step "${step.name}"`)
      }
      try {
        await action({ functions, track, progress, steps, standIns: log.uses, onCall })
        progress.clear()
        for (const warning of log.unusedWarnings(flags.function)) printWarning(warning)
      } catch (error) {
        throw (await import('./locate-failure.ts')).locateFailure(error)
      } finally {
        progress.clear()
        const note = log.note()
        if (note) printWarning(note, 'note')
      }
    })
  } finally {
    await functions.close()
  }
}
