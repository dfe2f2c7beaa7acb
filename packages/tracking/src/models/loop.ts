import { callBack } from '../call.ts'
import { shapeLabel } from '../contents.ts'
import type { Label } from '../label.ts'
import { Rounds } from '../loops.ts'
import { surveyCall, surveyExtraRound } from '../survey/calls.ts'
import type { Tracker } from '../tracker.ts'
import type { Native } from './registry.ts'

/** A call of a built-in that runs a callback for each item. */
export interface Looping {
  native: Native
  self: unknown
  args: unknown[]
  /** By default, the first argument. */
  callback?: unknown
  /** What decides which items there are. By default, the receiver's shape. */
  shape?: () => Label
  /** An item that is yet to come could change what the rounds of the others do, or whether they run. */
  canEndEarly?: boolean
}

/** Runs `body` as a loop. It calls the callback through `round`. */
export function asLoop<T>(
  t: Tracker,
  { native, self, args, callback = args[0], shape = () => shapeLabel(t, self), canEndEarly = false }: Looping,
  body: (round: (callbackThis: unknown, args: unknown[]) => unknown) => T,
): T {
  const survey = (label: Label) =>
    label.partial ? surveyExtraRound(t, label, callback, args[1]) : surveyCall(t, label, native, self, args)
  const rounds = new Rounds(t, survey, canEndEarly)
  return t.enter(() => {
    let label = shape()
    let isEmpty = true
    const result = body((callbackThis, given) => {
      isEmpty = false
      rounds.test(label)
      const returned = callBack(t, callback, callbackThis, given)
      if (t.hasMarks) label = shape()
      return returned
    })
    rounds.test(label, isEmpty)
    return result
  })
}
