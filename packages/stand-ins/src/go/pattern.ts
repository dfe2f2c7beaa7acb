import { Pattern, refuseNewerUnicodeInMatch } from '@crossweave/go-text'
import { refusing } from '../refusal.ts'

/** A regular expression that finds in this text what Go's would. */
export function patternFor(source: string, text: string): Pattern {
  refusing(() => refuseNewerUnicodeInMatch(source, text))
  return new Pattern(source)
}
