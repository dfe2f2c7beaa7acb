import type { JsonObject } from '@crossweave/proto'
import { METADATA_PLATFORM } from './base.ts'
import { type Destination, deliver } from './deliver.ts'
import { layerOf, withLayers } from './layer.ts'
import { type Image, type ImageConfig, platformOf } from './oci.ts'
import { packageLayer } from './package-layer.ts'

/** The folder of an image that holds the function's code. */
export const FUNCTION_FOLDER = 'function'

export interface FunctionContents {
  /** A folder whose files go to the root of every platform's image. */
  root: string
  /** The file that Node runs, from `FUNCTION_FOLDER`. */
  main: string
  /** The `Function` metadata, then any CRDs of its input. */
  objects: JsonObject[]
  /** The values of the labels `org.opencontainers.image.*`. */
  about: { title: string; version?: string; description?: string; licenses?: string }
}

/** Makes a function package, with an image for each base, and gives its digest. */
export async function writeFunctionPackage(
  contents: FunctionContents,
  bases: Image[],
  destination: Destination,
): Promise<string> {
  // Where a push from a file has lost the annotation, Crossplane takes the topmost package.yaml.
  const layers = [await layerOf(contents.root), await packageLayer(contents.objects)]
  const images = bases.map((base) => {
    const config = { ...base.config, config: settingsFor(contents, base.config.config) }
    return withLayers({ ...base, config }, layers)
  })
  // Crossplane cannot read an index that lacks this platform, but it reads a lone image of any.
  const indexed = bases.some(({ config }) => platformOf(config) === METADATA_PLATFORM)
  const { version } = contents.about
  return deliver({ images, indexed, tag: version && `v${version.replace('+', '_')}` }, destination)
}

function settingsFor({ main, about }: FunctionContents, base: ImageConfig['config'] = {}): ImageConfig['config'] {
  // Distroless images have Node as their entrypoint, and not on PATH.
  const [entrypoint = ''] = base?.Entrypoint ?? []
  const labels = Object.entries(about).map(([key, value]) => [`org.opencontainers.image.${key}`, value])
  return {
    ...base,
    Entrypoint: [entrypoint.endsWith('/node') ? entrypoint : 'node', `/${FUNCTION_FOLDER}/${main}`],
    Cmd: undefined,
    User: '2000:2000',
    WorkingDir: '/',
    Env: [...(base?.Env ?? []).filter((each) => !each.startsWith('NODE_ENV=')), 'NODE_ENV=production'],
    ExposedPorts: { '8080/tcp': {}, '9443/tcp': {} },
    Labels: { ...base?.Labels, ...Object.fromEntries(labels) },
  }
}
