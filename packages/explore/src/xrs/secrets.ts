import { isSecretPlace, looksSecret } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, textAt } from '@crossweave/resource'

interface OpenTexts {
  xrd?: Manifest
  required?: readonly Manifest[]
  /** Compositions whose literals may stand in a secret's place. */
  quoted?: readonly Manifest[]
}

const DASHED_NAME = /^[a-z][a-z\d]*([-.][a-z\d]+)+$/
/** All but white space, capitals, digits and ASCII punctuation. */
const OTHER_CHARACTER = /[^\sA-Z\d!-/:-@[-`{-~]/g

/**
 * The examples with their secrets replaced before anything is tried. A result shows its XR and what steps made of it,
 * which no mask could follow through an encoding.
 */
export function safeExamples(given: readonly Manifest[], { xrd, required = [], quoted = [] }: OpenTexts): Manifest[] {
  // A value that the XRD lists, or that names a required object, is no secret, and no other would do.
  const listed = JSON.stringify([xrd?.value, required.map(({ value }) => textAt(value, 'metadata.name'))])
  const source = JSON.stringify(quoted.map(({ value }) => value.spec))
  const isOpen = (text: string) => listed.includes(JSON.stringify(text)) || source.includes(text)
  return given.map((each) => ({ ...each, value: withoutSecrets(each.value, isOpen) }))
}

/** An object as it would be written, with text of the same shape for each secret. */
export function withoutSecrets(object: JsonObject, isOpen = (_: string) => false): JsonObject {
  const isSecret = (text: string, path: FieldPath) => {
    // A field such as `tlsSecret` holds the name of one, which a step may look up.
    const isName = /secret$/i.test(String(path.at(-1))) && DASHED_NAME.test(text)
    return !isName && !isOpen(text) && (looksSecret(text) || isSecretPlace(object, path))
  }
  const scrub = (value: JsonValue, path: FieldPath): JsonValue => {
    if (typeof value === 'string') return isSecret(value, path) ? shapeOf(value) : value
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((item, index) => scrub(item, [...path, index]))
    const entries = Object.entries(value).filter(([key]) => !key.endsWith('/last-applied-configuration'))
    return Object.fromEntries(entries.map(([key, each]) => [key, scrub(each, [...path, key])]))
  }
  const { status, ...written } = object
  return scrub(written, []) as JsonObject
}

function shapeOf(text: string): string {
  return text.replace(OTHER_CHARACTER, 'a').replace(/[A-Z]/g, 'A').replace(/\d/g, '0')
}
