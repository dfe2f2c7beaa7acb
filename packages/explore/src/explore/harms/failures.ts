import { PENDING_STATE, type PipelineError, type Step, type XrView } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import { isRefusal } from '@crossweave/stand-ins'
import type { Sighting } from '../finding.ts'
import { gistOf } from '../scene.ts'
import { hasPatches, type Line, linesOf } from '../source/lines.ts'
import { failingLine, placeOfFailure, readsStatus } from '../source/locate.ts'

/** Whose doing a failed reconcile is. */
export type Cause =
  | 'accident' // A mistake in the Composition.
  | 'intent' // The Composition refuses to go on, in its author's words.
  | 'stand-in' // The real function may well succeed.
  | 'surroundings' // Something that the cluster would have was not supplied.

const FATAL = /returned a fatal result: ([\s\S]*)/
const ACCIDENT =
  /^(\S+:\d+:\d+: (?!Error: |The script threw)\w*Error\b|cannot |invalid |The script (ran|took|did|used))|panic|Traceback|EvaluationError/i
const SURROUNDINGS =
  /takes credentials from|\bRequired .* not found|expected (exactly one|at least \d+) of|cannot find expected/
const DISOWNS =
  /\b(unknown|unsupported|unhandled|unexpected|unrecogni[sz]ed|not (supported|implemented)|no \w+( \w+)? for)\b/i

export function causeOf(error: PipelineError): Cause {
  const { step, message } = error
  if (isRefusal(message)) return 'stand-in'
  if (SURROUNDINGS.test(message)) return 'surroundings'
  const said = step && FATAL.exec(message)?.[1]
  if (!step || said === undefined || hasPatches(step)) return 'accident'
  return isMeant(step, said, failingLine(error)) ? 'intent' : 'accident'
}

function isMeant(step: Step, said: string, line: Line | undefined): boolean {
  if (step.input?.kind === 'GoTemplate') return /error calling fail:/.test(said)
  if (step.input?.kind !== 'Composite') return !ACCIDENT.test(said)
  // A script's error has a place, and its fatal event has none.
  if (line)
    return (
      /\bthrow\b|\bnew \w*Error\(/.test(line.text) && !/: (Type|Reference|Syntax)Error: (Cannot|\S+ is )/.test(said)
    )
  const mayRefuse = linesOf(step).length <= 1 || linesOf(step).some(({ text }) => /fatal/i.test(text))
  return mayRefuse && !ACCIDENT.test(said)
}

/** Whether a step calls a value unknown that the XRD lists. One of the two is then wrong, whatever was meant. */
export function disownsListedValue({ message }: PipelineError, listed: readonly JsonValue[]): boolean {
  const words = new Set(message.replace(/, at <.*?>: error calling/, '').split(/[^\w.-]+|\.(?!\w)/))
  return DISOWNS.test(message) && listed.some((value) => words.has(String(value)))
}

/** Whether a failure may come of a type or a value that was made up, and so not happen with a real provider. */
export function mayRestOnStatus(error: PipelineError): boolean {
  const { step, message } = error
  if (!step) return false
  if (hasPatches(step)) return /"(ToComposite|ToEnvironment|CombineTo)\w+" patch/.test(message)
  if (/(because|TypeError:) this\.(spec|metadata)\b/.test(message)) return false
  const line = failingLine(error)
  const excerpt = /, at <(.*)>: /.exec(message)?.[1]
  // In a pipe or a `with`, what failed comes from elsewhere on the line.
  const isWhole = excerpt?.includes('$') && !line?.text.includes(`| ${excerpt}`)
  return line === undefined || readsStatus(step, isWhole && excerpt ? { ...line, text: excerpt } : line)
}

export function restsOnPendingState({ message }: PipelineError): boolean {
  return message.includes(PENDING_STATE)
}

export function failureSighting(owner: XrView, error: PipelineError, isForEver: boolean): Sighting {
  const where = owner.prefix ? `in ${owner.prefix.slice(0, -1)}: ` : ''
  const place = placeOfFailure(owner.steps, error)
  const gist = gistOf(error.message.replace(/^ {2}- \S+ \(/gm, '('))
  // Crossplane applies resources in a random order, so one that it cannot apply keeps no other back for long.
  const meanwhile = error.step ? 'nothing is applied, not even a repair' : "the XR's status is not updated"
  return {
    harm: !isForEver ? 'fails-while-waiting' : error.step ? 'fails' : 'invalid',
    subjects: [`${owner.xr.kind} ${gist}`],
    details: [where + error.message, ...(isForEver ? [] : [`until that ends ${meanwhile}`])],
    resources: [],
    place,
  }
}
