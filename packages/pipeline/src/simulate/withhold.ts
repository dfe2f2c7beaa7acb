import type { FieldPath, KubeObject } from '@crossweave/resource'
import { isGenerated } from '../keys.ts'
import { GeneratedMask } from '../secrets/generated.ts'
import type { Tree } from './tree.ts'

/** Hides the secrets in one XR's objects. A generated value that another XR of the run made is known there by its text alone. */
export function withholder(
  tree: Tree,
  top: Tree,
  { always = false } = {},
): (object: KubeObject, at: FieldPath) => KubeObject {
  const masks = top.all().flatMap(([, each]) => {
    const { world, graph } = each.engine
    const resources = Object.fromEntries(world.keys.named(world.live()))
    if (each !== tree && !Object.keys(resources).some(isGenerated)) return []
    return { mask: new GeneratedMask(resources, graph), isOwn: each === tree }
  })
  const { engine } = tree
  const secrets =
    engine.latest && (always || engine.secrets.isReal) ? engine.maskFor(engine.latest, engine.world.live()) : undefined
  // The mask goes by Crossplane's keys.
  const unders = new Map([...engine.world.live().keys()].map((under) => [engine.world.keys.nameOf(under), under]))
  return (object, at) => {
    const rest = masks.reduce((masked, { mask, isOwn }) => mask.object(masked, isOwn ? at : ['other']), object)
    return (
      secrets?.object(
        rest,
        at.map((key, depth) => (depth === 1 && unders.get(String(key))) || key),
      ) ?? rest
    )
  }
}
