import type { Carried } from '@crossweave/graph'
import { parseFieldPath } from '@crossweave/resource'
import { Handle, Label, Missing, marked, opaque, operations, type Path, raw, Source, write } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { rootOf } from './subject.ts'

/** Gives a value that an earlier step wrote its provenance back, or makes it unknown again, so that two steps act as one. */
export function carry(pass: Pass, root: object, path: Path, reads: Carried['reads']): void {
  const { t } = pass
  const key = path.at(-1)
  let container: unknown = root
  for (const step of path.slice(0, -1)) {
    container = operations.reach(t, container, step)
    if (!(container instanceof Handle) && (typeof raw(container) !== 'object' || raw(container) === null)) return
  }
  const label = carriedLabel(pass, reads)
  if (key === undefined) {
    t.reshape(root, label)
    return
  }
  const holder = raw(container) as Record<string | number, unknown> | undefined
  if (label.waiting) {
    const [only, another] = label.influences
    const control = t.control
    t.control = Label.NONE
    operations.set(t, container, key, only && !another ? new Missing(only.source) : opaque(label))
    t.control = control
  } else if (holder !== undefined && Object.hasOwn(holder, key) && holder[key] !== null) {
    write(t, holder, key, marked(operations.get(t, holder, key), label))
  }
}

export function carriedLabel(pass: Pass, reads: Carried['reads']): Label {
  return reads.reduce(
    (label, read) => label.join(sourceOf(pass, read).label(read.unknown ? 'waiting' : 'known')),
    Label.NONE,
  )
}

function sourceOf(pass: Pass, { of, from, about, secret }: Carried['reads'][number]): Source {
  const path = from === '' ? [] : parseFieldPath(from)
  const root = 'resource' in of ? pass.resource(of.resource).observed.root : rootOf(of, about, false)
  return secret ? new Source(root.owner, path, true) : root.at(path)
}
