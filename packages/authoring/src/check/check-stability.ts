import { findNondeterminism, ScriptError } from '@crossweave/compiler'
import { errorAt, type Finding, warningAt } from './finding.ts'
import type { Source } from './sources.ts'

const CLOCK = /Date|\bnow\b|hrtime/i
const COMPARISON = /\s[<>]=?\s/

/** Clocks and chance in a script. Output that differs on every pass makes Crossplane reconcile the XR without end. */
export function checkStability(source: Source): Finding[] {
  try {
    return findNondeterminism(source.text).map(({ name, line, column }) => {
      const place = source.placeAt(line, column)
      // Testing a deadline is sound, as long as the time itself is not written anywhere.
      return CLOCK.test(name) && COMPARISON.test(source.text.split('\n')[line - 1] ?? '')
        ? warningAt(place, 'unstable', `${name} differs on every pass: make sure that it does not reach the output`)
        : errorAt(
            place,
            'unstable',
            `${name} differs on every pass, so the XR would never settle: derive the value from the XR, as with Hash.sha256(this.metadata.uid)`,
          )
    })
  } catch (error) {
    // A file may use syntax, such as a namespace, that only its bundle can be run with.
    if (error instanceof ScriptError) return []
    throw error
  }
}
