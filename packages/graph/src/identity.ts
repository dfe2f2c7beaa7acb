import { type FunctionRequest, LazyStruct } from '@crossweave/proto'
import type { RequiredTarget } from './model.ts'

/** What names one object in a cluster. */
export type Identity = RequiredTarget

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')))

/** Equal for the same object, whichever version it is read at. */
export const idOf = ({ apiVersion, kind, namespace, name }: Identity): string =>
  `${groupOf(apiVersion)}/${kind}/${namespace ?? ''}/${name}`

/** An identity as one line of text, for an annotation. */
export const formatIdentity = ({ apiVersion, kind, namespace, name }: Identity): string =>
  `${apiVersion}/${kind}/${namespace ?? ''}/${name}`

export function parseIdentity(text: string): Identity | undefined {
  const [, apiVersion, kind, namespace, name] = /^((?:[^/]+\/)?[^/]+)\/([^/]+)\/([^/]*)\/([^/]+)$/.exec(text) ?? []
  return apiVersion && kind && name ? { apiVersion, kind, namespace: namespace || undefined, name } : undefined
}

/** Another version of a kind is the same kind. */
export function isSameKind(a: LazyStruct, b: LazyStruct): boolean {
  const kindOf = (object: LazyStruct) => `${groupOf(object.stringAt('apiVersion') ?? '')}/${object.stringAt('kind')}`
  return kindOf(a) === kindOf(b)
}

export const describe = ({ kind, namespace, name }: Identity): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`

const HEAD = ['apiVersion', 'kind', 'metadata']
const NAMES = ['name', 'namespace']

export function identify(object: LazyStruct, desired?: () => LazyStruct | undefined): Identity | undefined {
  const head = object.pick(HEAD)
  const apiVersion = asString(head[0]) ?? desired?.()?.stringAt('apiVersion')
  const kind = asString(head[1]) ?? desired?.()?.stringAt('kind')
  const names = head[2] instanceof LazyStruct ? head[2].pick(NAMES) : []
  const name = asString(names[0])
  if (!apiVersion || !kind || !name) return undefined
  return { apiVersion, kind, namespace: asString(names[1]) || undefined, name }
}

/** By key, the observed resources that have a type and a name. */
export function identifyObserved({ observed }: FunctionRequest): Map<string, Identity> {
  const identities = new Map<string, Identity>()
  for (const [key, { resource }] of observed.resources) {
    const identity = identify(resource)
    if (identity) identities.set(key, identity)
  }
  return identities
}

const asString = (value: unknown) => (typeof value === 'string' ? value : undefined)

export const annotationOf = (object: LazyStruct | undefined, name: string): string | undefined =>
  object?.stringAt('metadata', 'annotations', name)
