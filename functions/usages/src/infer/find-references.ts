import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { mentions } from './clue.ts'

/** Crossplane's own fields in the spec of a nested XR or claim, and places that a resource writes to. */
const NOT_DEPENDENCIES = new Set([
  'crossplane',
  'claimRef',
  'compositionRef',
  'compositionRevisionRef',
  'environmentConfigRefs',
  'resourceRef',
  'resourceRefs',
  'publishConnectionDetailsTo',
  'writeConnectionSecretToRef',
])

const REFERENCE = /(Refs?|^imagePullSecrets|^configMap|^secret|^secretName)$/
const MARKERS = ['Ref', 'ecret', 'configMap'].map((text) => Buffer.from(text))

/** A field that names another object. */
export interface Reference {
  /** The path to the field, with an index if it is a list. */
  path: FieldPath
  field: string
  name: string
  /** Holds whatever else the reference says: kind, namespace, API group. */
  details: LazyStruct
}

/** Every reference in an object's spec, at any depth. */
export function findReferences(object: LazyStruct): Reference[] {
  const references: Reference[] = []

  function visit(value: LazyValue | undefined, path: FieldPath, field: string): void {
    if (typeof value === 'string' && field === 'secretName') {
      references.push({ path, field, name: value, details: LazyStruct.EMPTY })
    }
    if (typeof value !== 'object' || value === null) return
    const isReference = REFERENCE.test(field)
    if (!isReference && !MARKERS.some((marker) => mentions(value, marker))) return
    if (value instanceof LazyList) {
      for (let i = 0; i < value.length; i++) visit(value.get(i), [...path, i], field)
      return
    }
    const name = isReference ? value.stringAt('name') : undefined
    if (name) {
      references.push({ path, field, name, details: value })
      return
    }
    for (const [key, member] of value.entries()) {
      if (path.length > 1 || !NOT_DEPENDENCIES.has(key)) visit(member, [...path, key], key)
    }
  }

  visit(object.structAt('spec'), ['spec'], 'spec')
  return references
}
