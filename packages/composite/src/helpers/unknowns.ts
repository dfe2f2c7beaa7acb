import { contentsLabel, labelOf, listIdentity, marked, models, plain, raw } from '@crossweave/tracking'
import type { KnownFunction, UnknownFunction } from '../api/index.ts'

// Outside a script everything is known, so these bodies serve only code that is tested on its own.

export const known: KnownFunction = (value) => value

listIdentity(known)
models.set(known, (t, _self, [value]) => {
  const label = contentsLabel(t, plain(t, value))
  const settled = (some: typeof label) => some.restated('flapping', 'known').restated('assumed', 'lacking')
  if (label.waiting) return marked(undefined, settled(label).softened().restated('waiting', 'lacking', true))
  return labelOf(value).unsure ? marked(raw(value), settled(labelOf(value)).softened()) : value
})

export const Unknown: UnknownFunction = () => {
  throw new Error('Unknown() can only be called by a running script')
}
