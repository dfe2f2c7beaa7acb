import type { JsonObject } from '@crossweave/proto'
import { type Destination, deliver } from './deliver.ts'
import { withLayers } from './layer.ts'
import { type ImageConfig, MEDIA_TYPES } from './oci.ts'
import { packageLayer, XPKG_ANNOTATION } from './package-layer.ts'

/** Makes a package that holds only these objects, its metadata first, and gives its digest. A file needs no crane. */
export async function writeConfigurationPackage(objects: JsonObject[], destination: Destination): Promise<string> {
  const layer = await packageLayer(objects)
  // Pushing from a file loses a layer's annotation. Crossplane's CLI restores it from this label, and crane from
  // `layerSources`.
  const Labels = { [`${XPKG_ANNOTATION.key}:${layer.descriptor.digest}`]: XPKG_ANNOTATION.value }
  const layerSources = { [layer.diffId]: { ...layer.descriptor, mediaType: MEDIA_TYPES.dockerLayer } }
  const config: ImageConfig = {
    os: 'linux',
    architecture: 'amd64',
    config: { Labels },
    rootfs: { type: 'layers', diff_ids: [] },
  }
  return deliver({ images: [withLayers({ config, layers: [] }, [layer])], indexed: false, layerSources }, destination)
}
