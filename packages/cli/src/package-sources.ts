import { readFileSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { deserialize, serialize } from 'node:v8'
import type { InitOptions, Packed } from '@crossweave/authoring'
import { isFresh } from './fresh.ts'
import { version } from './version.ts'

const HERE = fileURLToPath(import.meta.url)
/** Files of this ending are neither packed nor published. */
const KEPT = join(HERE, '../bundled/packages.cache')
const KEPT_FROM = join(HERE, '../bundled/packages.sources.cache')
const isReleased = version !== '0.0.0'

/** A build that was never released is on no registry, so a project gets a copy of the packages that are running now. */
export async function packageSources(): Promise<InitOptions> {
  if (isReleased) return { packages: { '@crossweave/cli': `^${version}` } }
  return isFresh(KEPT_FROM) ? (deserialize(readFileSync(KEPT)) as Packed) : pack()
}

/** Packing takes several times as long as converting, so the build does it once. */
export async function keepPackages(): Promise<void> {
  if (isReleased) return
  const { folders, ...packed } = await pack()
  writeFileSync(KEPT, serialize(packed))
  const compiled = folders.map((folder) => relative(join(KEPT, '..'), join(folder, 'dist/index.js')))
  writeFileSync(KEPT_FROM, JSON.stringify(compiled))
}

async function pack(): Promise<Packed> {
  return (await import('@crossweave/authoring')).packInstalled(HERE)
}
