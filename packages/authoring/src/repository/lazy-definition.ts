import { type Manifest, parseManifests, readText } from '@crossweave/pipeline/files'
import { getField, isObject } from '@crossweave/resource'

/** `spec.versions` as generators write it: from its key to the next that is indented no further. */
const VERSIONS = /^ {2}versions:[ \t]*\n(?:(?: {2}[- #].*|[ \t]*)(?:\n|$))*/m

/**
 * A provider has hundreds of CRDs, and nearly all their text is schemas that a run never needs. This gives the one CRD in
 * a file with its versions parsed when they are first read, or nothing if the file is laid out in another way.
 */
export function lazyDefinition(text: string, file: string): Manifest | undefined {
  if (/\n---/.test(text) || !VERSIONS.test(text)) return undefined
  let heads: Manifest[]
  try {
    heads = parseManifests(text.replace(VERSIONS, ''), file)
  } catch {
    return undefined
  }
  const value = heads.length === 1 ? heads[0]?.value : undefined
  if (!value || !isObject(value.spec)) return undefined

  let whole: Manifest | undefined
  const parsed = () => {
    whole ??= parseManifests(readText(file), file)[0]
    return whole as Manifest
  }
  Object.defineProperty(value.spec, 'versions', {
    enumerable: true,
    get: () => getField(parsed().value, ['spec', 'versions']),
  })
  return {
    value,
    file,
    placeOf: (...args) => parsed().placeOf(...args),
    placeInString: (...args) => parsed().placeInString(...args),
  }
}
