import type { JsonObject } from '@crossweave/proto'
import { itemPaths, optional } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, objectsAt, textAt, without } from '../json.ts'
import { type Entries, unnamedKey } from './association.ts'
import type { Step } from './steps.ts'

/** Crossplane v1 takes a Composition with no mode for one of these. v2 has only pipelines. */
export function isResourcesMode(composition: JsonObject): boolean {
  const { mode, pipeline, resources } = objectAt(composition, 'spec')
  return mode === 'Resources' || (!mode && !pipeline && resources !== undefined)
}

/** A Composition that lists its resources calls no function, so stand-ins for v1's own code are all its steps. */
export function resourcesModeSteps(composition: Manifest): Step[] {
  const paths = itemPaths(composition, ['spec', 'resources'])
  const names = paths.map((path) => optional(composition, [...path, 'name'], 'text'))
  const odd = paths.find((_, index) => !names[index] !== !names[0])
  if (odd) throw new InputError('either every resource has a name, or none has', composition.placeOf(odd))
  const resources = paths.map((path, index) => ({
    ...asAdmitted(optional(composition, path, 'a map') ?? {}),
    name: names[index] || unnamedKey(index),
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
  const composer = step('resources', 'Resources mode', {
    kind: 'Resources',
    resources,
    patchSets,
    environment,
    ...(!names[0] && { unnamed: true }),
  })
  if (!given.environmentConfigs) return [composer]
  const spec = { environmentConfigs: given.environmentConfigs, policy: without(objectAt(given, 'policy'), 'resolve') }
  return [step('environment', 'function-environment-configs', { spec }), composer]
}

/** Nothing, for the steps of a pipeline. */
export function entriesOf(steps: readonly Step[]): Entries | undefined {
  const input = steps.find(({ standIn }) => standIn === 'Resources mode')?.input
  if (!input) return undefined
  const list = objectsAt(input, 'resources').map((entry) => ({
    key: String(entry.name),
    type: { apiVersion: textAt(entry, 'base.apiVersion') ?? '', kind: textAt(entry, 'base.kind') ?? '' },
  }))
  return { list, areUnnamed: input.unnamed === true }
}

/** A base is an embedded resource, whose `metadata:` with nothing under it the API server makes an empty map. */
export function asAdmitted(entry: JsonObject): JsonObject {
  const base = objectAt(entry, 'base')
  return base.metadata === null ? { ...entry, base: { ...base, metadata: {} } } : entry
}
