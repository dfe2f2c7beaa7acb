import type { FieldPath, KubeObject } from '@crossweave/resource'
import { isGenerated } from '../keys.ts'
import { GeneratedMask } from '../secrets/generated.ts'
import type { Tree } from './tree.ts'

/** Hides generated values in one XR's objects. One that another XR of the run made is known there by its text alone. */
export function withholder(tree: Tree, top: Tree): (object: KubeObject, at: FieldPath) => KubeObject {
  const masks = top.all().flatMap(([, each]) => {
    const { world, graph } = each.engine
    const resources = Object.fromEntries(world.keys.named(world.live()))
    if (each !== tree && !Object.keys(resources).some(isGenerated)) return []
    return { mask: new GeneratedMask(resources, graph), isOwn: each === tree }
  })
  return (object, at) => masks.reduce((masked, { mask, isOwn }) => mask.object(masked, isOwn ? at : ['other']), object)
}
