import type { JsonObject, ResourceSelector, SchemaSelector } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { getField } from '@crossweave/resource'
import { itemPaths, optional, optionalTexts, required } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { isResourcesMode, resourcesModeSteps } from './resources-mode.ts'

/** One step of a Composition's or an Operation's pipeline. */
export interface Step {
  name: string
  functionName: string
  /** For the steps of a Resources-mode Composition, which no real function can run. */
  standIn?: 'Resources mode' | 'function-environment-configs'
  input: JsonObject | undefined
  /** The Secret behind each credential's name. */
  credentials: Map<string, { name: string; namespace?: string }>
  resources: Map<string, ResourceSelector>
  schemas: Map<string, SchemaSelector>
  /** Where the step was written. */
  source: { manifest: Manifest; path: FieldPath }
}

/** Sends an encoded RunFunctionRequest to a step's function, and gives its encoded response. */
export type RunFunction = (step: Step, request: Uint8Array) => Promise<Uint8Array>

export function compositionSteps(composition: Manifest): Step[] {
  if (isResourcesMode(composition.value)) return resourcesModeSteps(composition)
  const mode = optional(composition, ['spec', 'mode'], 'text') ?? 'Pipeline'
  if (mode !== 'Pipeline') {
    throw new InputError(
      `the mode must be Pipeline or Resources, but is ${mode}`,
      composition.placeOf(['spec', 'mode']),
    )
  }
  if (getField(composition.value, 'spec.resources') && !getField(composition.value, 'spec.pipeline')) {
    const reason =
      'resources needs mode: Resources, which Crossplane v2 lacks. With that mode, crossweave convert makes a pipeline of it'
    throw new InputError(reason, composition.placeOf(['spec', 'mode']))
  }
  return readSteps(composition, ['spec', 'pipeline'])
}

export function readSteps(manifest: Manifest, pipeline: FieldPath): Step[] {
  const steps = itemPaths(manifest, pipeline).map((path) => readStep(manifest, path))
  if (steps.length === 0) throw new InputError('the pipeline has no steps', manifest.placeOf(pipeline))
  const repeated = steps.find((step, index) => steps.findIndex(({ name }) => name === step.name) < index)
  if (repeated) {
    throw new InputError(`two steps are named "${repeated.name}"`, manifest.placeOf([...repeated.source.path, 'step']))
  }
  return steps
}

function readStep(manifest: Manifest, path: FieldPath): Step {
  const text = (at: FieldPath, ...fields: string[]) => required(manifest, [...at, ...fields], 'text')
  const optionalText = (at: FieldPath, ...fields: string[]) => optional(manifest, [...at, ...fields], 'text')
  const typeAt = (at: FieldPath) => ({ apiVersion: text(at, 'apiVersion'), kind: text(at, 'kind') })

  const credentials: Step['credentials'] = new Map()
  for (const at of itemPaths(manifest, [...path, 'credentials'])) {
    if (optionalText(at, 'source') !== 'Secret') continue
    const secret = { name: text(at, 'secretRef', 'name'), namespace: optionalText(at, 'secretRef', 'namespace') }
    credentials.set(text(at, 'name'), secret)
  }
  const resources: Step['resources'] = new Map()
  for (const at of itemPaths(manifest, [...path, 'requirements', 'requiredResources'])) {
    const matchName = optionalText(at, 'name')
    const match = matchName ? { matchName } : { matchLabels: optionalTexts(manifest, [...at, 'matchLabels']) }
    resources.set(text(at, 'requirementName'), { ...typeAt(at), ...match, namespace: optionalText(at, 'namespace') })
  }
  const schemas = itemPaths(manifest, [...path, 'requirements', 'requiredSchemas'])
  return {
    name: text(path, 'step'),
    functionName: text(path, 'functionRef', 'name'),
    input: optional(manifest, [...path, 'input'], 'a map'),
    credentials,
    resources,
    schemas: new Map(schemas.map((at) => [text(at, 'requirementName'), typeAt(at)])),
    source: { manifest, path },
  }
}
