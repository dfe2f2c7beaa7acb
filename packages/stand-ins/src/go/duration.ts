import { parseDuration } from '@crossweave/go-text/sprig'
import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'

/** Nothing is cached offline, so a time to live only has to be one that Go can read. */
export function checkDuration(text: string | null | undefined, path: FieldPath): void {
  if (text && parseDuration(text) === undefined) throw new InvalidInput(path, 'must be a duration such as 30s or 1m30s')
}
