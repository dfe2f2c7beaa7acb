import type { ProtectOptions } from '@crossweave/graph'
import type { Input } from './input.ts'

export type Pattern = { source: string; test(key: string): boolean }

/** The input, checked, with its patterns compiled. */
export interface Settings extends Pick<ProtectOptions, 'requiredKinds' | 'replayDeletion' | 'usageVersion'> {
  sequences: Pattern[][]
  exclude: { by?: Pattern; of?: Pattern }[]
  infer: Required<NonNullable<Input['infer']>>
}

export const DEFAULTS: Settings = {
  sequences: [],
  exclude: [],
  infer: { references: true, providerConfigs: true, secrets: true, identifiers: true },
}
