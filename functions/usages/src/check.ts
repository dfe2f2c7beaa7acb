import type { InputProblem as Problem } from '@crossweave/runner'
import { parseInput } from './parse-input.ts'

export type { Problem }

/** Everything in a `Usages` input that would fail the step, patterns included. */
export function checkInput(input: unknown): Problem[] {
  return parseInput(input).problems
}
