import { isUsage } from '@crossweave/graph'
import { describeUnwritten, flattenRound, PipelineError, Simulation, StuckError } from '@crossweave/pipeline'
import { readManifests } from '@crossweave/pipeline/files'
import type { SimulateFlags } from '../commands/simulate.ts'
import { loadInputs, type Paths } from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { printStatusHints } from '../run/status-hints.ts'
import { unusedReports } from '../run/unused-reports.ts'
import { printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { brief } from '../terminal/table.ts'
import { SimulationView } from '../views/simulation.ts'
import { simulationJson } from '../views/simulation-json.ts'

export function simulateAction(paths: Paths, flags: SimulateFlags): Action {
  return async (session) => {
    session.track(...(flags.status ?? []))
    const reports = flags.status?.flatMap(readManifests) ?? []
    const simulation = new Simulation({ ...(await loadInputs(paths, flags, session)), reports })
    const view = new SimulationView(styleFor(process.stdout), process.stdout.columns || undefined)
    const print = (text: string) => {
      session.progress.clear()
      process.stdout.write(text)
    }

    if (!flags.json) print(view.title(simulation.composite, simulation.claim))
    const obstacles = await simulation
      .settle((round) => flags.json || print(view.round(flattenRound(round), simulation.overall.kinds)))
      .catch((error) => {
        session.progress.clear()
        if (error instanceof PipelineError) hintAtMadeUpValues(simulation)
        throw error
      })
    const { overall } = simulation
    const { resources } = overall
    const isDone = obstacles.length === 0
    const deletion = isDone ? overall.deletion : { waves: [], obstacles: [] }
    if (flags.json) {
      print(`${JSON.stringify(simulationJson(simulation, isDone), null, 2)}\n`)
    } else if (isDone) {
      const usages = Object.values(resources).filter(isUsage).length
      print(view.ready(Object.keys(resources).length - usages, usages))
      if (simulation.claim) print(view.connectionSecret(simulation.connectionSecret))
      const subject = simulation.claim ? 'claim' : 'XR'
      print(view.deletion(subject, deletion.waves, resources, deletion.obstacles.length === 0, overall.protected))
    }
    if (!flags.json) print(view.notes(simulation.unchecked))

    session.progress.clear()
    await printStatusHints(session.steps, Object.values(resources))
    for (const { message } of unusedReports(reports, simulation)) printWarning(message)
    if (isDone) for (const warning of new Set(simulation.unwritten.map(describeUnwritten))) printWarning(warning)
    if (!flags.json && obstacles.length + deletion.obstacles.length > 0) print('\n')
    if (
      !isDone &&
      simulation.rounds
        .slice(-1)
        .flatMap((round) => flattenRound(round).waits)
        .some(({ of }) => 'requirement' in of)
    ) {
      printWarning('give the objects that steps ask for with --required-resources', 'hint')
    }
    if (!isDone) throw new StuckError('the run stopped making progress', obstacles)
    if (deletion.obstacles.length > 0) throw new StuckError('deletion would never finish', deletion.obstacles)
  }
}

// The round that failed is never printed, and what was made up for it may be the cause.
function hintAtMadeUpValues({ madeUp, rounds }: Simulation): void {
  const fresh = madeUp.slice(rounds.flatMap((round) => round.madeUp).length)
  const listed = fresh.slice(-5).map(({ key, field, value }) => `\n  ${key} ${field} = ${brief(value)}`)
  if (listed.length === 0) return
  printWarning(
    `if a value made up in this round is the cause, give the real one with --status:${listed.join('')}`,
    'hint',
  )
}
