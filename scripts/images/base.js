import { existsSync, mkdtempSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { crane } from './crane.js'

/** Finds each platform's base among `sources`, and gives its place in the registry and its path to Node. */
export async function loadBases(sources, platforms, { host, scratch }) {
  const references = []
  for (const [index, source] of sources.entries()) {
    references.push(isLocal(source) ? await pushLocal(source, `${host}/source-${index}`, scratch) : source)
  }
  const offers = (await Promise.all(references.map(imagesOf))).flat()
  const bases = []
  for (const platform of platforms) {
    const offer = offers.find((candidate) => candidate.platform === platform)
    if (!offer) {
      const offered = offers.map((candidate) => candidate.platform).join(', ')
      throw new Error(`no base image is for ${platform}, only for ${offered}: add a --base, or choose with --platform`)
    }
    const reference = `${host}/base:${platform.replace('/', '-')}`
    await crane(['copy', offer.reference, reference])
    bases.push({ platform, reference, node: nodeOf(JSON.parse(await crane(['config', reference])).config) })
  }
  return bases
}

/** A mistyped path must not be looked up in a registry. */
function isLocal(source) {
  if (existsSync(source)) return true
  if (/^[./]|\.(tar|tgz|gz)$/.test(source)) throw new Error(`the base ${source} does not exist`)
  return false
}

async function pushLocal(path, reference, scratch) {
  let folder = path
  const unreadable = `the base ${path} is not an OCI archive, an OCI layout, or an archive from docker save`
  if (statSync(path).isFile()) {
    folder = mkdtempSync(join(scratch, 'base-'))
    await extract({ file: path, cwd: folder, strict: true }).catch((cause) => {
      throw new Error(`${unreadable}: ${cause.message}`, { cause })
    })
  }
  // Docker writes an index too, but one that lists platforms it did not save.
  if (folder !== path && existsSync(join(folder, 'manifest.json'))) {
    await crane(['push', path, reference])
  } else if (existsSync(join(folder, 'index.json'))) {
    const { manifests } = JSON.parse(readFileSync(join(folder, 'index.json'), 'utf8'))
    await crane(['push', folder, reference, ...(manifests.length > 1 ? ['--index'] : [])])
  } else {
    throw new Error(unreadable)
  }
  return reference
}

/** Asked for a platform, crane gives a single image whatever it is for, so each one's own word is taken instead. */
async function imagesOf(source) {
  const reference = await crane(['digest', '--full-ref', source])
  const [repository] = reference.split('@')
  const { manifests } = JSON.parse(await crane(['manifest', reference]))
  const offer = (image, { os, architecture }) => ({ reference: image, platform: `${os}/${architecture}` })
  if (!manifests) return [offer(reference, JSON.parse(await crane(['config', reference])))]
  const offers = manifests.map(({ digest, platform }) => {
    const image = `${repository}@${digest}`
    return platform ? offer(image, platform) : imagesOf(image)
  })
  return (await Promise.all(offers)).flat()
}

/** Distroless images have Node as their entrypoint, and not on PATH. */
function nodeOf(config) {
  const [entrypoint = ''] = config?.Entrypoint ?? []
  return entrypoint.endsWith('/node') ? entrypoint : 'node'
}
