import { isSecretPlace, looksSecret } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, textAt } from '@crossweave/resource'
import { XrSpace } from '../xrs/index.ts'
import type { Setting } from './stage.ts'

/** What a search needs of the XRs that it may try. */
export type Xrs = Pick<XrSpace, 'plannedAt' | 'smaller' | 'edits' | 'accepts' | 'unchecked'> &
  Partial<Pick<XrSpace, 'caseAt' | 'coverage'>>

/** With no XRD nothing says what is valid, so the examples are all there is. */
export function xrsFor({ xrd, composition, included = [], required = [] }: Setting, given: readonly Manifest[]): Xrs {
  // A value that the XRD lists, or that names a required object, is no secret, and no other would do.
  const open = JSON.stringify([xrd?.value, required.map(({ value }) => textAt(value, 'metadata.name'))])
  const isOpen = (text: string) => open.includes(JSON.stringify(text))
  const examples = given.map((each) => ({ ...each, value: withoutSecrets(each.value, isOpen) }))
  const nested = included.filter(({ value, failure }) => value.kind === 'Composition' && !failure)
  if (xrd) return new XrSpace({ xrd, compositions: [composition, ...nested], examples })
  const cases = examples.map(({ value }) => ({ xr: value, isExample: true }))
  if (cases.length === 0) {
    throw new InputError(
      'found no XRD for this Composition: give it with --xrd, or an XR with --xr',
      composition.placeOf(),
    )
  }
  return {
    plannedAt: (index) => cases[index],
    smaller: () => [],
    edits: () => [],
    accepts: () => true,
    unchecked: ['other XRs than those given, as there is no XRD'],
  }
}

/** A finding shows its XR, so an example's secrets are replaced by text of the same shape before anything is tried. */
export function withoutSecrets(xr: JsonObject, isOpen = (_: string) => false): JsonObject {
  const scrub = (value: JsonValue, path: FieldPath): JsonValue => {
    if (Array.isArray(value)) return value.map((item, index) => scrub(item, [...path, index]))
    if (typeof value === 'object' && value !== null) {
      return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, scrub(each, [...path, key])]))
    }
    // A field such as `tlsSecret` holds the name of one, which a step may look up.
    const isName = /secret$/i.test(String(path.at(-1))) && /^[a-z][a-z\d]*([-.][a-z\d]+)+$/.test(String(value))
    if (typeof value !== 'string' || isName || isOpen(value) || !(looksSecret(value) || isSecretPlace(xr, path)))
      return value
    return value
      .replace(/[^\sA-Z\d!-/:-@[-`{-~]/g, 'a')
      .replace(/[A-Z]/g, 'A')
      .replace(/\d/g, '0')
  }
  const { status, ...written } = xr
  return JSON.parse(
    JSON.stringify(scrub(written, []), (key, value) =>
      key.endsWith('/last-applied-configuration') ? undefined : value,
    ),
  )
}
