import { apiGroup, getField } from '@crossweave/resource'
import { type DefinedKind, type KindName, kindsOf, SchemaError } from '@crossweave/schemas'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectsAt, textAt } from '../json.ts'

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

/** Why the XRD or CRD of a kind has no such version of it, or `undefined` if it has, or defines another kind. */
export function unservedBy(manifest: Manifest | undefined, { apiVersion, kind }: KindName): string | undefined {
  if (!manifest || textAt(manifest.value, 'spec.group') !== apiGroup(apiVersion)) return undefined
  if (!['names', 'claimNames'].some((names) => textAt(manifest.value, ['spec', names, 'kind']) === kind))
    return undefined
  const served = new Set(kindsIn(manifest).map((each) => each.apiVersion))
  if (served.has(apiVersion)) return undefined
  return `${kind} is not served in ${apiVersion}: its definition in ${manifest.file} serves ${[...served].join(' and ') || 'no version'}`
}

/** The versions that an XRD or a CRD serves, without claims. */
export function definitionsOf(manifest: Manifest): Definition[] {
  return kindsIn(manifest).filter(({ claims }) => !claims)
}

/** One that lists no field at all was written only to give a kind's names and scope, and is not what a cluster has. */
export function listsFields({ value }: Manifest): boolean {
  return objectsAt(value, 'spec.versions').some((version) => getField(version, 'schema.openAPIV3Schema.properties'))
}
