import { formatFieldPath, parseFieldPath } from '@crossweave/resource'
import { isUnknown, Label, labelOf, raw, refusal } from '@crossweave/tracking'
import { overlaps } from '../lifecycle/paths.ts'
import type { Pass } from '../pass.ts'
import type { Path } from '../reads.ts'
import { callerOf } from '../run/errors.ts'
import type { Composed } from './composed.ts'
import { describeType, method } from './hosts.ts'
import { requirePublicKey } from './public-text.ts'

export type LifecycleMethod = 'movedFrom' | 'ignoreChanges' | 'replaceOn'

/** The calls that say how a live resource is to change. */
export class LifecycleCalls {
  readonly movedFrom: { key: string; at: string }[] = []
  readonly ignoreChanges: { path: Path; at: string }[] = []
  readonly replaceOn: { path: Path; at: string }[] = []
  /** What could yet change which calls are made, or their arguments. */
  doubt = Label.NONE
  /** A call of `movedFrom` was skipped, or its key is unknown. */
  mayMove = false
}

export function lifecycleMethod(resource: Composed, name: LifecycleMethod): object {
  const { pass } = resource
  const { t } = pass
  const calls = () => (resource.lifecycle ??= new LifecycleCalls())
  const doubt = (label: Label, isSkipped: boolean) => {
    if (!label.unsure) return
    calls().doubt = calls().doubt.join(label.doubts())
    if (isSkipped && name === 'movedFrom') calls().mayMove = true
  }

  const call = (args: unknown[]) => {
    t.noteWrite()
    requireXr(pass, name)
    const what = name === 'movedFrom' ? 'key' : 'field path'
    doubt(t.control, false)
    for (const arg of args) {
      const text = raw(arg)
      t.guess(labelOf(arg))
      doubt(labelOf(arg).asControl(), isUnknown(arg))
      if (isUnknown(arg)) continue
      if (typeof text !== 'string' || text === '') {
        const advice = Array.isArray(text) ? '. Spread it with ...' : ''
        throw refusal(
          t,
          `${name} takes ${what}s as text, and not ${text === '' ? 'empty text' : describeType(text)}${advice}`,
        )
      }
      requirePublicKey(pass, labelOf(arg), `A ${what} of ${name}`)
      if (name !== 'movedFrom') addPath(resource, calls(), name, text)
      else if (text === resource.key) throw refusal(t, `Resource "${text}" cannot be moved from its own key`)
      else calls().movedFrom.push({ key: text, at: callerOf(pass) })
    }
  }
  return method(pass, call, { doubtCall: (label) => doubt(label, true), copies: true })
}

export function requireXr({ t, isOperation }: Pass, member: string): void {
  if (isOperation) throw refusal(t, `${member} is for what an XR composes, and an Operation has no XR`)
}

const FIXED: Record<'ignoreChanges' | 'replaceOn', Path[]> = {
  ignoreChanges: [['status'], ['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']],
  replaceOn: [['status'], ['apiVersion']],
}

function addPath({ pass }: Composed, calls: LifecycleCalls, name: 'ignoreChanges' | 'replaceOn', text: string): void {
  const refuse = (problem: string) => refusal(pass.t, `${name} cannot take ${JSON.stringify(text)}: ${problem}`)
  let path: Path
  try {
    path = parseFieldPath(text)
  } catch (error) {
    throw refuse((error as Error).message.replace(/^.*": /, ''))
  }
  if (path.some((step) => typeof step === 'string' && /^\s|\s$|,/.test(step)))
    throw refuse('give each path as an argument of its own, with no spaces around it')
  const fixed = FIXED[name].find((other) => overlaps(path, other))
  if (fixed !== undefined) {
    throw refuse(
      fixed[0] === 'status'
        ? 'a status is not written by a script'
        : `${formatFieldPath(fixed)} says which object it is`,
    )
  }
  const [otherName, others] =
    name === 'replaceOn' ? ['ignoreChanges', calls.ignoreChanges] : ['replaceOn', calls.replaceOn]
  const clash = others.find((other) => overlaps(path, other.path))
  if (clash !== undefined) throw refuse(`${otherName} has ${formatFieldPath(clash.path)}`)
  calls[name].push({ path, at: callerOf(pass) })
}
