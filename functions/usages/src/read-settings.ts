import type { LazyStruct } from '@crossweave/proto'
import { firstFew } from '@crossweave/resource'
import { describeProblem } from '@crossweave/runner'
import { DEFAULTS, type Settings } from './settings.ts'

/** Most steps have no input, so zod and the regular expression engine are loaded only for one that has. */
export async function readSettings(input: LazyStruct | undefined): Promise<Settings> {
  if (!input?.bytes.length) return DEFAULTS
  const { parseInput } = await import('./parse-input.ts')
  const { settings, problems } = parseInput(input.toJSON())
  if (settings) return settings
  throw new Error(`The Usages input is not valid: ${firstFew(problems.map(describeProblem), 5).join('; ')}`)
}
