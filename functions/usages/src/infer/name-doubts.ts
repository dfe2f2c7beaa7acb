import type { LazyStruct } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isManaged, serviceOf } from './api-groups.ts'
import { nounOf, wordsOf } from './kind-fit.ts'
import type { Rated } from './suitability.ts'

/** Many of a cloud's services each have a kind of such a name. */
const COMMON_NOUNS = new Set(wordsOf('cluster instance server user application workspace environment'))

/** The settings within which a service's names are unique. */
const PLACES = [
  ...['region', 'resourceGroupName', 'project'].map((field) => ['spec', 'forProvider', field]),
  ['spec', 'providerConfigRef', 'name'],
]

/** The `clusterName` of an EKS Addon may well not be the RDS Cluster of that name, even if the XR has no other. */
export function mayMeanOwnService(dependent: LazyStruct, path: FieldPath, { candidate, isKin }: Rated): boolean {
  if (isKin || !isManaged(dependent)) return false
  const [noun = '', ...more] = nounOf(path)
  const service = serviceOf(candidate.group)
  const isNamedAround = path.some((step) => wordsOf(String(step)).includes(service))
  return more.length === 0 && COMMON_NOUNS.has(noun) && !isNamedAround
}

/** Whether a resource of the dependent's own service is in another region, resource group, project or account. */
export function isElsewhere(dependent: LazyStruct, { candidate, isKin }: Rated): boolean {
  return (
    isKin &&
    PLACES.some((path) => {
      const [here, there] = [dependent.stringAt(...path), candidate.object.stringAt(...path)]
      return here !== undefined && there !== undefined && here !== there
    })
  )
}

/** Where a dependent is, as a key. */
export const placeOf = (dependent: LazyStruct): string => PLACES.map((path) => dependent.stringAt(...path)).join('\0')
