import { dirname, join } from 'node:path'
import { InputError, type Manifest, manifestFiles, parseManifests, readText } from '@crossweave/pipeline/files'

/** The objects in the files beside a Composition, and in an `examples` folder there, that mention a kind. */
export function neighboursOf(file: string, kind: string): Manifest[] {
  const folders = [dirname(file), join(dirname(file), 'examples')]
  const mention = new RegExp(`kind["']?\\s*:\\s*["']?${kind.replace(/[^\w-]/g, '')}\\b`)
  return folders
    .flatMap((folder) => unlessUnreadable(() => manifestFiles(folder)))
    .flatMap((path) =>
      unlessUnreadable(() => {
        const text = readText(path)
        return mention.test(text) ? parseManifests(text, path) : []
      }),
    )
}

// Nobody asked for these files to be checked, so what is wrong with them is not a finding.
function unlessUnreadable<T>(read: () => T[]): T[] {
  try {
    return read()
  } catch (error) {
    if (error instanceof InputError) return []
    throw error
  }
}
