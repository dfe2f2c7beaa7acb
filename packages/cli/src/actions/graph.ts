import { existsSync, writeFileSync } from 'node:fs'
import { dirname, extname } from 'node:path'
import { describeOtherChoice, Simulation } from '@crossweave/pipeline'
import { readManifests } from '@crossweave/pipeline/files'
import type { GraphFlags } from '../commands/graph.ts'
import { toDot, toSvg } from '../picture/dot.ts'
import { toMermaid } from '../picture/mermaid.ts'
import { pictureOf } from '../picture/picture.ts'
import { loadInputs, type Paths } from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { unusedReports } from '../run/unused-reports.ts'
import { printWarning } from '../terminal/print-error.ts'

const DRAW = { svg: toSvg, dot: toDot, mermaid: toMermaid }
const BY_EXTENSION: Record<string, keyof typeof DRAW> = {
  '.svg': 'svg',
  '.dot': 'dot',
  '.gv': 'dot',
  '.mmd': 'mermaid',
  '.mermaid': 'mermaid',
}

export function graphAction(paths: Paths, flags: GraphFlags): Action {
  const { output } = flags
  const format = flags.format ?? (output === undefined ? 'mermaid' : BY_EXTENSION[extname(output).toLowerCase()])
  if (!format) throw new Error(`cannot tell a format from "${output}": name it .svg, .mmd or .dot, or give --format`)
  if (output && !existsSync(dirname(output))) throw new Error(`cannot write ${output}: its folder does not exist`)

  return async (session) => {
    session.track(...(flags.status ?? []))
    const reports = flags.status?.flatMap(readManifests) ?? []
    const inputs = await loadInputs(paths, flags, session)
    const simulation = new Simulation({ ...inputs, reports })
    // Only a whole run shows the resources and edges behind a branch.
    const obstacles = await simulation.settle()
    session.progress.update('drawing')
    const text = await DRAW[format](pictureOf(simulation))
    session.progress.clear()
    const otherChoice = describeOtherChoice(inputs.xr.value, inputs.composition, inputs.xrd)
    if (otherChoice) printWarning(otherChoice)
    for (const { message } of unusedReports(reports, simulation)) printWarning(message)
    for (const obstacle of obstacles) printWarning(obstacle)
    if (output === undefined) return void process.stdout.write(text)
    writeFileSync(output, text)
  }
}
