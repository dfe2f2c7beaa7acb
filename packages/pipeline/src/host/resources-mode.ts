import type { JsonObject } from '@crossweave/proto'
import { itemPaths, optional } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, without } from '../json.ts'
import type { Step } from './steps.ts'

/** Crossplane v1 takes a Composition with no mode for one of these. v2 has only pipelines. */
export function isResourcesMode(composition: JsonObject): boolean {
  const { mode, pipeline, resources } = objectAt(composition, 'spec')
  return mode === 'Resources' || (!mode && !pipeline && resources !== undefined)
}

/** A Composition that lists its resources calls no function, so stand-ins for v1's own code are all its steps. */
export function resourcesModeSteps(composition: Manifest): Step[] {
  const resources = itemPaths(composition, ['spec', 'resources']).map((path, index) => ({
    ...optional(composition, path, 'a map'),
    name: optional(composition, [...path, 'name'], 'text') || `resource-${index}`,
  }))
  if (resources.length === 0) {
    throw new InputError('a Composition in Resources mode needs resources', composition.placeOf(['spec', 'resources']))
  }
  const { patchSets = null } = objectAt(composition.value, 'spec')
  const given = optional(composition, ['spec', 'environment'], 'a map') ?? {}
  const environment = without(given, 'environmentConfigs', 'policy')
  const step = (name: string, standIn: NonNullable<Step['standIn']>, input: JsonObject): Step => ({
    name,
    functionName: standIn,
    standIn,
    input,
    credentials: new Map(),
    resources: new Map(),
    schemas: new Map(),
    source: { manifest: composition, path: ['spec', name] },
  })
  const composer = step('resources', 'Resources mode', { kind: 'Resources', resources, patchSets, environment })
  if (!given.environmentConfigs) return [composer]
  const spec = { environmentConfigs: given.environmentConfigs, policy: without(objectAt(given, 'policy'), 'resolve') }
  return [step('environment', 'function-environment-configs', { spec }), composer]
}
