import { type Instance, isSameKind } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import type { EvaluatedResource, Evaluation } from '../evaluation.ts'
import { EXTERNAL_NAME } from '../reads.ts'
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
    const keys = [...(current?.marks.former ?? []), ...(current?.was ?? [])]
    if (
      !current ||
      keys.length === 0 ||
      isWanted(view, evaluation, key) ||
      evaluation.resources.get(key)?.skippedBy.length
    )
      continue
    const old = keys.findLast((old) => {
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
