import type { Place } from '@crossweave/pipeline/files'
import type { History } from '../histories/events.ts'

/** Each kind of harm, with its headline. The worst come first. */
export const HARMS = {
  deleted: 'a live resource is deleted',
  changed: 'a live resource is changed',
  'deletion-wedges': 'a deletion never finishes',
  'never-settles': 'the output never settles',
  fails: 'a valid XR fails',
  invalid: 'a valid XR gives an invalid resource',
  placeholder: 'placeholder text is applied',
  'ignored-value': "the XR's value is ignored",
  'never-ready': 'the XR never becomes Ready',
  'ready-too-early': 'the XR is Ready too early',
  'fails-while-waiting': 'the pipeline fails while something is missing',
} as const

export type Harm = keyof typeof HARMS

/** What went wrong in a history. Secrets are hidden in it. */
export interface Harmed {
  harm: Harm
  /** One sentence for each thing that was harmed. */
  details: string[]
  /** The paths of the resources concerned. */
  resources: string[]
  /** The line that is most likely at fault. */
  place?: Place
}

/** A harm, and the smallest history found that does it. */
export interface Finding extends Harmed, History {}

/** A harm as a judge sees it. `subjects` name what is harmed in words that are the same for every XR and history. */
export interface Sighting extends Harmed {
  subjects: string[]
}

/** All that one history showed. */
export interface Verdict {
  sightings: Sighting[]
  /** What could not be judged, and why. */
  unchecked: string[]
  /** The messages with which a step refused the XR on purpose. */
  refusals: string[]
  /** The XR failed for a reason that is no finding, so that nothing could be learnt from it. */
  isBlocked?: boolean
}
