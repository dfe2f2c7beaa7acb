import { functionOf } from '@crossweave/authoring/new-project'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { asAdmitted, isResourcesMode, unnamedKey } from '@crossweave/pipeline/render'
import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, getField, isObject, listAt, objectAt, textAt } from '@crossweave/resource'
import { standInFor } from '@crossweave/stand-ins'
import type { FrontEnd } from '../front-end.ts'
import { convertPatches } from '../patches/index.ts'
import { convertTemplates } from '../templates/index.ts'

/** One step of the old Composition. */
export interface Stage {
  /** As a pipeline has it. */
  step: JsonObject
  at: FieldPath
  /** Where its input is. */
  inputAt: FieldPath
  /** The function that it runs, if that is a well-known one. */
  function: string | undefined
  /** With none, the step stays as it is. */
  frontEnd: FrontEnd | undefined
}

const FRONT_ENDS = new Map<string | undefined, FrontEnd>([
  ['function-patch-and-transform', (step) => convertPatches(step, 'function')],
  ['function-go-templating', convertTemplates],
])

/** The fields of a Composition's spec that only Resources mode has. */
export const RESOURCES_FIELDS = ['resources', 'patchSets', 'environment']

export function stagesOf(composition: Manifest): Stage[] {
  if (isResourcesMode(composition.value)) return resourcesStages(composition)
  return listAt(composition.value, 'spec.pipeline').map((step, index) => {
    const at = ['spec', 'pipeline', index]
    const functionName = textAt(step, 'functionRef.name')
    if (!isObject(step) || !textAt(step, 'step') || !functionName) {
      throw new InputError('a step needs a name in step, and a function in functionRef.name', composition.placeOf(at))
    }
    const input = isObject(step.input) ? step.input : undefined
    const name = standInFor({ functionName, input }) ?? functionOf({ functionName, input })
    return { step, at, inputAt: [...at, 'input'], function: name, frontEnd: FRONT_ENDS.get(name) }
  })
}

/** The entries of Resources mode, each with its key. */
export function namedResources(composition: Manifest): JsonObject[] {
  return listAt(composition.value, 'spec.resources').map((entry, index) => {
    if (!isObject(entry))
      throw new InputError('a resource must be a map', composition.placeOf(['spec', 'resources', index]))
    const { name, ...rest } = entry
    return { name: name || unnamedKey(index), ...rest }
  })
}

function resourcesStages(composition: Manifest): Stage[] {
  const { environmentConfigs, policy, ...environment } = objectAt(composition.value, 'spec.environment')
  const input = {
    resources: namedResources(composition).map(asAdmitted),
    patchSets: getField(composition.value, 'spec.patchSets') ?? null,
    environment,
  }
  const compose: Stage = {
    step: { step: 'compose', input },
    at: ['spec', 'resources'],
    inputAt: ['spec'],
    function: 'Resources mode',
    frontEnd: (step) => convertPatches(step, 'v1'),
  }
  if (!environmentConfigs) return [compose]
  const resolution = textAt(policy, 'resolution')
  const spec = { environmentConfigs, ...(resolution && { policy: { resolution } }) }
  const name = 'function-environment-configs'
  const step = {
    step: 'environment',
    functionRef: { name },
    input: { apiVersion: 'environmentconfigs.fn.crossplane.io/v1beta1', kind: 'Input', spec },
  }
  const at = ['spec', 'environment', 'environmentConfigs']
  return [{ step, at, inputAt: at, function: name, frontEnd: undefined }, compose]
}
