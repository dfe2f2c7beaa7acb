import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Blob, blobPath, type Descriptor, type Image, jsonBlob, MEDIA_TYPES } from './oci.ts'

export interface Package {
  /** One for each platform. */
  images: Image[]
  /** Whether they go under an index. Several must. */
  indexed: boolean
  /** The name of the package inside its archive. */
  tag?: string
  /** What an archive in the format of `docker save` is to say of its layers, by their uncompressed digests. */
  layerSources?: Record<string, Descriptor>
}

/**
 * Writes a package into `folder` as an OCI layout, and gives its digest. A single image is also listed as `docker save`
 * would list it, which is the only kind of file that `crossplane xpkg push` and `crane push` read.
 */
export function writeLayout(folder: string, { images, indexed, tag, layerSources }: Package): string {
  mkdirSync(join(folder, 'blobs/sha256'), { recursive: true })
  const writeJson = (name: string, value: object) => writeFileSync(join(folder, name), JSON.stringify(value))
  const put = ({ descriptor, bytes }: Blob) => {
    writeFileSync(join(folder, blobPath(descriptor)), bytes)
    return descriptor
  }
  const manifests = images.map((image): Descriptor => {
    const [config, layers] = [put(jsonBlob(MEDIA_TYPES.config, image.config)), image.layers.map(put)]
    if (images.length === 1) {
      const saved = { Config: blobPath(config), RepoTags: [], Layers: layers.map(blobPath), LayerSources: layerSources }
      writeJson('manifest.json', [saved])
    }
    const { os, architecture, variant } = image.config
    const manifest = { schemaVersion: 2, mediaType: MEDIA_TYPES.manifest, config, layers }
    return { ...put(jsonBlob(MEDIA_TYPES.manifest, manifest)), platform: { os, architecture, variant } }
  })
  const [first] = manifests
  const top = first && !indexed ? first : put(jsonBlob(MEDIA_TYPES.index, indexOf(manifests)))
  const annotations = tag === undefined ? undefined : { 'org.opencontainers.image.ref.name': tag }
  writeJson('index.json', indexOf([{ ...top, annotations }]))
  writeJson('oci-layout', { imageLayoutVersion: '1.0.0' })
  return top.digest
}

function indexOf(manifests: Descriptor[]): object {
  return { schemaVersion: 2, mediaType: MEDIA_TYPES.index, manifests }
}
