import { readClassReference } from '@crossweave/composite/class-reference'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, getField, isObject, listAt, textAt } from '@crossweave/resource'
import { isFolder } from './repository/walk.ts'

export const INPUT_GROUP = 'crossweave.fn.crossplane.io'

const PIPELINE_PATHS = new Map<unknown, FieldPath>([
  ['Composition', ['spec', 'pipeline']],
  ['Operation', ['spec', 'pipeline']],
  ['CronOperation', ['spec', 'operationTemplate', 'spec', 'pipeline']],
  ['WatchOperation', ['spec', 'operationTemplate', 'spec', 'pipeline']],
])

export interface Step {
  name: string
  /** Where the step is in its Composition or Operation. */
  path: FieldPath
  functionName: string | undefined
  input: JsonObject | undefined
}

export interface ScriptStep extends Step {
  input: JsonObject
  /** The script, or the name of the file or module that holds it. */
  composite: string
  compositePath: FieldPath
}

/** Where an object keeps its pipeline, if it is a Composition or an Operation of any sort. */
export function pipelinePath(object: JsonObject): FieldPath | undefined {
  return PIPELINE_PATHS.get(object.kind)
}

/** The arguments that were named in vain. A folder of XRDs alone is not, if another has the Compositions. */
export function withoutPipelines<T extends { path: string; manifests: readonly Manifest[] }>(given: readonly T[]): T[] {
  const lacking = given.filter(({ manifests }) => !manifests.some(({ value }) => pipelinePath(value)))
  if (lacking.length === given.length) return lacking
  return lacking.filter(({ path, manifests }) => !isFolder(path) || manifests.length === 0)
}

/** The error for a file or folder in which no object has a pipeline. `leftOut` says what a folder's search passed over. */
export function noPipelineError(path: string, [first]: readonly Manifest[], leftOut: string[] = []): InputError {
  if (isFolder(path)) {
    return new InputError(['found no Composition or Operation in this folder', ...leftOut].join('; '), { file: path })
  }
  const instead = first ? `only ${first.value.kind ?? 'an object with no kind'}` : 'as the file is empty'
  return new InputError(`found no Composition or Operation, ${instead}`, first?.placeOf(['kind']) ?? { file: path })
}

export function stepsOf(object: JsonObject): Step[] {
  const base = pipelinePath(object)
  if (!base) return []
  return listAt(object, base).map((step, index) => {
    const input = getField(step, ['input'])
    return {
      name: textAt(step, ['step']) ?? `step ${index + 1}`,
      path: [...base, index],
      functionName: textAt(step, ['functionRef', 'name']),
      input: isObject(input) ? input : undefined,
    }
  })
}

export function scriptStepsOf(object: JsonObject): ScriptStep[] {
  return stepsOf(object).flatMap(({ input, ...step }) => {
    const isOurs = input?.kind === 'Composite' && textAt(input, ['apiVersion'])?.startsWith(`${INPUT_GROUP}/`)
    if (!isOurs || typeof input.composite !== 'string') return []
    return [{ ...step, input, composite: input.composite, compositePath: [...step.path, 'input', 'composite'] }]
  })
}

/** `./network.ts` or `./network.ts#Network`: a file of the project, relative to the Composition's. */
export function fileReference(composite: string): { file: string; exportName?: string } | undefined {
  const { module, exportName } = readClassReference(composite) ?? {}
  return module !== undefined && /^\.\.?\//.test(module) ? { file: module, exportName } : undefined
}

/** The module of a `module#Export` that the function finds for itself, on its module path or in the cluster. */
export function sharedModuleOf(composite: string): string | undefined {
  return fileReference(composite) ? undefined : readClassReference(composite)?.module
}
