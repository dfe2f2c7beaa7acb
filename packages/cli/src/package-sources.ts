import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { deserialize, serialize } from 'node:v8'
import type { InitOptions, Packed } from '@crossweave/authoring'
import { packageFolder, version } from './version.ts'

/** Only a checkout has it. */
const PACKED = join(packageFolder, 'packed.bin')
const isReleased = version !== '0.0.0'

/** A build that was never released is on no registry, so a project gets a copy of the packages that are running now. */
export async function packageSources(): Promise<InitOptions> {
  if (isReleased) return { packages: { '@crossweave/cli': `^${version}` } }
  return existsSync(PACKED) ? (deserialize(readFileSync(PACKED)) as Packed) : pack()
}

/** Packing takes several times as long as converting, so the build does it once. */
export async function keepPackages(): Promise<void> {
  if (!isReleased) writeFileSync(PACKED, serialize(await pack()))
}

async function pack(): Promise<Packed> {
  return (await import('@crossweave/authoring')).packInstalled(packageFolder)
}
