import type { RunFunction } from '@crossweave/pipeline'
import type { core } from 'zod/mini'
import type { Path } from '../json.ts'

export interface InputProblem {
  /** Where in the step's input. */
  path: Path
  severity: 'error' | 'warning'
  message: string
}

/** What `check` needs of the three functions. A package imports no function, so the caller hands them in. */
export interface CheckFunctions {
  script: { inputSchema: core.$ZodType }
  usages: { inputSchema: core.$ZodType; checkInput(input: unknown): InputProblem[] }
  status: {
    inputSchema: core.$ZodType
    checkInput(input: unknown): InputProblem[]
    findUnmatchedPatterns(
      input: unknown,
      resources: { key: string; name?: string }[],
    ): (InputProblem & { keysByName: string[] })[]
  }
  /** Calls the function of a step that is one of the three. */
  run: RunFunction
}
