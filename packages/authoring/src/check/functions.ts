import type { RunFunction } from '@crossweave/pipeline'
import type { core } from 'zod/mini'
import type { Path } from '../json.ts'
import { INPUT_GROUP, type Step } from '../steps.ts'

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

export type FunctionName = Exclude<keyof CheckFunctions, 'run'>

export const INPUT_TYPES: Record<FunctionName, { apiVersion: string; kind: string }> = {
  script: { apiVersion: `${INPUT_GROUP}/v1alpha1`, kind: 'Composite' },
  usages: { apiVersion: `${INPUT_GROUP}/v1alpha1`, kind: 'Usages' },
  status: { apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1', kind: 'StatusTransformation' },
}

const NAMES = Object.keys(INPUT_TYPES) as FunctionName[]

/** Which of our functions a step calls, by the Function's name or else by the input's type. */
export function functionOf({ functionName = '', input }: Step): FunctionName | undefined {
  const group = (apiVersion: unknown) => String(apiVersion).split('/')[0]
  const byInput = (name: FunctionName) =>
    input?.kind === INPUT_TYPES[name].kind && group(input.apiVersion) === group(INPUT_TYPES[name].apiVersion)
  return NAMES.find((name) => new RegExp(`^crossweave-(function-)?${name}$`).test(functionName)) ?? NAMES.find(byInput)
}
