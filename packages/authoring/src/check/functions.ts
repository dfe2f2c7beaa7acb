import type { RunFunction } from '@crossweave/pipeline'
import type { InputProblem } from '@crossweave/runner'
import type { core } from 'zod/mini'
import type { Step } from '../steps.ts'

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
  /** Whether `run` can call a step of somebody else's function. */
  canRun?(step: Step): boolean
  /** Calls the function of a step that is one of the three, or that `canRun` allows. */
  run: RunFunction
}
