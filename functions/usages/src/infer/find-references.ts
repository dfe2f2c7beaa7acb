import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { asText } from './clue.ts'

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
const ANY_MARKER = /Ref|ecret|configMap/
const MARKER_BUT_PROVIDER_CONFIG = /Ref(?<!providerConfigRef)|ecret|configMap/

/** A field that names another object. */
export interface Reference {
  /** The path to the field, with an index if it is a list. */
  path: FieldPath
  field: string
  name: string
  /** Holds whatever else the reference says: kind, namespace, API group. */
  details: LazyStruct
}

/** Every reference in an object's spec, at any depth. Most specs have none but `providerConfigRef`, so it is optional. */
export function findReferences(object: LazyStruct, providerConfigs: boolean): Reference[] {
  const marker = providerConfigs ? ANY_MARKER : MARKER_BUT_PROVIDER_CONFIG
  const spec = object.structAt('spec')
  return spec && marker.test(asText(spec)) ? referencesIn(spec, marker) : []
}

function referencesIn(spec: LazyStruct, marker: RegExp): Reference[] {
  const references: Reference[] = []

  function visit(value: LazyValue | undefined, path: FieldPath, field: string): void {
    if (typeof value === 'string' && field === 'secretName') {
      references.push({ path, field, name: value, details: LazyStruct.EMPTY })
    }
    if (typeof value !== 'object' || value === null) return
    const isReference = REFERENCE.test(field)
    if (!isReference && !marker.test(asText(value))) return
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

  visit(spec, ['spec'], 'spec')
  return references
}
