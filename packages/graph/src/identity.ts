import type { LazyStruct } from '@crossweave/proto'
import type { RequiredTarget } from './model.ts'

/** What names one object in a cluster. */
export type Identity = RequiredTarget

export const groupOf = (apiVersion: string): string => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')))

/** Equal for the same object, whichever version it is read at. */
export const idOf = ({ apiVersion, kind, namespace, name }: Identity): string =>
  `${groupOf(apiVersion)}/${kind}/${namespace ?? ''}/${name}`

export const describe = ({ kind, namespace, name }: Identity): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`

export function identify(object: LazyStruct, desired?: () => LazyStruct | undefined): Identity | undefined {
  const apiVersion = object.stringAt('apiVersion') ?? desired?.()?.stringAt('apiVersion')
  const kind = object.stringAt('kind') ?? desired?.()?.stringAt('kind')
  const metadata = object.structAt('metadata')
  const name = metadata?.stringAt('name')
  if (!apiVersion || !kind || !name) return undefined
  return { apiVersion, kind, namespace: metadata?.stringAt('namespace') || undefined, name }
}

export const annotationOf = (object: LazyStruct | undefined, name: string): string | undefined =>
  object?.stringAt('metadata', 'annotations', name)
