import { type JsonObject, responseTo } from '@crossweave/proto'
import { metadataOf } from '@crossweave/resource'
import type * as z from 'zod/mini'
import { ENVIRONMENT_KEY, environmentOf, overlay, setContext, withEnvironmentType } from '../context.ts'
import { setValue } from '../go/paved.ts'
import { type GoMap, isMap, toJson } from '../go/value.ts'
import { anyMap, type Item, inputOf, needOneOf, readInput, struct, structs, text } from '../input.ts'
import type { StandIn } from '../stand-in.ts'
import { answerTo, matchOf, POLICY, pickReferenced, pickSelected, SELECTOR_FIELDS, SOURCE_FIELDS } from './sources.ts'

const SOURCES = structs({ ...SOURCE_FIELDS, selector: struct({ ...SELECTOR_FIELDS, mode: text }), toFieldPath: text })
const INPUT = inputOf({ spec: struct({ defaultData: anyMap, environmentConfigs: SOURCES, policy: POLICY }) })
const TYPE = { apiVersion: 'apiextensions.crossplane.io/v1beta1', kind: 'EnvironmentConfig' }

/** function-environment-configs: merges the data of EnvironmentConfigs into the environment. */
export const environmentConfigs: StandIn = (request) => {
  const { environmentConfigs: sources, defaultData, policy } = readInput(request, INPUT).spec ?? {}
  const response = responseTo(request)
  if (!sources) return response
  for (const [index, source] of sources.entries()) {
    const match = matchOf(source, request, ['spec', 'environmentConfigs', index])
    if (match) response.requirements.resources.set(nameOf(index), { ...TYPE, ...match })
  }
  if (request.requiredResources.size === 0) return response

  // Those with one toFieldPath merge in order. Between paths, the real function's order is left to chance.
  const byPath = new Map<string, JsonObject[]>()
  for (const [index, source] of sources.entries()) {
    const found = answerTo(request, nameOf(index))
    const path = source.toFieldPath ?? ''
    if (found) byPath.set(path, [...(byPath.get(path) ?? []), ...pick(found, source, policy, index)])
  }
  const data = [...byPath].flatMap(([path, configs]) => configs.map((config) => dataOf(config, path)))
  const environment = overlay(defaultData ?? {}, overlay(environmentOf(request), data.reduce(overlay, {})))
  setContext(response, ENVIRONMENT_KEY, withEnvironmentType(environment))
  return response
}

function nameOf(index: number): string {
  return `environment-config-${index}`
}

function pick(found: JsonObject[], source: Item<typeof SOURCES>, policy: z.infer<typeof POLICY>, index: number) {
  if (source.type !== 'Selector') return pickReferenced(found, policy, `environment config "${source.ref?.name}"`)
  const mode = source.selector?.mode || 'Single'
  needOneOf(mode, ['Single', 'Multiple'], ['spec', 'environmentConfigs', index, 'selector', 'mode'])
  const what = `the EnvironmentConfigs that spec.environmentConfigs[${index}] selects`
  if (mode === 'Multiple') return pickSelected(found, source.selector, what)
  if (found.length !== 1) throw new Error(`expected exactly one of ${what}, got ${found.length}`)
  return found
}

function dataOf(config: JsonObject, path: string): JsonObject {
  const { data } = config
  if (path) {
    const holder: GoMap = {}
    setValue(holder, path, data ?? null)
    return toJson(holder)
  }
  if (data === null || isMap(data)) return (data ?? {}) as JsonObject
  throw new Error(`cannot get data from environment config "${metadataOf(config).name}": it has no map of data`)
}
