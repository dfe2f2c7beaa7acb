import { statSync } from 'node:fs'
import { type Manifest, onlyManifest, readManifests } from '@crossweave/pipeline/files'
import { Catalog, compositeTypeOf, type Included, isClaimFor, isOperation } from '@crossweave/pipeline/render'
import { getField } from '@crossweave/resource'

/** An XR's or a claim's file may hold other objects too, such as its Namespace or a Secret. */
export function pickComposite(all: Manifest[], composition: Manifest, file: string, xrd?: Manifest): Manifest {
  const [only] = all
  const type = compositeTypeOf(composition)
  if (only && all.length === 1 && only.value.kind !== 'Composition' && !isOperation(only)) return only
  const isXr = ({ value }: Manifest) => value.kind === type.kind
  const isClaim = ({ value }: Manifest) => isClaimFor(value, type, xrd)
  if (!all.some(isXr) && all.some(isClaim)) return onlyManifest(all, isClaim, 'claim', file)
  return onlyManifest(all, isXr, type.kind || 'XR', file)
}

export function pickDefinition(all: Manifest[], composition: Manifest, file: string): Manifest {
  const what = 'CompositeResourceDefinition'
  const { kind } = compositeTypeOf(composition)
  const fitting = all.filter(({ value }) => value.kind === what && getField(value, 'spec.names.kind') === kind)
  return onlyManifest(fitting.length > 0 ? fitting : all, ({ value }) => value.kind === what, what, file)
}

/** The XRD that a Composition is for, if it was included. */
export function findDefinition(included: readonly Included[], composition: Manifest): Manifest | undefined {
  return new Catalog(included).definitionOf(compositeTypeOf(composition))
}

/** The Composition that Crossplane would select for the one XR or claim in a file. */
export function selectComposition(all: Manifest[], included: readonly Included[], file: string): Manifest {
  const catalog = new Catalog(included)
  const isComposed = ({ value }: Manifest) =>
    all.length === 1 || catalog.composes({ apiVersion: String(value.apiVersion), kind: String(value.kind) })
  return catalog.selectOnly(onlyManifest(all, isComposed, 'XR or claim that these Compositions are for', file))
}

/**
 * What is named in a Composition's place. A folder, and a file of several Compositions, `isIncluded`. `only` is the one
 * Composition in the file or directly in the folder. Without it, the XR has to select one.
 */
export function readCompositions(path: string): { only?: Manifest; isIncluded: boolean } {
  const stats = path === '-' ? undefined : statSync(path, { throwIfNoEntry: false })
  const isComposition = ({ value }: Manifest) => value.kind === 'Composition'
  if (!stats?.isDirectory()) {
    const all = readManifests(path)
    if (stats?.isFile() && all.filter(isComposition).length > 1) return { isIncluded: true }
    return { only: onlyManifest(all, isComposition, 'Composition', path), isIncluded: false }
  }
  try {
    const [only, second] = readManifests(path).filter(isComposition)
    return { only: second ? undefined : only, isIncluded: true }
  } catch {
    // The search of a repository passes over files that are not its concern, and reports the others.
    return { isIncluded: true }
  }
}
