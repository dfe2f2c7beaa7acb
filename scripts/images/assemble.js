import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import { bundleFunction } from './bundle.js'
import { crane } from './crane.js'
import { manifestOf } from './functions.js'
import { packageYaml } from './package-yaml.js'

const OCI = 'application/vnd.oci.image'

/** Builds one function's package, an index of one image for each base, in the registry at `host`. */
export async function assemble(name, bases, { host, scratch }) {
  const { version, description, license } = manifestOf(name)
  const folder = join(scratch, name)
  mkdirSync(folder)
  await bundleFunction(name, join(folder, 'function'))
  writeFileSync(join(folder, 'package.yaml'), await packageYaml(name))
  // The bundle has no native code, so the same layers serve every platform. package.yaml must be the last.
  const layers = ['function', 'package.yaml'].map((content) => writeTar(`${folder}-${content}.tar`, folder, [content]))
  const labels = { title: `crossweave-${name}`, version, description, licenses: license }

  const repository = `${host}/crossweave-${name}`
  const images = []
  for (const { platform, reference, node } of bases) {
    const image = `${repository}:${platform.replace('/', '-')}`
    await crane([
      'mutate',
      reference,
      `--tag=${image}`,
      ...layers.map((layer) => `--append=${csv(layer)}`),
      `--entrypoint=${node},/function/main.js`,
      '--user=2000:2000',
      '--workdir=/',
      '--env=NODE_ENV=production',
      '--exposed-ports=8080/tcp,9443/tcp',
      ...Object.entries(labels).map(([key, value]) => `--label=${csv(`org.opencontainers.image.${key}=${value}`)}`),
    ])
    await markAsPackage(image)
    images.push(image)
  }
  const tag = `v${version}`
  await crane(['index', 'append', `--tag=${repository}:${tag}`, ...images.map((image) => `--manifest=${image}`)])
  return { reference: `${repository}:${tag}`, tag }
}

export async function writeArchive({ reference, tag }, file, layout) {
  await crane(['pull', '--format=oci', reference, layout])
  const indexFile = join(layout, 'index.json')
  const index = JSON.parse(readFileSync(indexFile, 'utf8'))
  index.manifests[0].annotations = { 'org.opencontainers.image.ref.name': tag }
  writeFileSync(indexFile, JSON.stringify(index))
  writeTar(file, layout, readdirSync(layout).sort())
}

/**
 * Annotates the layer with package.yaml, which no flag of crane's can, so that Crossplane fetches that layer alone.
 * A base in Docker's format differs from OCI only in its media types, which are changed on the way.
 */
async function markAsPackage(image) {
  const { config, layers } = JSON.parse(await crane(['manifest', image]))
  const manifest = {
    schemaVersion: 2,
    mediaType: `${OCI}.manifest.v1+json`,
    config: { ...config, mediaType: `${OCI}.config.v1+json` },
    layers: layers.map(({ mediaType, digest, size }, index) => ({
      mediaType: mediaType.replace('application/vnd.docker.image.rootfs.diff.tar.gzip', `${OCI}.layer.v1.tar+gzip`),
      digest,
      size,
      annotations: index === layers.length - 1 ? { 'io.crossplane.xpkg': 'base' } : undefined,
    })),
  }
  await crane(['edit', 'manifest', image, `--media-type=${manifest.mediaType}`], JSON.stringify(manifest))
}

/** No owners, times or umask, so that the same source gives the same digest, and uid 2000 can read but not write. */
function writeTar(file, cwd, paths) {
  const onWriteEntry = (entry) => {
    entry.stat.mode = entry.type === 'Directory' ? 0o755 : 0o644
  }
  create({ file, cwd, sync: true, portable: true, mtime: new Date(0), onWriteEntry }, paths)
  return file
}

/** crane splits the values of some flags at commas. */
function csv(text) {
  return `"${text.replaceAll('"', '""')}"`
}
