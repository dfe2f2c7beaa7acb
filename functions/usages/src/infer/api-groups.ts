import type { LazyStruct } from '@crossweave/proto'
import { apiGroup } from '@crossweave/resource'

/** Many providers share one of these, so it does not tell them apart. */
const SHARED_DOMAIN = /^((m|jet)\.)*([^.]+\.[^.]+|[^.]+)$/

export const groupOf = (object: LazyStruct): string => apiGroup(object.stringAt('apiVersion') ?? '')

/** Whether a provider reconciles the object. */
export const isManaged = (object: LazyStruct): boolean => object.structAt('spec', 'forProvider') !== undefined

/** `aws.upbound.io` for both `ec2.aws.upbound.io` and itself. */
function providerOf(group: string): string {
  const parent = group.slice(group.indexOf('.') + 1)
  return SHARED_DOMAIN.test(parent) ? group : parent
}

export const isSameProvider = (a: string, b: string): boolean =>
  a === b || providerOf(a) === providerOf(b) || a === providerOf(b) || providerOf(a) === b

/** `ec2` for `ec2.aws.upbound.io`. */
export const serviceOf = (group: string): string => group.split('.', 1)[0] ?? ''
