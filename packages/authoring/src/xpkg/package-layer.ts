import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toYaml } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type Layer, layerOf } from './layer.ts'
import { withScratch } from './scratch.ts'

/** Crossplane fetches only the layer with this annotation, and reads `package.yaml` from it. */
export const XPKG_ANNOTATION = { key: 'io.crossplane.xpkg', value: 'base' }

/** What Crossplane reads of a package: its metadata, then the objects that it installs. */
export function packageYaml(objects: JsonObject[]): string {
  return objects.map((object) => `---\n${toYaml(object, { sortKeys: false })}`).join('')
}

export function packageLayer(objects: JsonObject[]): Promise<Layer> {
  return withScratch(async (root) => {
    writeFileSync(join(root, 'package.yaml'), packageYaml(objects))
    const layer = await layerOf(root)
    return {
      ...layer,
      descriptor: { ...layer.descriptor, annotations: { [XPKG_ANNOTATION.key]: XPKG_ANNOTATION.value } },
    }
  })
}
