import type { Manifest } from '@crossweave/pipeline/files'
import { textAt } from '@crossweave/resource'
import { XRD } from '@crossweave/schemas'

const OPS = ['ops.crossplane.io/v1alpha1']

/** The kinds that a Configuration package may hold, each with the apiVersions that Crossplane reads. */
export const PACKAGED_KINDS: ReadonlyMap<string, readonly string[]> = new Map([
  [XRD, ['apiextensions.crossplane.io/v1', 'apiextensions.crossplane.io/v2']],
  ['Composition', ['apiextensions.crossplane.io/v1']],
  ['ManagedResourceActivationPolicy', ['apiextensions.crossplane.io/v1alpha1']],
  ['Operation', OPS],
  ['CronOperation', OPS],
  ['WatchOperation', OPS],
])

/** The rest of the kinds in those API groups. */
export const UNPACKAGED_KINDS: ReadonlySet<string> = new Set([
  'CompositionRevision',
  'EnvironmentConfig',
  'ManagedResourceDefinition',
  'Usage',
])

/**
 * Whether an object is meant to be of a packaged kind. Other tools have kinds called Composition and Operation too, but a
 * missing or misspelt apiVersion is a mistake to report, and no reason to leave the object out.
 */
export function isPackaged({ value }: Manifest): boolean {
  const apiVersion = textAt(value, ['apiVersion']) ?? ''
  return PACKAGED_KINDS.has(String(value.kind)) && /crossplane|^(apiextensions?|ops)\.|^[^/]*$/.test(apiVersion)
}

/** Such as `Composition network`. No two objects in a cluster have the same. */
export function titleOf({ value }: Manifest): string {
  return `${value.kind} ${textAt(value, ['metadata', 'name']) ?? 'with no name'}`
}
