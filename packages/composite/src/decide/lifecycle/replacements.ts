import type { DesiredResource } from '@crossweave/proto'
import { parseFieldPath } from '@crossweave/resource'
import type { EvaluatedResource } from '../../evaluation.ts'
import { isGeneratedKey } from '../../lifecycle/generated.ts'
import type { KeyView } from '../../lifecycle/key-view.ts'
import { StepError } from '../../step-error.ts'
import type { Placing } from './placing.ts'
import { Replacement } from './replace.ts'

/** By key, the resources whose replacement is this step's to decide. */
export function replacementsOf(placing: Placing): Map<string, Replacement> {
  const { evaluation, response, view } = placing.deciding
  const replacements = new Map<string, Replacement>()
  for (const [key, entry] of response.desired.resources) {
    const resource = evaluation.resources.get(key)
    if (!resource?.isComposed) continue
    const [call] = resource.lifecycle?.replaceOn ?? []
    const isTaken = view.earlier.get(key)?.marks.written && isComposedEarlier(view, key)
    if (call && isTaken) {
      const problem = isGeneratedKey(key)
        ? 'An earlier step generates this value too. Generate it once, and pass it on in the context'
        : `An earlier step calls replaceOn for resource "${key}" too. Call it in the last step that writes those fields`
      throw new StepError(`${call.at}: ${problem}`)
    }
    const replacement = call
      ? new Replacement(placing, resource, entry)
      : !isTaken && rollback(placing, resource, entry)
    if (replacement) replacements.set(key, replacement)
  }
  return replacements
}

export function isComposedEarlier(view: KeyView, key: string): boolean {
  const earlier = view.earlier.get(key)
  return earlier !== undefined && !view.lingering().has(earlier.under)
}

/** To roll a Composition back undoes the edit, but may take the call of `replaceOn` away with it. The objects still have its paths. */
function rollback(placing: Placing, resource: EvaluatedResource, entry: DesiredResource): Replacement | undefined {
  const { key, output, lifecycle } = resource
  const [current, spare] = placing.instancesOf(key)
  const { written, late = false } = current?.marks ?? {}
  if (!spare || !written || !output || late !== isComposedEarlier(placing.view, key)) return undefined
  const recalled = {
    movedFrom: [],
    ignoreChanges: [],
    isCertain: true,
    mayMove: false,
    statesReadiness: false,
    ...lifecycle,
    replaceOn: Object.keys(written).map((path) => ({ path: parseFieldPath(path), at: 'The rollback' })),
    written: output.json,
  }
  const replacement = new Replacement(placing, { ...resource, lifecycle: recalled }, entry)
  return replacement.match ? replacement : undefined
}
