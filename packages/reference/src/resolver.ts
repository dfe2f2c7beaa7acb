import type { JsonObject } from '@crossweave/proto'
import { ignoreNotFound, type Reader } from '@crossweave/resource'
import { lookupsFor } from './lookups.ts'
import type { Lookup, MultiResolution, MultiResolutionRequest, Resolution, ResolutionRequest } from './model.ts'
import { resolve, resolveMultiple } from './resolve.ts'

export interface Resolver {
  resolve(request: ResolutionRequest): Promise<Resolution>
  resolveMultiple(request: MultiResolutionRequest): Promise<MultiResolution>
}

/** Resolves against a cluster. An error of the client, other than a missing object, fails under any policy. */
export function createResolver(reader: Reader): Resolver {
  const fetchAll = async (lookups: Lookup[]) =>
    (await Promise.all(lookups.map((lookup) => fetchOne(reader, lookup)))).flat()
  return {
    resolve: async (request) => resolve(request, await fetchAll(lookupsFor(request))),
    resolveMultiple: async (request) => resolveMultiple(request, await fetchAll(lookupsFor(request))),
  }
}

async function fetchOne(reader: Reader, lookup: Lookup): Promise<JsonObject[]> {
  if (lookup.name === undefined) return reader.list(lookup)
  const object = await ignoreNotFound(reader.get(lookup))
  return object ? [object] : []
}
