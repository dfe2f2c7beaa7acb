import type { JsonObject, JsonValue, Requirements, Resource, ResourceSelector } from '@crossweave/proto'
import { isMap } from '../go/value.ts'
import { base64, bodyOf, mapOf } from './request-data.ts'

export const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources'

/** Adds what an ExtraResources document asks for. One with no namespace is also asked for in Crossplane v1's way. */
export function addRequirements({ resources, extraResources }: Requirements, wanted: JsonObject): void {
  for (const [key, requirement] of Object.entries(wanted)) {
    const { namespace, ...selector } = readSelector(requirement ?? {}, `requirements.${key}`)
    if (extraResources.has(key)) throw new Error(`duplicate extra resource key ${JSON.stringify(key)}`)
    // The function drops the namespace from a selector that goes by labels.
    resources.set(key, namespace && selector.matchName ? { ...selector, namespace } : selector)
    if (!namespace) extraResources.set(key, selector)
  }
}

/** Answers as the function leaves them in the context, with the field names of its Go structs. */
export function answersJson(answers: ReadonlyMap<string, readonly Resource[]>): JsonObject | undefined {
  const itemJson = (item: Resource) => ({
    resource: bodyOf(item),
    connection_details: mapOf(item.connectionDetails, base64),
    ready: item.ready || undefined,
  })
  return mapOf(answers, (items) => (items.length > 0 ? { items: items.map(itemJson) } : {})) as JsonObject | undefined
}

function readSelector(requirement: JsonValue, path: string): ResourceSelector {
  if (!isMap(requirement)) throw new Error(`${path} must be a map`)
  const textAt = (map: Record<string, unknown>, key: string, parent = path) => {
    const value = map[key] ?? ''
    if (typeof value !== 'string') throw new Error(`${parent}.${key} must be text: put its value in quotes`)
    return value
  }
  const labels = requirement.matchLabels ?? {}
  if (!isMap(labels)) throw new Error(`${path}.matchLabels must be a map`)
  const matchLabels = Object.fromEntries(
    Object.keys(labels).map((key) => [key, textAt(labels, key, `${path}.matchLabels`)]),
  )
  const matchName = textAt(requirement, 'matchName')
  return {
    apiVersion: textAt(requirement, 'apiVersion'),
    kind: textAt(requirement, 'kind'),
    namespace: textAt(requirement, 'namespace'),
    ...(matchName ? { matchName } : { matchLabels }),
  }
}
