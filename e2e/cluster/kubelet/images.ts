import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { findProgram, run } from '../../support/programs.js'

export interface Image {
  /** The unpacked file system. */
  root: string
  config: { Entrypoint?: string[]; Cmd?: string[]; Env?: string[]; User?: string; WorkingDir?: string }
}

const PLATFORM = `--platform=linux/${process.arch === 'x64' ? 'amd64' : process.arch}`

/** Gives a function that pulls and unpacks an image, once for each digest. `preloaded` are on the node already. */
export function imageStore(folder: string, preloaded: Record<string, Image>): (reference: string) => Promise<Image> {
  const crane = (...args: string[]) => run(findProgram('crane'), PLATFORM, ...args)
  const unpacked = new Map<string, Promise<Image>>()

  async function unpack(reference: string): Promise<Image> {
    const root = mkdtempSync(join(folder, 'image-'))
    await crane('export', reference, `${root}.tar`)
    await extract({ file: `${root}.tar`, cwd: root, preserveOwner: true, chmod: true, processUmask: 0 })
    rmSync(`${root}.tar`)
    return { root, config: JSON.parse(await crane('config', reference)).config }
  }

  return async (reference) => {
    if (preloaded[reference]) return preloaded[reference]
    const digest = await crane('digest', reference)
    if (!unpacked.has(digest)) unpacked.set(digest, unpack(reference))
    return unpacked.get(digest)
  }
}
