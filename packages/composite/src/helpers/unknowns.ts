import { contentsLabel, marked, models, opaque, plain, Tracked } from '@crossweave/tracking'
import type { KnownFunction, UnknownFunction } from '../api/index.ts'
import { publicText } from '../members/public-text.ts'
import { rootOf } from '../members/subject.ts'
import { Pass } from '../pass.ts'

// Outside a script everything is known, so these bodies serve only code that is tested on its own.

export const known: KnownFunction = (value) => value

models.set(known, (t, _self, [value]) => {
  if (value instanceof Tracked) t.provisional.delete(value)
  const label = contentsLabel(t, plain(t, value))
  return label.waiting ? marked(undefined, label.resolved('known')) : value
})

export const Unknown: UnknownFunction = () => {
  throw new Error('Unknown() can only be called by a running script')
}

models.set(Unknown, (t, _self, [why]) => {
  const about = publicText(Pass.of(t), why) ?? 'a value that the script calls unknown'
  return opaque(rootOf({ requirement: 'Unknown()' }, about, false).label('waiting'))
})
