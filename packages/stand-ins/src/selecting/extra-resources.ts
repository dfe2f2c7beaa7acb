import { type JsonObject, responseTo } from '@crossweave/proto'
import { setContext } from '../context.ts'
import { inputOf, readInput, struct, structs, text } from '../input.ts'
import type { StandIn } from '../stand-in.ts'
import { answerTo, matchOf, POLICY, pickReferenced, pickSelected, SOURCE_FIELDS } from './sources.ts'

const SOURCES = structs({ ...SOURCE_FIELDS, apiVersion: text, kind: text, namespace: text, into: text })
const INPUT = inputOf({ spec: struct({ context: struct({ key: text }), extraResources: SOURCES, policy: POLICY }) })
const DEFAULT_KEY = 'apiextensions.crossplane.io/extra-resources'

/** function-extra-resources: puts lists of other objects into the context. */
export const extraResources: StandIn = (request) => {
  const { extraResources: sources, context, policy } = readInput(request, INPUT).spec ?? {}
  const response = responseTo(request)
  for (const [index, source] of (sources ?? []).entries()) {
    const match = matchOf(source, request, ['spec', 'extraResources', index])
    const type = { apiVersion: source.apiVersion ?? '', kind: source.kind ?? '' }
    const namespace = source.namespace ?? undefined
    if (match) response.requirements.resources.set(source.into ?? '', { ...type, ...match, namespace })
  }
  if (request.requiredResources.size === 0) return response

  const lists = new Map<string, JsonObject[]>()
  for (const { into, type, selector } of sources ?? []) {
    const what = `extra resource "${into ?? ''}"`
    const found = answerTo(request, into ?? '')
    if (!found) throw new Error(`cannot find expected ${what}: its selector has no labels, or its type is unknown`)
    if (type === 'Selector') lists.set(into ?? '', pickSelected(found, selector, what))
    else if (pickReferenced(found, policy, what).length > 0) lists.set(into ?? '', found)
  }
  setContext(response, context?.key ?? DEFAULT_KEY, Object.fromEntries(lists))
  return response
}
