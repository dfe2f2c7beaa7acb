import type { Carried } from '@crossweave/graph'
import { parseFieldPath } from '@crossweave/resource'
import { doubtAt, imply, Label, Missing, opaque, type Path, raw, Source, write } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { rootOf } from './subject.ts'

type CarriedRead = Carried['reads'][number]

/** Gives a value that an earlier step wrote its label back, or makes it unknown again, so that two steps act as one. */
export function carry(pass: Pass, root: object, path: Path, reads: Carried['reads']): void {
  const { t } = pass
  const label = carriedLabel(pass, reads)
  if (label.onlyGuessed || path.length === 0) {
    doubtAt(t, root, path, label)
    return
  }
  let holder: unknown = root
  for (const step of path.slice(0, -1)) {
    const member = raw(Object.hasOwn(holder as object, step) ? Reflect.get(holder as object, step) : undefined)
    holder = member ?? imply(t, holder as object, step)
    if (typeof holder !== 'object') return
  }
  const [only, another] = label.influences
  write(t, holder as object, path.at(-1) as string, only && !another ? new Missing(only.source) : opaque(label))
}

export function carriedLabel(pass: Pass, reads: Carried['reads']): Label {
  return reads.reduce((label, read) => {
    const state = read.unknown ? 'waiting' : (read.unsteady ?? 'known')
    return label.join(sourceOf(pass, read).label(state, read.guessed))
  }, Label.NONE)
}

/** What earlier steps were unsure of, by key, at the paths `[root, key]`. The path `[root]` alone has the key ''. */
export function carriedDoubts(pass: Pass, root: string): Map<string, Label> {
  const doubts = new Map<string, Label>()
  for (const { path, reads } of pass.earlier.carried ?? []) {
    if (path[0] !== root || path.length > 2) continue
    const key = String(path[1] ?? '')
    doubts.set(
      key,
      carriedLabel(pass, reads)
        .doubts()
        .asControl()
        .join(doubts.get(key) ?? Label.NONE),
    )
  }
  return doubts
}

export function sourceOf(pass: Pass, { of, from, about, secret }: CarriedRead): Source {
  const path = from === '' ? [] : parseFieldPath(from)
  const root = 'resource' in of ? pass.resource(of.resource).observed.root : rootOf(of, about, false)
  return secret ? new Source(root.owner, path, true) : root.at(path)
}
