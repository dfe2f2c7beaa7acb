import type { Carried, Read, Wait } from '@crossweave/graph'
import type { Influence, Label, Source } from '@crossweave/tracking'
import type { Doubt } from '../evaluation.ts'
import { readOf, subjectOf } from '../members/subject.ts'
import { READINESS_FIELD } from '../reads.ts'

/**
 * Whether a field is still awaited. A test of a key that the script went on to compose was a guess after all, and a
 * list of resources that skipped code would add to is no fact.
 */
export function isAwaited({ source, state, control }: Influence): boolean {
  return state === 'waiting' || (state === 'assumed' && !source.isSettled) || (state === 'partial' && control)
}

export function isUnsteady({ source, state, control }: Influence): boolean {
  if (state === 'assumed') return subjectOf(source).flapBehind?.(source.path) !== undefined
  return (state === 'flapping' && subjectOf(source).exists !== false) || (state === 'partial' && !control)
}

/** What to name as the cause of an unsteady influence. */
export function unsteadyReadOf(source: Source): Read {
  return subjectOf(source).flapBehind?.(source.path) ?? readOf(source)
}

export function isUncertain(label: Label): boolean {
  return label.waiting || (label.unsure && label.influences.some(isAwaited))
}

/** Turns labels into plain data, once the script has ended. */
export class Doubts {
  /** The facts that resources rest on, and that are expected to change. */
  readonly unsteady = new Set<Source>()
  readonly #waits = new Map<Source, Wait>()
  readonly #doubts = new Map<Label, Doubt>()

  /** There is one wait to a field. */
  waitFor(source: Source): Wait {
    let wait = this.#waits.get(source) ?? subjectOf(source).waitBehind?.(source.path)
    if (wait === undefined) {
      const read = readOf(source)
      const lacking = source.isSettled && read.from !== READINESS_FIELD
      const isSilent = !lacking && subjectOf(source).isSilent
      wait = {
        ...read,
        ...(lacking && { lacking }),
        ...(isSilent && { silent: true }),
        ...(source.usedAs && { usedAs: source.usedAs }),
      }
      this.#waits.set(source, wait)
    }
    return wait
  }

  doubtOf(label: Label): Doubt {
    let doubt = this.#doubts.get(label)
    if (doubt === undefined) {
      const awaited = label.influences.filter(isAwaited)
      const waits = (isControl: boolean) =>
        awaited.filter(({ control }) => control === isControl).map(({ source }) => this.waitFor(source))
      doubt = { missing: waits(false), guessed: waits(true) }
      this.#doubts.set(label, doubt)
    }
    return doubt
  }

  waitsOf(label: Label): readonly Wait[] {
    if (!label.unsure) return NO_WAITS
    const { missing, guessed } = this.doubtOf(label)
    return [...missing, ...guessed]
  }

  /** All that makes a label unsure, be that a missing field or an unsteady fact. */
  causesOf(label: Label): readonly Wait[] {
    return label.unsure ? label.doubts().influences.map(({ source }) => this.waitFor(source)) : NO_WAITS
  }

  /** Notes that resources rest on `label`. */
  restOn(label: Label): void {
    if (!label.unsure) return
    for (const influence of label.influences) if (isUnsteady(influence)) this.unsteady.add(influence.source)
  }
}

const NO_WAITS: readonly Wait[] = []

export function carriedRead(influence: Influence): Carried['reads'][number] {
  const { source, state, control } = influence
  return {
    ...(isUnsteady(influence) && !isAwaited(influence) ? unsteadyReadOf(source) : readOf(source)),
    ...(isAwaited(influence) && { unknown: true, ...(control && { guessed: true }) }),
    ...(isUnsteady(influence) && { unsteady: state === 'partial' ? 'partial' : 'flapping' }),
    ...(source.secret && !control && { secret: true }),
  }
}
