import { type Graph, secretPaths } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, type KubeObject } from '@crossweave/resource'
import { isSecret } from '../host/store.ts'
import { isGenerated } from '../keys.ts'
import { SecretTexts } from './by-text.ts'
import { hide, hideKeys } from './hide.ts'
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
    // All the keys of a map that rests on a value are secret. The object's status and managedFields repeat them.
    const isMade = (path: FieldPath) =>
      !isSecret(object) && path.length > at.length + 2 && this.#paths.covers(path.slice(0, -1))
    const made = new Set(
      leavesOf(object, at).flatMap(([path]) => path.filter((_, depth) => isMade(path.slice(0, depth + 1)))),
    )
    const isSecretKey = (path: FieldPath) => {
      const key = String(path.at(-1)).replace(/^f:/, '')
      return made.has(key) || this.#texts.foundIn(key).length > 0
    }
    return hideKeys(hide(object, at, isHidden), at, isSecretKey) as KubeObject
  }
}
