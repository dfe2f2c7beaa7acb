import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import { Refusal } from './refusal.ts'

/** A mistake at a place in a step's input. */
export class InvalidInput extends Error {
  constructor(
    readonly path: FieldPath,
    problem: string,
  ) {
    super(`invalid input: ${formatFieldPath(path)} ${problem}`)
  }
}

/** Says where an error happened. A refusal stays one. */
export function within<T>(place: string, act: () => T): T {
  try {
    return act()
  } catch (error) {
    throw located(place, error)
  }
}

export function located(place: string, error: unknown): Error {
  return error instanceof Refusal ? error : new Error(`${place}: ${(error as Error).message}`, { cause: error })
}
