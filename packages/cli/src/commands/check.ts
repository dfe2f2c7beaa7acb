import { type CheckFunctions, type CheckReport, check } from '@crossweave/authoring'
import { inputSchema as scriptSchema } from '@crossweave/function-script/input'
import * as status from '@crossweave/function-status/check'
import { inputSchema as statusSchema } from '@crossweave/function-status/input'
import * as usages from '@crossweave/function-usages/check'
import { inputSchema as usagesSchema } from '@crossweave/function-usages/input'
import { formatPlace } from '@crossweave/pipeline/files'
import { silentLogger } from '@crossweave/runner'
import { standInFor } from '@crossweave/stand-ins'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { functionOption, ignoreOption, includeOption, repeated, scriptOptions } from '../run/flags.ts'
import { Functions } from '../run/functions.ts'
import { connectCluster } from '../run/load-inputs.ts'
import { runtimeOf, targetOf } from '../run/runtime.ts'
import { StandInLog } from '../run/stand-in-log.ts'
import { readSchemas } from '../run/surroundings.ts'
import { readTargets, type Targets } from '../run/targets.ts'
import { startProgress } from '../terminal/progress.ts'
import { printable, styleFor } from '../terminal/style.ts'
import { runOrWatch } from '../watch.ts'

interface Flags {
  xrd?: string[]
  crd?: string[]
  include?: string[]
  types?: string
  requiredSchemas?: string
  kubeContext?: string
  xr?: string[]
  requiredResources?: string[]
  function?: Record<string, string>
  modulePath?: string[]
  ignore?: string[]
  json?: boolean
  strict?: boolean
  watch?: boolean
}

const CALL_MS = 60_000

export function define(command: Command): void {
  command
    .description('Find mistakes in Compositions: in their inputs, in their scripts, and in what the scripts compose.')
    .argument('<compositions...>', 'files of Compositions or Operations, or folders to search at any depth')
    .option('--xrd <path>', "the XR's definition (default: the one beside the Composition)", repeated)
    .option('--crd <path>', 'CRDs of composed resources, besides those in the types folder', repeated)
    .addOption(includeOption())
    .option('-s, --required-schemas <dir>', 'OpenAPI v3 documents, for the kinds whose CRDs are not given')
    .option('-k, --kube-context <name>', "take those kinds' schemas from this cluster, of which nothing else is read")
    .option('--types <folder>', 'what `crossweave types` wrote (default: the nearest types folder)')
    .option('--xr <path>', 'XRs to render (default: those beside the Composition, or a made-up one)', repeated)
    .option('-e, --required-resources <path>', 'objects that scripts may ask for (default: required.yaml)', repeated)
    .addOption(functionOption())
    .option('--module-path <dir>', 'a folder of shared modules and npm packages', repeated)
    .addOption(ignoreOption())
    .option('--json', 'print the findings as JSON')
    .option('--strict', 'exit with 1 on a warning too, not only on an error')
    .option('--watch', 'run again whenever an input file changes')
    .addHelpText('after', examples('crossweave check composition.yaml --xrd xrd.yaml', 'crossweave check . --json'))
    .action(async (paths: string[], flags: Flags) => {
      const functions = new Functions({ ...scriptOptions(flags), logger: silentLogger })
      try {
        await runOrWatch(flags.watch, async (track) => {
          track(flags.requiredSchemas, ...(flags.modulePath ?? []))
          const schemas = flags.requiredSchemas === undefined ? undefined : readSchemas(flags.requiredSchemas)
          const cluster = flags.kubeContext === undefined ? undefined : await connectCluster(flags.kubeContext)
          const progress = startProgress()
          const log = new StandInLog()
          const report = await check(paths, {
            functions: forChecking(functions, readTargets(flags.function), log),
            xrds: flags.xrd,
            crds: flags.crd,
            include: flags.include,
            schemas,
            cluster,
            types: flags.types,
            xrs: flags.xr,
            required: flags.requiredResources,
            ignore: flags.ignore,
            onFile: track,
            onProgress: progress.update,
          }).finally(progress.clear)
          report.notes.push(...log.unusedWarnings(flags.function), ...[log.note() ?? []].flat())
          const errors = report.findings.filter(({ severity }) => severity === 'error').length
          const counts = { errors, warnings: report.findings.length - errors }
          process.stdout.write(
            flags.json
              ? `${JSON.stringify({ ...report, ...counts, standIns: log.uses }, null, 2)}\n`
              : format(report, counts),
          )
          if (errors > 0 || (flags.strict && counts.warnings > 0)) process.exitCode = 1
        })
      } finally {
        await functions.close()
      }
    })
}

function forChecking(functions: Functions, targets: Targets, log: StandInLog): CheckFunctions {
  return {
    script: { inputSchema: scriptSchema },
    usages: { ...usages, inputSchema: usagesSchema },
    status: { ...status, inputSchema: statusSchema },
    canRun: (step) => Boolean(targetOf(step, targets) ?? standInFor(step)),
    run(step, request) {
      const runtime = runtimeOf(step, [], { targets })
      log.record(step, runtime)
      return functions.run(runtime, step, request, 'builtin' in runtime ? undefined : AbortSignal.timeout(CALL_MS))
    },
  }
}

function format({ findings, notes, checked }: CheckReport, counts: { errors: number; warnings: number }): string {
  const { bold, dim, green, red, yellow } = styleFor(process.stdout)
  const blocks = findings.map((finding) => {
    const paint = finding.severity === 'error' ? red : yellow
    const frame = printable(finding.frame ?? '').replace(/(?<=^ +\|\s+)\^+$/m, paint)
    const head = `${bold(printable(formatPlace(finding)))}: ${bold(paint(finding.severity))}: ${printable(finding.message)}`
    return `${head}\n${frame}${frame && '\n'}\n`
  })
  const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`
  const summary =
    findings.length === 0
      ? green(`No problems in ${count(checked, 'pipeline')}.`)
      : bold(`${count(counts.errors, 'error')}, ${count(counts.warnings, 'warning')}.`)
  return [...blocks, ...notes.map((note) => dim(`note: ${printable(note)}\n`)), `${summary}\n`].join('')
}
