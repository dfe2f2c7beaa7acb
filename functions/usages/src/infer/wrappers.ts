import type { LazyStruct } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { groupOf } from './api-groups.ts'

// provider-kubernetes and provider-helm write into the cluster that their provider config names. What they wrap is
// therefore in another place than they are, and so is what it refers to.

export const MANIFEST: FieldPath = ['spec', 'forProvider', 'manifest']

export const isKubernetesObject = (kind: string, object: LazyStruct): boolean =>
  kind === 'Object' && /^kubernetes\.(m\.)?crossplane\.io$/.test(groupOf(object))

export const isRelease = (kind: string, object: LazyStruct): boolean =>
  kind === 'Release' && /^helm\.(m\.)?crossplane\.io$/.test(groupOf(object))

export const isWrapper = (kind: string, object: LazyStruct): boolean =>
  isKubernetesObject(kind, object) || isRelease(kind, object)
