import { join } from 'node:path'
import type { Conversion } from '@crossweave/convert'
import type { ConvertFlags } from '../commands/convert.ts'
import { runWithFunctions } from '../run/session.ts'
import { printError } from '../terminal/print-error.ts'
import { printable, styleFor } from '../terminal/style.ts'
import { viewComparison } from '../views/comparison.ts'
import { runComparison } from './compare.ts'

/** Compares what `convert` wrote with each original, prints the verdicts, and tells which differ or failed. */
export async function compareConverted(conversions: readonly Conversion[], flags: ConvertFlags) {
  const style = styleFor(process.stdout)
  const print = (text: string) => process.stdout.write(`\n${text}`)
  const inProject = (file: string) => join(flags.out, file)
  const differing: Conversion[] = []
  const failed: Conversion[] = []
  await runWithFunctions({ function: flags.function }, async () => async (session) => {
    for (const conversion of conversions) {
      const { name, files, original, hasExample, kept } = conversion
      if (conversions.length > 1) print(`${style.cyan(printable(name))}\n`)
      const isGiven = (target: string) => Object.hasOwn(flags.function ?? {}, target)
      const missing = kept.find((each) => !each.hasStandIn && !isGiven(each.function) && !isGiven(each.step))
      if (missing) {
        const how = `Run compare with --function ${missing.function}=TARGET`
        print(`${style.yellow('Not compared,')} ${printable(`as step "${missing.step}" needs its function. ${how}`)}\n`)
        continue
      }
      const comparison = await runComparison(
        { old: inProject(original), new: inProject(files.composition) },
        {
          xrd: files.xrd && inProject(files.xrd),
          xr: hasExample || !files.xrd ? [inProject(files.xr)] : undefined,
          requiredResources: flags.requiredResources ?? (files.required ? [inProject(files.required)] : []),
          functionCredentials: flags.functionCredentials,
          function: flags.function,
          runs: flags.runs,
        },
        session,
      ).catch((error) => {
        session.progress.clear()
        printError(error)
        failed.push(conversion)
      })
      if (!comparison) continue
      print(viewComparison(comparison, style))
      if (comparison.verdict === 'different') differing.push(conversion)
    }
  })
  return { differing, failed }
}
