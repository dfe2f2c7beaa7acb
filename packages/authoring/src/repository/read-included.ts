import { existsSync, readFileSync } from 'node:fs'
import { InputError, type Manifest, parseManifests, readManifests, readText } from '@crossweave/pipeline/files'
import { isDefinition } from '@crossweave/schemas'
import { mistakesInType } from './contents.ts'
import { isPackaged } from './kinds.ts'
import { lazyDefinition } from './lazy-definition.ts'
import { readRepository } from './read-repository.ts'
import { isFolder } from './walk.ts'

const PROVIDER_DEFINITIONS = ['CustomResourceDefinition', 'ManagedResourceDefinition']
const DECLARES_API = /(^kind|"kind")\s*:\s*["']?Composit(ion|eResourceDefinition)\b/m

/**
 * The Compositions, XRDs and CRDs in some files and folders, as they are written. A folder is searched as `bundle` and
 * `package` search it, and `warn` is told what that left out.
 */
export function readIncluded(paths: readonly string[], warn: (message: string) => void = () => {}): Manifest[] {
  return paths.flatMap((path) => {
    const { manifests, warnings } = isFolder(path) ? readFolder(path) : { manifests: readManifests(path), warnings: [] }
    const [mistake] = manifests.flatMap(mistakesInType)
    if (mistake) throw mistake
    const wanted = manifests.filter(isWanted)
    if (wanted.length === 0) throw nothingFound(path, manifests, warnings)
    for (const warning of warnings) warn(warning)
    return wanted
  })
}

function readFolder(folder: string): { manifests: Manifest[]; warnings: string[] } {
  const unread: string[] = []
  const onError = (error: InputError) => {
    if (declaresApi(error.place?.file)) throw error
    unread.push(`left out ${error.message}`)
  }
  const { manifests, files, warnings } = readRepository(folder, { onError })
  const parsed = new Set(manifests.map(({ file }) => file))
  const definitions = files
    .filter(({ path, mentions }) => !parsed.has(path) && PROVIDER_DEFINITIONS.some((kind) => mentions.has(kind)))
    .flatMap(({ path }) => {
      const text = readText(path)
      try {
        return lazyDefinition(text, path) ?? parseManifests(text, path)
      } catch (error) {
        // A template is no YAML until it is filled in.
        if (!(error instanceof InputError && text.includes('{{'))) throw error
        unread.push(`left out ${path}, as it is a template`)
        return []
      }
    })
    .filter(({ value }) => PROVIDER_DEFINITIONS.includes(String(value.kind)))
  return { manifests: [...manifests, ...definitions], warnings: [...warnings, ...unread] }
}

/** Whether a file that could not be read is meant to hold a Composition or an XRD. Without it, an XR would seem to have none. */
function declaresApi(file: string | undefined): boolean {
  if (file === undefined || !existsSync(file)) return false
  try {
    return DECLARES_API.test(readFileSync(file, 'latin1').replaceAll('\0', ''))
  } catch {
    return true
  }
}

function isWanted(manifest: Manifest): boolean {
  return manifest.value.kind === 'Composition' ? isPackaged(manifest) : isDefinition(manifest.value)
}

function nothingFound(path: string, [first]: readonly Manifest[], leftOut: string[]): InputError {
  const nothing = 'found no Composition, XRD or CRD to include'
  if (isFolder(path)) return new InputError([`${nothing} in this folder`, ...leftOut].join('; '), { file: path })
  const instead = first ? `only ${first.value.kind ?? 'an object with no kind'}` : 'as the file is empty'
  return new InputError(`${nothing}, ${instead}`, first?.placeOf(['kind']) ?? { file: path })
}
