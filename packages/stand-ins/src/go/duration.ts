import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'

const DURATION = /^[+-]?(0|((\d+(\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/

/** Nothing is cached offline, so a time to live only has to be one that Go can read. */
export function checkDuration(text: string | null | undefined, path: FieldPath): void {
  if (text && !DURATION.test(text)) throw new InvalidInput(path, 'must be a duration such as 30s or 1m30s')
}
