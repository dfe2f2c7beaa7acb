import type { InitOptions } from '@crossweave/authoring'
import { version } from './version.ts'

/** A build that was never released is on no registry, so a project gets a copy of the packages that are running now. */
export async function packageSources(): Promise<InitOptions> {
  if (version !== '0.0.0') return { packages: { '@crossweave/cli': `^${version}` } }
  return (await import('@crossweave/authoring')).packInstalled(import.meta.filename)
}
