import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { craneAt } from './crane.ts'
import { type Listing, localOffers, type Offer } from './local-base.ts'
import type { ImageConfig } from './oci.ts'

/**
 * The images at a reference. Asked for a platform, crane gives a lone image whatever it is for, so each is asked
 * itself.
 */
export async function remoteOffers(source: string, scratch: string): Promise<Offer[]> {
  const ask = (...args: string[]) => craneAt(source, 'read the base', args)
  const [repository, topDigest] = (await ask('digest', '--full-ref', source)).split('@')

  async function offersAt(digest: string | undefined, platform?: Omit<Offer, 'load'>): Promise<Offer[]> {
    const reference = `${repository}@${digest}`
    const load = async () => {
      const layout = join(mkdtempSync(join(scratch, 'base-')), 'layout')
      await ask('pull', '--format=oci', reference, layout)
      const [pulled] = await localOffers(layout, scratch)
      if (!pulled) throw new Error(`the base ${source} holds no image`)
      return pulled.load()
    }
    if (platform) return [{ ...platform, load }]
    const listing = JSON.parse(await ask('manifest', reference)) as Listing
    if ('manifests' in listing) {
      return (await Promise.all(listing.manifests.map((each) => offersAt(each.digest, each.platform)))).flat()
    }
    const { os, architecture } = JSON.parse(await ask('config', reference)) as ImageConfig
    return [{ os, architecture, load }]
  }
  return offersAt(topDigest)
}
