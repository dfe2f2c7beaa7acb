import { isUsage } from '@crossweave/graph'
import { type KubeObject, keyOf } from '@crossweave/resource'
import { identityOf } from '../host/store.ts'
import { textAt } from '../json.ts'
import { describeOther, endOf } from '../simulate/usages.ts'
import type { DiffEntry } from './model.ts'

/** Names the ends of Usages by their keys. */
export class UsageEnds {
  readonly #keys: Map<string, string>

  constructor(objects: readonly (readonly [string, KubeObject])[], keyFor: (under: string) => string) {
    this.#keys = new Map(objects.map(([under, object]) => [identityOf(keyOf(object)), keyFor(under)]))
  }

  /** Nothing for an object that is no Usage. */
  of(object: KubeObject): Pick<DiffEntry, 'by' | 'of'> {
    if (!isUsage(object)) return {}
    const [by, of] = [this.#name(object, 'by'), this.#name(object, 'of')]
    return { ...(by && { by }), ...(of && { of }) }
  }

  #name(usage: KubeObject, which: 'by' | 'of'): string | undefined {
    const end = endOf(usage, which)
    if (!end) {
      const kind = textAt(usage, ['spec', which, 'kind'])
      return kind && `the ${kind} that it selects`
    }
    return (
      this.#keys.get(identityOf(end)) ??
      this.#keys.get(identityOf({ ...end, namespace: undefined })) ??
      describeOther(end)
    )
  }
}
