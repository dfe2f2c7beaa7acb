import { existsSync } from 'node:fs'
import { localOffers, type Offer } from './local-base.ts'
import { type Image, platformOf } from './oci.ts'
import { registryOf } from './reference.ts'
import { remoteOffers } from './remote-base.ts'
import { withScratch } from './scratch.ts'

export const DEFAULT_BASE = 'gcr.io/distroless/nodejs24-debian13:nonroot'
export const DEFAULT_PLATFORMS = ['linux/amd64', 'linux/arm64']

/** The image of an index from which Crossplane reads a package's metadata. */
export const METADATA_PLATFORM = 'linux/amd64'

/** The platforms that `--platform` names, once or as a list with commas. */
export function parsePlatforms(lists: string[]): string[] {
  const platforms = [...new Set(lists.flatMap((list) => list.split(',').map((platform) => platform.trim())))]
  const wrong = platforms.find((platform) => !/^\w+\/\w+$/.test(platform))
  if (wrong !== undefined) throw new Error(`--platform takes OS/CPU, such as linux/arm64, not "${wrong}"`)
  if (platforms.length > 1 && !platforms.includes(METADATA_PLATFORM)) {
    throw new Error(
      `Crossplane reads a package for several platforms from its ${METADATA_PLATFORM} image: add that one`,
    )
  }
  return platforms
}

/** Finds each platform's base among `sources`, which are references or paths. Only a reference needs crane. */
export function loadBases(sources: string[], platforms: string[]): Promise<Image[]> {
  return withScratch(async (scratch) => {
    const offers: Offer[] = []
    for (const source of sources)
      offers.push(...(await (isLocal(source) ? localOffers : remoteOffers)(source, scratch)))
    const chosen = platforms.map((platform) => {
      const offer = offers.find((candidate) => platformOf(candidate) === platform)
      if (offer) return offer
      const offered = [...new Set(offers.map(platformOf))].join(', ')
      throw new Error(`no base image is for ${platform}, only for ${offered}: add a --base, or choose with --platform`)
    })
    const bases: Image[] = []
    for (const offer of chosen) bases.push(await offer.load())
    return bases
  })
}

/** A mistyped path must not be looked up in a registry, so a reference needs a registry's host or a tag. */
function isLocal(source: string): boolean {
  if (existsSync(source)) return true
  const isReference = source.includes(':') || (source.includes('/') && registryOf(source))
  if (isReference && !/^[-./]|\.(tar|tgz|gz)$/.test(source)) return false
  throw new Error(`the base ${source} does not exist. For an image in a registry, give its host and tag`)
}
