import { type Instance, isSameKind } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import type { EvaluatedResource, Evaluation } from '../evaluation.ts'
import { EXTERNAL_NAME } from '../reads.ts'
import { StepError } from '../step-error.ts'
import type { Findings, KeyView } from './key-view.ts'

const NAMES = [['metadata', 'name'], EXTERNAL_NAME]

/** What the script must be run again with, or nothing if it saw the right objects. */
export function findingsOf(view: KeyView, evaluation: Evaluation): Findings | undefined {
  if (!view.isMarked && !evaluation.hasLifecycle) return undefined
  const moves = new Map([...movesBack(view, evaluation), ...statedMoves(view, evaluation)])
  const pinned = new Set(view.findings.pinned)
  for (const resource of evaluation.resources.values()) if (needsPin(view, resource)) pinned.add(resource.key)
  const before = view.findings
  const isSame = moves.size === before.moves.size && [...moves].every(([old, key]) => before.moves.get(old) === key)
  return isSame && pinned.size === before.pinned.size ? undefined : { moves, pinned }
}

/** Refuses moves that cannot all be made. Call it for the run that counts. */
export function checkMoves(view: KeyView, evaluation: Evaluation): void {
  const claims = new Map<string, string>()
  for (const resource of evaluation.resources.values()) {
    const { key, lifecycle, isComposed, output } = resource
    if (!lifecycle?.isCertain) continue
    for (const { key: old, at } of lifecycle.movedFrom) {
      const refuse = (problem: string) =>
        new StepError(`${at}: Resource "${key}" cannot be moved from "${old}", ${problem}`)
      const [moved] = view.unmoved().get(old) ?? []
      if (!isComposed) {
        const isDropped = moved && !isWanted(view, evaluation, old) && resource.skippedBy.length === 0
        if (isDropped && !resource.replaced) throw refuse('as it is not composed')
        continue
      }
      const rival = claims.get(old) ?? key
      if (rival !== key) throw refuse(`as "${rival}" is too`)
      claims.set(old, key)
      const other = evaluation.resources.get(old)
      if (other?.lifecycle?.movedFrom.some((move) => move.key === key))
        throw refuse('as two resources cannot swap keys')
      if (isWanted(view, evaluation, old) && other?.guessed.length === 0) throw refuse('which is still composed')
      if (moved === undefined || isWanted(view, evaluation, old)) continue
      const [current] = view.instances().get(key) ?? []
      if (view.findings.moves.get(old) !== key) {
        throw refuse(
          `as both are live: ${describe(moved)} and ${describe(current as Instance)}. Delete the one that you do not want`,
        )
      }
      const { apiVersion, kind } = output?.json ?? {}
      if (kind !== undefined && !isSameKind(LazyStruct.from({ apiVersion, kind }), moved.object))
        throw refuse(`which is another kind: ${describe(moved)}, of ${moved.object.stringAt('apiVersion')}`)
    }
  }
}

/** Whether some step composes the key, other than to put off its deletion. */
export function isWanted(view: KeyView, { resources }: Evaluation, key: string): boolean {
  const resource = resources.get(key)
  return (
    resource?.isComposed === true && (resource.replaced || !view.lingering().has(view.earlier.get(key)?.under ?? key))
  )
}

function* statedMoves(view: KeyView, evaluation: Evaluation): Iterable<[string, string]> {
  for (const { key, isComposed, lifecycle } of evaluation.resources.values()) {
    if (!isComposed || lifecycle === undefined) continue
    const taken = [...(view.unmoved().get(key) ?? [])]
    for (const { key: old } of lifecycle.movedFrom) {
      const instances = view.unmoved().get(old)
      if (instances === undefined || isWanted(view, evaluation, old)) continue
      if (taken.length > 0 && !isHalfMoved(taken, instances)) continue
      taken.push(...instances)
      yield [old, key]
    }
  }
}

/** During a replacement a key has two objects, and a reconcile may have failed after marking one of them. */
function isHalfMoved(taken: readonly Instance[], rest: readonly Instance[]): boolean {
  return rest.every(({ key, serial }) => taken.every((other) => other.was?.includes(key) && other.serial !== serial))
}

/** A Composition that is rolled back uses the old key again, and has no call to say so. */
function* movesBack(view: KeyView, evaluation: Evaluation): Iterable<[string, string]> {
  const taken = new Set<string>()
  for (const [key, [current]] of view.isMarked ? view.unmoved() : []) {
    if (!current?.was || isWanted(view, evaluation, key) || evaluation.resources.get(key)?.skippedBy.length) continue
    const old = current.was.findLast((old) => {
      const { apiVersion, kind } =
        evaluation.resources.get(old)?.output?.json ?? view.request.desired.resources.get(old)?.resource.toJSON() ?? {}
      const isFree = !view.unmoved().has(old) && !taken.has(old)
      return (
        isFree && isWanted(view, evaluation, old) && isSameKind(LazyStruct.from({ apiVersion, kind }), current.object)
      )
    })
    if (old !== undefined && taken.add(old)) yield [key, old]
  }
}

function needsPin(view: KeyView, { key, lifecycle, output }: EvaluatedResource): boolean {
  const live = lifecycle?.replaceOn.length && !view.isPinned(key) && view.request.observed.resources.get(key)?.resource
  return !!live && NAMES.some((path) => (getField(output?.json, path) ?? live.at(...path)) !== live.at(...path))
}

const describe = ({ object }: Instance) => `${object.stringAt('kind')} ${object.stringAt('metadata', 'name')}`
