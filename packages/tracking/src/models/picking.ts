import { shapeLabel } from '../contents.ts'
import { addCandidates } from '../marks.ts'
import { raw } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'

/** Passes on the result of a container's method. If that is uncertain, it could be or hold anything that went in. */
export function picking(t: Tracker, result: unknown, self: unknown, args: readonly unknown[]): unknown {
  const label = shapeLabel(t, result)
  if (label.unsure && typeof raw(result) !== 'boolean') {
    addCandidates(t, label, [self, ...args.filter((arg, index) => index > 0 || typeof raw(arg) !== 'function')])
  }
  return result
}
