import type { Read, RequirementTarget, Target, Wait } from '@crossweave/graph'
import { formatFieldPath } from '@crossweave/resource'
import { type Owner, type Path, Source } from '@crossweave/tracking'

/** Something that a script reads fields of, as the graph names it. */
export interface Subject extends Owner {
  readonly target: Target | RequirementTarget
  /** What a requirement asks for, in words. */
  readonly about?: string
  /** False for a key that is neither live nor composed. */
  readonly exists?: boolean
  /** It would be settled, but no controller has written its status. */
  readonly isSilent?: boolean
  /** What its missing field waits for in turn, if that is what a reader has to be told. */
  waitBehind?(path: Path): Wait | undefined
  /** The condition that its field was stored from, if the stored value is expected to change with that. */
  flapBehind?(path: Path): Read | undefined
}

export function subjectOf(source: Source): Subject {
  return source.owner as Subject
}

/** The root of something that is no resource of this pass. */
export function rootOf(target: Subject['target'], about: string | undefined, settled: boolean, secret = false): Source {
  const subject: Subject = { target, about, isSettled: () => settled }
  return new Source(subject, [], secret)
}

export function fieldOf(source: Source): string {
  return formatFieldPath(source.path)
}

export function readOf(source: Source): Read {
  const { target, about } = subjectOf(source)
  return about === undefined ? { of: target, from: fieldOf(source) } : { of: target, from: fieldOf(source), about }
}
