import { existsSync, mkdtempSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { compressed } from './layer.ts'
import {
  type Blob,
  blobOf,
  blobPath,
  type Descriptor,
  digestOf,
  type Image,
  type ImageConfig,
  MEDIA_TYPES,
  readJson,
} from './oci.ts'

/** An image that could be a base. Its layers are read only if it is chosen. */
export interface Offer {
  os: string
  architecture: string
  load(): Promise<Image>
}

/** An index or an image's manifest. */
export type Listing = { manifests: Descriptor[] } | { config: Descriptor; layers: Descriptor[] }

/** The images in an OCI layout, an OCI archive or an archive from `docker save`. */
export async function localOffers(path: string, scratch: string): Promise<Offer[]> {
  const unreadable = (cause: Error): never => {
    const kinds = 'an OCI archive, an OCI layout, or an archive from docker save'
    throw new Error(`the base ${path} is not ${kinds}: ${cause.message}`, { cause })
  }
  const offers = await offersAt(path, scratch).catch(unreadable)
  return offers.map((offer) => ({ ...offer, load: () => offer.load().catch(unreadable) }))
}

export async function offersAt(path: string, scratch: string): Promise<Offer[]> {
  let folder = path
  if (statSync(path).isFile()) {
    folder = mkdtempSync(join(scratch, 'base-'))
    await extract({ file: path, cwd: folder, strict: true })
    // Docker writes an index too, but one that lists platforms it did not save.
    if (existsSync(join(folder, 'manifest.json'))) return savedOffers(folder)
  }
  if (!existsSync(join(folder, 'index.json'))) throw new Error('it has no index.json')
  return layoutOffers(folder, readJson(join(folder, 'index.json')))
}

function layoutOffers(folder: string, listing: Listing): Offer[] {
  const fileOf = (descriptor: Descriptor) => join(folder, blobPath(descriptor))
  if ('manifests' in listing) return listing.manifests.flatMap((each) => layoutOffers(folder, readJson(fileOf(each))))
  const config = readJson<ImageConfig>(fileOf(listing.config))
  const layerAt = ({ mediaType, digest }: Descriptor): Blob => {
    const bytes = readFileSync(join(folder, blobPath({ digest })))
    if (digestOf(bytes) !== digest) throw new Error(`its layer ${digest} is damaged`)
    // Docker's format differs from OCI only in its media types.
    return blobOf(mediaType === MEDIA_TYPES.dockerLayer ? MEDIA_TYPES.layer : mediaType, bytes)
  }
  return [offerOf(config, () => listing.layers.map(layerAt))]
}

function savedOffers(folder: string): Offer[] {
  return readJson<{ Config: string; Layers: string[] }[]>(join(folder, 'manifest.json')).map(({ Config, Layers }) => {
    const config = readJson<ImageConfig>(join(folder, Config))
    const layerAt = (path: string, index: number): Blob => {
      const bytes = readFileSync(join(folder, path))
      // Docker saves layers uncompressed, and crane compressed.
      return digestOf(bytes) === config.rootfs.diff_ids[index] ? compressed(bytes) : blobOf(MEDIA_TYPES.layer, bytes)
    }
    return offerOf(config, () => Layers.map(layerAt))
  })
}

function offerOf(config: ImageConfig, readLayers: () => Blob[]): Offer {
  return { os: config.os, architecture: config.architecture, load: async () => ({ config, layers: readLayers() }) }
}
