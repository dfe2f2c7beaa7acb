import { isLibrary, placesIn } from '@crossweave/compiler'
import type { Freeze } from '@crossweave/graph'
import {
  guessesIn,
  interrupt,
  type Label,
  labelOf,
  REASONS,
  type Reason,
  raw,
  type Whereabouts,
} from '@crossweave/tracking'
import type { Cause } from '../evaluation.ts'
import { readOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'
import { describeError, stackOf } from '../run/errors.ts'
import { type Doubts, isAwaited, unsteadyReadOf } from './doubts.ts'

/** Why the pass may not do all that its script says. Call it last, as the outputs tell what is unsteady. */
export function causesOf(pass: Pass, doubts: Doubts): Cause[] {
  const { guesses, assumptions, freezes, interruptions, looped, tested } = pass.t.doubts
  const postpones = pass.member('postponeDeletions')
  // Half a script must never be taken for the whole, whatever it asks for.
  if (raw(postpones) === false && !labelOf(postpones).unsure && interruptions.length === 0) return []

  const assumed = [...assumptions, ...[...tested].filter(({ owner }) => owner === pass.xrStatus)]
  const guessed = new Set([...guesses, ...assumed.filter(({ isSettled }) => !isSettled)])
  doubts.restOn(looped)
  for (const source of pass.xrStatus.flapping) doubts.unsteady.add(source)
  const frozen: Cause[] = []
  for (const { label, reason, where } of freezes) {
    doubts.restOn(label)
    const sources = label.influences.filter(isAwaited).map(({ source }) => source)
    for (const source of sources) guessed.add(source)
    const freeze = { ...explain(reason, where), reads: [...new Set(sources)].map(readOf) }
    if (sources.length > 0) frozen.push({ kind: 'freeze', freeze })
  }
  return [
    ...[...guessed].map((source): Cause => ({ kind: 'guess', wait: doubts.waitFor(source) })),
    ...frozen,
    ...interruptions.map(
      ({ error, midway }): Cause => ({ kind: 'error', message: describeError(error, pass), midway }),
    ),
    ...[...doubts.unsteady].map((source): Cause => ({ kind: 'unsteady', read: unsteadyReadOf(source) })),
  ]
}

/** A fatal event that a guess led to is no failure, as the source would then never be created. */
export function softenFatalResults({ t, reports }: Pass, unanswered: Label): void {
  for (const [result, { label, trace }] of reports.failures) {
    const cause = guessesIn(
      label.map((influence) => influence.source.label(isAwaited(influence) ? 'waiting' : influence.state)),
    )
    if (!cause.join(unanswered).waiting || !reports.results.includes(result)) continue
    reports.results.splice(reports.results.indexOf(result), 1)
    Object.assign(trace, { name: result.reason ?? 'Fatal', message: result.message })
    interrupt(t, trace, cause.join(unanswered), false, REASONS.fatalEvent)
  }
}

/** The innermost place that the script's author wrote. What a package does inside is nothing that they can change. */
function explain(reason: Reason, { spot, trace }: Whereabouts): Omit<Freeze, 'reads'> {
  const places = [...(spot ? [spot.locate()] : []), ...placesIn(stackOf(trace))]
  const place = places.find(({ file }) => !isLibrary(file)) ?? places[0]
  if (place === undefined) return reason
  const { file, line, column } = place
  return { place: { file, line, column }, ...(place === places[0] && !isLibrary(file) ? reason : REASONS.library) }
}
