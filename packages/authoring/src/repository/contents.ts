import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { formatPlace, InputError, type Manifest } from '@crossweave/pipeline/files'
import { summarize, textAt } from '@crossweave/resource'
import { didYouMean, suggest } from '@crossweave/schemas'
import { needsBundling } from '../bundle/imports.ts'
import { scriptStepsOf } from '../steps.ts'
import { isPackaged, PACKAGED_KINDS, titleOf, UNPACKAGED_KINDS } from './kinds.ts'
import type { Repository } from './read-repository.ts'

/** What Kubernetes takes for the name of a custom resource. */
const OBJECT_NAME = /^(?=.{1,253}$)[a-z0-9]+((-+|\.)[a-z0-9]+)*$/

/** The objects of a repository that belong in a bundle or a package, each once. */
export function contentsOf({ manifests }: Repository): Manifest[] {
  const byTitle = new Map<string, Manifest>()
  for (const manifest of manifests) {
    const [mistake] = mistakesInType(manifest)
    if (mistake) throw mistake
    if (!isPackaged(manifest)) continue
    checkName(manifest)
    const first = byTitle.get(titleOf(manifest))
    if (!first) byTitle.set(titleOf(manifest), manifest)
    else if (!isCopy(first, manifest)) {
      const reason = `${titleOf(manifest)} is also in ${formatPlace(first.placeOf())}, and a cluster can hold only one`
      throw new InputError(`${reason}: rename one, or leave one out with --ignore`, manifest.placeOf())
    }
  }
  return [...byTitle.values()]
}

/** A slip in `kind` or `apiVersion`, for which an object would be passed over here or refused by Crossplane. */
export function mistakesInType(manifest: Manifest): InputError[] {
  const apiVersion = textAt(manifest.value, ['apiVersion']) ?? ''
  const kind = textAt(manifest.value, ['kind']) ?? ''
  if (isPackaged(manifest)) {
    const known = PACKAGED_KINDS.get(kind) ?? []
    const reason = `the apiVersion of a ${kind} must be ${known.join(' or ')}`
    return known.includes(apiVersion) ? [] : [new InputError(reason, manifest.placeOf(['apiVersion']))]
  }
  if (!/^(apiextensions|ops)\.crossplane\.io\//.test(apiVersion) || UNPACKAGED_KINDS.has(kind)) return []
  const meant = suggest(kind, PACKAGED_KINDS.keys())
  const reason = kind ? `${apiVersion} has no kind ${kind}${didYouMean(meant)}` : 'this object has no kind'
  return [new InputError(reason, manifest.placeOf(['kind']))]
}

/** Says which other kinds of object a repository has, and where. A package's metadata counts as taken. */
export function noteOnOthers({ files }: Repository, metadataFile?: string): string[] {
  const places = new Map<string, Set<string>>()
  for (const { path, kinds } of files) {
    for (const kind of kinds) {
      const isMetadata = path === metadataFile && (kind === 'Configuration' || kind === 'Project')
      if (!PACKAGED_KINDS.has(kind) && !isMetadata) places.set(kind, (places.get(kind) ?? new Set()).add(path))
    }
  }
  const listed = Array.from(places, ([kind, all]) => `${kind} (${summarize([...all], 1)})`)
  return listed.length > 0 ? [`left out objects of other kinds: ${listed.join(', ')}`] : []
}

function checkName(manifest: Manifest): void {
  if (OBJECT_NAME.test(textAt(manifest.value, ['metadata', 'name']) ?? '')) return
  const reason = `this ${manifest.value.kind} needs a name of small letters and digits, joined by - or .`
  throw new InputError(reason, manifest.placeOf(['metadata', 'name']))
}

// The same words in two folders may name two different scripts.
function isCopy(a: Manifest, b: Manifest): boolean {
  const namesFiles = scriptStepsOf(a.value).some((step) => needsBundling(step, a))
  return isDeepStrictEqual(a.value, b.value) && (!namesFiles || dirname(a.file) === dirname(b.file))
}
