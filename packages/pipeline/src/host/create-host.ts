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
  let isV1: Promise<boolean> | undefined
  return {
    run,
    lenient,
    reader: layered(store, cluster, isDeleted),
    schemaOf: catalogOf(surroundings).openApiOf,
    isV1: () => (isV1 ??= runsV1(surroundings)),
  }
}

/** Crossplane v2 serves Usages in a new group, and in the old one too. */
async function runsV1({ cluster, served }: Surroundings): Promise<boolean> {
  const { fromOpenApi } = catalogOf({ cluster, served })
  const hasUsageIn = async (group: string) =>
    (await fromOpenApi({ apiVersion: `${group}.crossplane.io/v1beta1`, kind: 'Usage' })) !== undefined
  return !(await hasUsageIn('protection')) && hasUsageIn('apiextensions')
}
