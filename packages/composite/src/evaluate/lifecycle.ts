import { MARK_PREFIX } from '@crossweave/graph'
import { formatFieldPath, getField, isObject } from '@crossweave/resource'
import { labelOf, raw } from '@crossweave/tracking'
import type { EvaluatedResource, Lifecycle, Output } from '../evaluation.ts'
import { ANY } from '../lifecycle/paths.ts'
import type { Composed } from '../members/composed.ts'
import type { Path } from '../reads.ts'
import { StepError } from '../step-error.ts'
import { type Doubts, isUncertain } from './doubts.ts'

/** What a kind may have at its top although the script has written nothing there. */
const USUAL_FIELDS = new Set([
  'metadata',
  'spec',
  'data',
  'stringData',
  'binaryData',
  'rules',
  'subjects',
  'secrets',
  'imagePullSecrets',
  'parameters',
  'webhooks',
  ANY,
])

/** A call that may or may not be made bears on every field. Call this before the resource is rendered. */
export function doubtLifecycle(resource: Composed, doubts: Doubts): void {
  const { lifecycle, settings } = resource
  doubts.restOn(labelOf(settings?.protect))
  if (lifecycle === undefined) return
  doubts.restOn(lifecycle.doubt)
  if (resource.isComposed) resource.doubt(lifecycle.doubt.without(resource.control))
}

export function addLifecycle(result: EvaluatedResource, resource: Composed, doubts: Doubts): void {
  const { lifecycle: calls, settings } = resource
  const label = labelOf(settings?.protect)
  const protect = raw(settings?.protect)
  // To take protection away is a removal, which neither a guess nor a flap may make.
  if (typeof protect === 'boolean' && !(protect ? isUncertain(label) : label.unsure)) result.protect = protect
  if (result.output !== undefined && isUncertain(label.without(resource.control))) {
    const hole = {
      ...doubts.doubtOf(label),
      path: ['protect'],
      keep: ['metadata', 'annotations', `${MARK_PREFIX}protect`],
    }
    result.output = { ...result.output, holes: [...result.output.holes, hole] }
  }
  if (calls === undefined) return

  const lifecycle: Lifecycle = {
    movedFrom: calls.movedFrom,
    ignoreChanges: calls.ignoreChanges.map(({ path }) => path),
    replaceOn: calls.replaceOn,
    isCertain: !isUncertain(calls.doubt.join(resource.control)),
    mayMove: calls.mayMove,
    statesReadiness: settings !== undefined && 'ready' in settings,
    // `decide` goes on to fill the output's holes with live values.
    written: calls.replaceOn.length > 0 ? structuredClone(result.output?.json) : undefined,
  }
  result.lifecycle = lifecycle
  if (result.output === undefined || !lifecycle.isCertain) return
  for (const name of ['ignoreChanges', 'replaceOn'] as const) {
    for (const { path, at } of calls[name]) {
      const problem = misfit(result.output, resource.live?.resource.keys() ?? [], path)
      if (problem)
        throw new StepError(
          `${at}: ${name} cannot take ${JSON.stringify(formatFieldPath(path))}: resource "${resource.key}" ${problem}`,
        )
    }
  }
}

/** Why a path cannot be one of this resource's. An optional field may well be unwritten, so that alone is no fault. */
function misfit({ json, holes, skipped }: Output, liveFields: readonly string[], path: Path): string | undefined {
  if (holes.length + skipped.length > 0) return undefined
  const top = String(path[0])
  if (!Object.hasOwn(json, top) && !USUAL_FIELDS.has(top) && !liveFields.includes(top)) {
    const prefix = [['spec'], ['spec', 'forProvider']].find((above) => getField(json, [...above, top]) !== undefined)
    return `has no ${top}${prefix ? `. Did you mean ${formatFieldPath([...prefix, ...path])}?` : ''}`
  }
  for (const [index, step] of path.entries()) {
    const above = path.slice(0, index)
    const holder = getField(json, above)
    if (holder === undefined || holder === null) return undefined
    const fits =
      step === ANY ? typeof holder === 'object' : typeof step === 'number' ? Array.isArray(holder) : isObject(holder)
    if (!fits)
      return `has ${Array.isArray(holder) ? 'a list' : isObject(holder) ? 'an object' : `a ${typeof holder}`} at ${formatFieldPath(above)}`
  }
  return undefined
}
