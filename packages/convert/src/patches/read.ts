import { InputError } from '@crossweave/pipeline/files'
import type { FieldPath } from '@crossweave/resource'
import { formatFieldPath, parseFieldPath } from '@crossweave/resource'
import * as source from '@crossweave/stand-ins/patches'
import type { Context, Entry, Model, Patch, PatchSet } from './model.ts'

/** Crossplane's limit. */
const MAX_INDEX = 1024

/** Reads a step's input as the stand-ins do. What the real code would refuse is an error. */
export function readModel(context: Context): Model {
  const { step, dialect } = context
  const request = { input: { toJSON: () => step.input } }
  const ignore = (path: FieldPath) =>
    step.note(`${path.at(-1)} is not a field here, so it had no effect`, step.source.placeOf(path))
  try {
    if (dialect === 'v1') {
      const input = source.readTemplates(request, ignore)
      return { ...modelOf(input, context), defaultData: input.defaultData }
    }
    const input = source.readFunctionInput(request)
    const { name, namespace, patches } = input.writeConnectionSecretToRef ?? {}
    const secret = {
      name: name ?? undefined,
      namespace: namespace ?? undefined,
      patches: patchesOf(patches, ['writeConnectionSecretToRef'], context),
    }
    return { ...modelOf(input, context), secret }
  } catch (error) {
    if (!(error instanceof source.InvalidInput)) throw error
    throw new InputError(error.message.replace('invalid input: ', ''), step.source.placeOf(error.path))
  }
}

export function pathOf(text: string, at: FieldPath, { step }: Context): FieldPath {
  try {
    return parseFieldPath(text)
  } catch (error) {
    throw new InputError((error as Error).message, step.source.placeOf(at))
  }
}

function modelOf({ patchSets, resources, environment }: source.Templates, context: Context): Model {
  const yaml = context.step.source
  const sets = new Map<unknown, PatchSet>()
  for (const [index, { name, patches }] of (patchSets ?? []).entries()) {
    const at = ['patchSets', index]
    const comments = [...(index === 0 ? yaml.commentsAt(['patchSets']) : []), ...yaml.commentsAt(at)]
    sets.set(name, { name: name ?? '', comments, patches: patchesOf(patches, at, context) })
  }
  const entries = (resources ?? []).map((resource, index): Entry => {
    const at = ['resources', index]
    const comments = [...(index === 0 ? yaml.commentsAt(['resources']) : []), ...yaml.commentsAt(at)]
    const patches = (resource.patches ?? []).flatMap((patch, n): Entry['patches'] => {
      const set = patch.type === 'PatchSet' && sets.get(patch.patchSetName)
      if (!set) return [{ patch: patchOf(patch, [...at, 'patches', n], context) }]
      const use = { set, comments: yaml.commentsIn([...at, 'patches', n]) }
      return set.patches.map((each) => ({ patch: each, use }))
    })
    const details = resource.connectionDetails ?? []
    for (const [n, detail] of details.entries()) source.validateDetail(detail, [...at, 'connectionDetails', n])
    const checks = resource.readinessChecks ?? []
    return { at, key: resource.name ?? '', base: resource.base ?? undefined, patches, checks, details, comments }
  })
  const twin = entries.find(({ key }, index) => entries.findIndex((each) => each.key === key) < index)
  if (twin)
    throw new InputError(
      'an earlier resource has this name: rename one, or remove it',
      yaml.placeOf([...twin.at, 'name']),
    )
  return { entries, environmentPatches: patchesOf(environment?.patches, ['environment'], context).map(inEnvironment) }
}

function patchesOf(patches: source.Patch[] | null | undefined, owner: FieldPath, context: Context): Patch[] {
  return (patches ?? []).map((patch, index) => patchOf(patch, [...owner, 'patches', index], context))
}

function patchOf(patch: source.Patch, at: FieldPath, context: Context): Patch {
  const isCombine = source.isCombine(patch)
  const transforms = patch.transforms ?? []
  if (isCombine) source.validateCombine(patch, at)
  for (const [index, each] of transforms.entries())
    source.validateTransform(each, context.dialect, [...at, 'transforms', index])
  const sides = source.sidesOf(patch)
  const target = pathOf(source.targetPath(patch), [...at, 'toFieldPath'], context)
  if (typeof target[0] !== 'string' || target.some((step) => typeof step === 'number' && step > MAX_INDEX)) {
    throw new InputError(`nothing can be written to "${formatFieldPath(target)}"`, context.step.source.placeOf(at))
  }
  const hasWildcard = source.targetPath(patch).includes('[*]')
  if (hasWildcard && isCombine)
    throw new InputError(
      'a Combine patch takes [*] for a field called *',
      context.step.source.placeOf([...at, 'toFieldPath']),
    )
  const options =
    context.dialect === 'v1'
      ? patch.policy?.mergeOptions
      : source.MERGE_POLICIES.get(patch.policy?.toFieldPath ?? 'Replace')
  const merge = options ? { keep: Boolean(options.keepMapValues), append: Boolean(options.appendSlice) } : undefined
  const mergesLive = context.dialect === 'v1' && sides.from === 'composite' && patch.toFieldPath && !hasWildcard
  return {
    at,
    ...sides,
    sources: source.sourcePaths(patch).map((path) => pathOf(path, [...at, 'fromFieldPath'], context)),
    format: isCombine ? (patch.combine?.string?.fmt ?? '') : undefined,
    transforms,
    target,
    hasWildcard,
    isRequired: source.isRequired(patch),
    merge: context.dialect === 'v1' && isCombine ? undefined : merge,
    liveMerge: mergesLive ? merge : undefined,
    comments: context.step.source.commentsIn(at),
  }
}

/** In the environment's own patches, the environment takes the place of the composed resource. */
function inEnvironment(patch: Patch): Patch {
  const isInward = patch.from === 'composite' || patch.to === 'environment'
  const sides = isInward
    ? ({ from: 'composite', to: 'environment' } as const)
    : ({ from: 'environment', to: 'composite' } as const)
  return { ...patch, ...sides, liveMerge: undefined }
}
