import type { Label } from '../label.ts'
import { Gap } from '../slots.ts'
import type { Tracker } from '../tracker.ts'
import { Survey } from './survey.ts'
import { Arguments, type Values } from './values.ts'

// Surveys of a single call that a missing field keeps from running as it would.

export function surveyCall(
  t: Tracker,
  label: Label,
  callee: unknown,
  self: unknown,
  args: readonly unknown[],
): boolean {
  return surveyResult(t, label, (survey) => survey.call(survey.real(callee), survey.real(self), given(survey, args)))
}

export function surveyConstruction(t: Tracker, label: Label, callee: unknown, args: readonly unknown[]): boolean {
  return surveyResult(t, label, (survey) => survey.construct(survey.real(callee), given(survey, args)))
}

export function surveyMethod(t: Tracker, label: Label, self: unknown, key: unknown, args: readonly unknown[]): boolean {
  return surveyResult(t, label, (survey) => survey.callMethod(survey.real(self), survey.real(key), given(survey, args)))
}

/** For an operator, which makes text or numbers of its operands. */
export function surveyConversion(t: Tracker, label: Label, operands: readonly unknown[]): boolean {
  return Survey.run(t, t.uncovered(label), (survey) => survey.look(given(survey, operands).all))
}

/** Of one more round of a list's method, for an item that a partial list may gain. */
export function surveyExtraRound(t: Tracker, label: Label, callback: unknown, self: unknown): boolean {
  return Survey.run(t, label, (survey) => {
    survey.escape(survey.call(survey.real(callback), survey.real(self), new Arguments([], [survey.data()])))
  })
}

function surveyResult(t: Tracker, label: Label, walk: (survey: Survey) => Values): boolean {
  return Survey.run(t, t.uncovered(label), (survey) => survey.escape(walk(survey)))
}

function given(survey: Survey, args: readonly unknown[]): Arguments {
  const values = args.map((arg) => survey.real(arg))
  const gap = args.findIndex((arg) => arg instanceof Gap)
  return gap < 0 ? new Arguments(values) : new Arguments([], values.flat())
}
