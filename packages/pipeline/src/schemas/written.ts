import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { checkObject, type KindSchema, type Violation } from '@crossweave/schemas'
import type { Place } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'

export interface Mistake extends Violation {
  place: Place
}

/** What an API server would refuse in an XR or a claim that a user wrote, in the order of its file. */
export function checkWritten(
  manifest: Manifest,
  kind: KindSchema,
  previous?: JsonObject,
): { mistakes: Mistake[]; unchecked: string[] } {
  // With no spec at all, it is more use to be told which fields the spec needs.
  const { violations, unchecked } = checkObject({ ...manifest.value, spec: manifest.value.spec ?? {} }, kind, {
    previous,
  })
  const mistakes = violations.map((violation) => {
    const part = violation.rule === 'unknown' || violation.rule === 'missing' ? 'key' : 'value'
    const isDefault =
      violation.rule !== 'rule' &&
      violation.value !== undefined &&
      violation.path.length > 1 &&
      getField(manifest.value, violation.path) === undefined
    const message = violation.message + (isDefault ? " (it has the XRD's default, so the XRD is wrong)" : '')
    return { ...violation, message, place: manifest.placeOf(violation.path, part) }
  })
  return { mistakes: mistakes.sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0)), unchecked }
}
