import { ignoreNotFound, type Reader } from '@crossweave/resource'
import type { Host } from './run-step.ts'
import type { Surroundings } from './scene.ts'
import { findSchema } from './schemas.ts'
import { layered } from './store.ts'

/** A host that answers from the store and the given schemas, and then from the live cluster, if there is one. */
export function createHost(
  { run, schemas = [], cluster }: Surroundings,
  store: Reader,
  isDeleted: (identity: string) => boolean = () => false,
): Host {
  return {
    run,
    reader: layered(store, cluster, isDeleted),
    async schemaOf(selector) {
      const given = findSchema(schemas, selector)
      if (given || !cluster?.openApi) return given
      const document = await ignoreNotFound(cluster.openApi(selector.apiVersion))
      return document && findSchema([document], selector)
    },
  }
}
