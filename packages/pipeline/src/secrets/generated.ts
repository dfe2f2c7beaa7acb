import { type Graph, secretPaths } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject } from '@crossweave/resource'
import { isSecret } from '../host/store.ts'
import { isGenerated } from '../keys.ts'
import { SecretTexts } from './by-text.ts'
import { hide } from './mask.ts'
import { leavesOf, PathSet } from './paths.ts'
import { dataOf } from './trace.ts'

/** Hides generated values, and what was made of them. Unlike what providers make up, they may be a real cluster's. */
export class GeneratedMask {
  readonly #texts = new SecretTexts()
  readonly #paths = new PathSet()

  /** Both have the keys that people use. */
  constructor(resources: Record<string, KubeObject>, graph: Graph) {
    for (const [key, object] of Object.entries(resources)) {
      if (!isGenerated(key) || !isSecret(object)) continue
      for (const text of dataOf(object)) this.#texts.add(text)
      this.#paths.add(['resources', key, 'data'])
    }
    const carried = graph.carried?.filter(({ reads }) =>
      reads.some(({ of, secret }) => secret && 'resource' in of && isGenerated(of.resource)),
    )
    for (const path of secretPaths({ edges: [], carried })) {
      this.#paths.add(path)
      // A provider reports it back, and an old object has it too.
      for (const [, value] of leavesOf(getField({ resources }, path))) if (value) this.#texts.add(String(value))
    }
  }

  /** `at` is `resources` and a key, or empty for the XR. */
  object(object: KubeObject, at: FieldPath): KubeObject {
    const isHidden = (path: FieldPath, value: JsonValue) =>
      typeof value !== 'object' && (this.#paths.covers(path) || this.#texts.foundIn(value).length > 0)
    return hide(object, at, isHidden) as KubeObject
  }
}
