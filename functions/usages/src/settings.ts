import type { ProtectOptions } from '@crossweave/graph'
import type { LazyStruct } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import type { Input } from './input.ts'

export type Pattern = { source: string; test(key: string): boolean }

/** The input, checked, with its patterns compiled. */
export interface Settings extends Pick<ProtectOptions, 'replayDeletion' | 'usageVersion'> {
  sequences: Pattern[][]
  exclude: { by?: Pattern; of?: Pattern }[]
  infer: Required<NonNullable<Input['infer']>>
}

export const DEFAULTS: Settings = {
  sequences: [],
  exclude: [],
  infer: { references: true, providerConfigs: true, secrets: true, identifiers: true },
}

/** Most steps have no input, so zod and the regular expression engine are loaded only for one that has. */
export async function readSettings(input: LazyStruct | undefined): Promise<Settings> {
  if (!input?.bytes.length) return DEFAULTS
  const { parseInput } = await import('./parse-input.ts')
  const { settings, problems } = parseInput(input.toJSON())
  if (settings) return settings
  const shown = problems.slice(0, 5).map(({ path, message }) => `${formatFieldPath(path) || 'input'}: ${message}`)
  throw new Error(`The Usages input is not valid: ${shown.join('; ')}`)
}
