import { Label } from './label.ts'
import type { Reason } from './reasons.ts'
import type { Source } from './source.ts'

export interface Place {
  file: string
  line: number
  column: number
}

/** A piece of syntax that a survey looks at. */
export interface Spot {
  locate(): Place
}

/** Where something happened: the code that was being surveyed, if any, and the calls that were under way. */
export interface Whereabouts {
  readonly spot: Spot | undefined
  readonly trace: Error
}

/** Code whose effects cannot be told, and whose running rests on the fields in `label`. */
export interface Freeze {
  label: Label
  readonly reason: Reason
  readonly where: Whereabouts
}

/** An error that a guess led to. */
export interface Interruption {
  readonly error: unknown
  readonly label: Label
  /** The function that it ended had written to outputs, so what is there may be half of what it would write. */
  readonly midway: boolean
}

/** What an uncertain value could be, or hold, if the missing fields turn out otherwise. */
export type Candidate = object | Label | CandidatePath

/** A candidate that is no object yet, such as an unwritten path of an output. */
export class CandidatePath {
  constructor(readonly doubt: (label: Label) => void) {}
}

// A message shows only the first few.
const MAX_FREEZES = 32
const SURVEY_FRAMES = 400

/** What a run went on without knowing. */
export class Doubts {
  /** Missing fields that a test went on without, in the script's order. Any of them makes the pass a draft. */
  readonly guesses = new Set<Source>()
  /** Every missing field that was tested, in the script's order. A test that only picks a value is no guess. */
  readonly tested = new Set<Source>()
  /** Fields that a test saw as `undefined` because nothing had composed their owner. */
  readonly assumptions = new Set<Source>()
  /** Partial objects whose further keys would make a loop change something. */
  looped = Label.NONE
  readonly freezes: Freeze[] = []
  readonly interruptions: Interruption[] = []
  readonly refusals: Error[] = []
  /** For each field, the candidates of the values that it makes uncertain, with where each became one. */
  readonly candidates = new Map<Source, Map<Candidate, { label: Label; where: Whereabouts }>>()

  /** The label of the latest guess. Each guess gets a new object, so that one can tell whether there has been another. */
  latest: { readonly label: Label } | undefined

  addGuesses(label: Label): void {
    this.latest = { label }
    for (const { source, state } of label.influences) if (state === 'waiting') this.guesses.add(source)
    this.addTested(label)
  }

  addTested(label: Label): void {
    for (const { source, state } of label.influences)
      if (state === 'waiting' || state === 'assumed') this.tested.add(source)
  }

  freeze(label: Label, reason: Reason, spot?: Spot, where?: Whereabouts): void {
    if (!label.unsure) return
    const isSame = (other: Freeze) =>
      other.reason.does === reason.does && (spot === undefined ? other.label === label : other.where.spot === spot)
    const known = this.freezes.length < MAX_FREEZES ? this.freezes.find(isSame) : this.freezes.at(-1)
    if (known === undefined) this.freezes.push({ label, reason, where: where ?? here(spot) })
    else known.label = known.label.join(label)
  }

  addCandidate(label: Label, candidate: Candidate, spot?: Spot): void {
    let where: Whereabouts | undefined
    for (const { source, state } of label.doubts().influences) {
      const known = this.candidates.get(source) ?? new Map()
      this.candidates.set(source, known)
      const earlier = known.get(candidate)
      where ??= earlier?.where ?? here(spot)
      known.set(candidate, { label: source.label(state, true).join(earlier?.label ?? Label.NONE), where })
    }
  }

  /** What a value with this label could be. A value that was read out of such a one has its candidates. */
  candidatesOf(label: Label): Set<Exclude<Candidate, Label>> {
    const found = new Set<object>()
    const labels = new Set([label])
    for (const { influences } of labels) {
      for (const influence of influences) {
        for (let source: Source | undefined = influence.source; source; source = source.parent) {
          for (const candidate of this.candidates.get(source)?.keys() ?? []) {
            if (candidate instanceof Label) labels.add(candidate)
            else found.add(candidate)
          }
        }
      }
    }
    return found
  }
}

export function here(spot?: Spot): Whereabouts {
  const limit = Error.stackTraceLimit
  // A survey's own frames lie on top of the script's.
  Error.stackTraceLimit = spot === undefined ? limit : SURVEY_FRAMES
  const trace = new Error()
  Error.stackTraceLimit = limit
  return { spot, trace }
}
