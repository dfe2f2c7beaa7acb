// Crossplane's CLI keeps the package.yaml of each package that it has fetched, compressed.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { InputError } from '@crossweave/pipeline/files'

/** The package's source, then the start of its digest. */
export const CACHED_PACKAGE_FILE = /-sha256-[0-9a-f]+\.gz$/

/** Crossplane reads no more of a package.yaml than this. */
export const MAX_PACKAGE_BYTES = 200 * 2 ** 20

/** The folder that the CLI uses by default. It fails if there is none. */
export function findPackageCache(): string {
  const folder = process.env.CROSSPLANE_XPKG_CACHE || join(userCacheFolder(), 'crossplane', 'xpkg')
  if (existsSync(folder)) return folder
  const reason =
    "Crossplane's CLI has no package cache here: run crossplane dependency update-cache, or set CROSSPLANE_XPKG_CACHE"
  throw new InputError(reason, { file: folder })
}

export function readCachedPackage(file: string): string {
  try {
    return gunzipSync(readFileSync(file), { maxOutputLength: MAX_PACKAGE_BYTES }).toString()
  } catch (error) {
    throw new InputError(`cannot unpack this cached package (${(error as Error).message})`, { file })
  }
}

/** As Go's `os.UserCacheDir` has it. */
function userCacheFolder(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches')
  if (process.platform === 'win32') return process.env.LOCALAPPDATA ?? ''
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
}
