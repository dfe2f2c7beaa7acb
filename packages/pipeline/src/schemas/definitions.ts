import { type DefinedKind, kindsOf, SchemaError } from '@crossweave/schemas'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'

/** One version of one kind, with the XRD or CRD that defines it. */
export interface Definition extends DefinedKind {
  manifest: Manifest
}

const read = new WeakMap<Manifest['value'], Definition[]>()

/** The versions that an XRD or a CRD serves, and those of an XRD's claim. */
export function kindsIn(manifest: Manifest): Definition[] {
  try {
    const kinds = read.get(manifest.value) ?? kindsOf(manifest.value).map((kind) => ({ ...kind, manifest }))
    read.set(manifest.value, kinds)
    return kinds
  } catch (error) {
    throw error instanceof SchemaError ? new InputError(error.message, manifest.placeOf(error.path)) : error
  }
}

/** The same, without claims. */
export function definitionsOf(manifest: Manifest): Definition[] {
  return kindsIn(manifest).filter(({ claims }) => !claims)
}
