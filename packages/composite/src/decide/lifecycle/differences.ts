import { isDeepStrictEqual } from 'node:util'
import type { Instance } from '@crossweave/graph'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { formatFieldPath, isObject, lastApplied } from '@crossweave/resource'
import type { Output } from '../../evaluation.ts'
import { ABSENT, digestOf } from '../../lifecycle/digest.ts'
import { overlaps, pick } from '../../lifecycle/paths.ts'
import type { Path } from '../../reads.ts'
import { asWritten, isStoredAs } from './stored.ts'

/** In place of the digest of a secret, which could be tried against guesses. */
const SECRET = 'secret'

/** What is recorded on an object about a `replaceOn` path. */
export function recordOf(json: JsonObject, { carried }: Output, path: Path): string {
  const value = pick(json, path)
  const isSecret =
    (json.kind === 'Secret' && /^(data|stringData|\*)$/.test(String(path[0]))) ||
    carried.some((one) => overlaps(path, one.path.slice(2)) && one.reads.some(({ secret }) => secret))
  return value !== undefined && isSecret ? SECRET : digestOf(value)
}

/**
 * Whether the script now writes something else at a path than it did for this object. The object itself cannot tell: a
 * person, a webhook or a default may have changed the field, and none of those must cause a replacement.
 */
export function hasChanged(
  json: JsonObject,
  record: string | undefined,
  { object, marks }: Instance,
  path: Path,
): boolean {
  const before = marks.written?.[formatFieldPath(path)]
  if (record !== undefined && record === before && record !== SECRET) return false
  const [written, stored] = [pick(json, path), pick(asWritten(object), path)]
  // To write what the object has already is no change.
  if (before === ABSENT) return !isStoredAs(written, stored)
  if (before !== undefined && before !== SECRET && record !== undefined) return !isDeepStrictEqual(written, stored)

  const isTracked = object.listAt('metadata', 'managedFields') !== undefined
  const applied = isTracked ? pick(lastApplied(object), path) : undefined
  // Whatever the script wrote before is lost once somebody else has written the field.
  const isTakenOver = isTracked && applied === undefined && (before !== undefined || stored !== undefined)
  return !isTakenOver && (!isStoredAs(written, stored) || (!isName(path) && losesField(written, applied)))
}

/** Lists are passed over, as their items may have defaults that look applied. */
function losesField(now: JsonValue | undefined, before: JsonValue | undefined): boolean {
  if (!isObject(now) || !isObject(before)) return now === undefined && before !== undefined
  return Object.entries(before).some(([key, value]) =>
    losesField(Object.hasOwn(now, key) ? now[key] : undefined, value),
  )
}

/** Crossplane applies these whether or not the script wrote them. */
const isName = (path: Path) => overlaps(path, ['metadata', 'name']) || overlaps(path, ['metadata', 'namespace'])
