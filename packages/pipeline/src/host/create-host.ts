import type { Reader } from '@crossweave/resource'
import { catalogOf } from '../schemas/catalog.ts'
import type { Host } from './run-step.ts'
import type { Inputs, Surroundings } from './scene.ts'
import { layered } from './store.ts'

/** A host that answers from the store and the given schemas, and then from the live cluster, if there is one. */
export function createHost(
  surroundings: Surroundings & Pick<Inputs, 'xrd'>,
  store: Reader,
  isDeleted: (identity: string) => boolean = () => false,
  cluster: Reader | undefined = surroundings.cluster,
): Host {
  const { run, lenient } = surroundings
  return { run, lenient, reader: layered(store, cluster, isDeleted), schemaOf: catalogOf(surroundings).openApiOf }
}
