import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { findProgram, run } from '../../support/programs.js'

export interface Image {
  /** The folders of the unpacked layers, the lowest first. */
  layers: string[]
  config: { Entrypoint?: string[]; Cmd?: string[]; Env?: string[]; User?: string; WorkingDir?: string }
}

const PLATFORM = `--platform=linux/${process.arch === 'x64' ? 'amd64' : process.arch}`

/** Gives a function that pulls an image, and unpacks each layer once. `preloaded` are on the node already. */
export function imageStore(folder: string, preloaded: Record<string, Image>): (reference: string) => Promise<Image> {
  const crane = findProgram('crane')
  const unpacked = new Map<string, Promise<string>>()

  async function unpack(repository: string, digest: string): Promise<string> {
    const layer = join(folder, digest.slice(-12))
    mkdirSync(layer)
    const pipeline = '"$0" blob "$1" | tar --extract --gzip --numeric-owner --directory "$2"'
    await run('bash', '-o', 'pipefail', '-c', pipeline, crane, `${repository}@${digest}`, layer)
    return layer
  }

  return async (reference) => {
    if (preloaded[reference]) return preloaded[reference]
    const read = async (what: string) => JSON.parse(await run(crane, PLATFORM, what, reference))
    const [{ layers }, { config }] = await Promise.all([read('manifest'), read('config')])
    for (const { digest } of layers) {
      if (!unpacked.has(digest)) unpacked.set(digest, unpack(reference.replace(/[:@][^/]*$/, ''), digest))
    }
    return { layers: await Promise.all(layers.map(({ digest }) => unpacked.get(digest))), config }
  }
}
