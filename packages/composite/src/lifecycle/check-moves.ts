import { type Instance, isSameKind } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import type { EvaluatedResource, Evaluation } from '../evaluation.ts'
import { StepError } from '../step-error.ts'
import { isWanted } from './findings.ts'
import type { KeyView } from './key-view.ts'

/** Refuses moves that cannot all be made. Call it for the run that counts. */
export function checkMoves(view: KeyView, evaluation: Evaluation): void {
  const moves = [...evaluation.resources.values()].flatMap((resource) =>
    resource.lifecycle?.isCertain
      ? resource.lifecycle.movedFrom.map(({ key: old, at }) => ({ resource, old, at }))
      : [],
  )
  refuseClaimedKeys(view, evaluation)
  const claims = new Map<string, string>()
  const faultInScript = ({ key, isComposed }: EvaluatedResource, old: string) => {
    if (!isComposed) return undefined
    const other = evaluation.resources.get(old)
    if ((claims.get(old) ?? key) !== key) return `as "${claims.get(old)}" is too`
    claims.set(old, key)
    if (other?.lifecycle?.movedFrom.some((move) => move.key === key)) return 'as two resources cannot swap keys'
    return isWanted(view, evaluation, old) && other?.guessed.length === 0 ? 'which is still composed' : undefined
  }
  const faultInCluster = ({ key, isComposed, skippedBy, replaced, output }: EvaluatedResource, old: string) => {
    const [moved] = view.unmoved().get(old) ?? []
    if (moved === undefined || isWanted(view, evaluation, old)) return undefined
    const target = view.findings.moves.get(old)
    if (!isComposed)
      return skippedBy.length > 0 || replaced || target !== undefined ? undefined : 'as it is not composed'
    if (target !== undefined && target !== key) return undefined
    const [current] = view.instances().get(key) ?? []
    if (target === undefined && current)
      return `as both are live: ${describe(moved)} and ${describe(current)}. Delete the one that you do not want`
    const { apiVersion, kind } = output?.json ?? {}
    const isOtherKind = kind !== undefined && !isSameKind(LazyStruct.from({ apiVersion, kind }), moved.object)
    return isOtherKind
      ? `which is another kind: ${describe(moved)}, of ${moved.object.stringAt('apiVersion')}`
      : undefined
  }
  for (const faultOf of [faultInScript, faultInCluster]) {
    for (const { resource, old, at } of moves) {
      const fault = faultOf(resource, old)
      if (fault) throw new StepError(`${at}: Resource "${resource.key}" cannot be moved from "${old}", ${fault}`)
    }
  }
}

/** To compose a key whose object an earlier step is moving away would make a second, empty one. */
function refuseClaimedKeys(view: KeyView, evaluation: Evaluation): void {
  for (const [key, instances] of view.isMarked ? view.instances() : []) {
    for (const { marks, under } of instances) {
      const old = marks.place?.key ?? under
      if (old === key || !view.unmoved().has(key) || view.instances().has(old) || !isWanted(view, evaluation, old))
        continue
      throw new StepError(`Resource "${old}" is still composed, but an earlier step moves it to "${key}"`)
    }
  }
}

const describe = ({ object }: Instance) => `${object.stringAt('kind')} ${object.stringAt('metadata', 'name')}`
