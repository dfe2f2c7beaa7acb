import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Future } from './future.ts'

export function warning(reason: string, message: string): PipelineEvent {
  return { type: 'Warning', reason, message }
}

/** What would go wrong in later reconciles. */
export function warningsOf(
  { outstanding, invalid, refused, failure }: Future,
  isReplacing: boolean,
  isLive: (key: string) => boolean,
): PipelineEvent[] {
  return [
    ...invalid.map(({ key, message }) =>
      warning('Invalid', `${key} cannot be ${isLive(key) ? 'updated' : 'created'}: ${message}`),
    ),
    ...refused.map((key) => warning('InUse', `a Usage refuses the deletion of ${key}, so every reconcile will fail`)),
    ...(failure ? [failureWarning(failure, isReplacing)] : []),
    ...outstanding
      .filter(({ reason }) => reason !== 'Protected')
      .map(({ reason, message }) => warning(reason, `this may not finish: ${message}`)),
  ]
}

function failureWarning({ message, isNext }: NonNullable<Future['failure']>, isReplacing: boolean): PipelineEvent {
  if (isNext) return warning('Failing', `the next reconcile would fail: ${message}`)
  // As when a dependent's name would collide.
  if (isReplacing) return warning('Replacing', `this may not finish: ${message}`)
  return warning('Unforeseen', `later reconciles may do more than is shown, as one fails in a simulation: ${message}`)
}
