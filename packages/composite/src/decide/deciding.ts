import type { FunctionRequest, FunctionResponse } from '@crossweave/proto'
import type { Evaluation } from '../evaluation.ts'
import type { KeyView } from '../lifecycle/key-view.ts'
import type { Draft } from './draft.ts'
import type { Outcome } from './outcome.ts'

/** What each part of `decide` works from, and the two things that it adds to. */
export interface Deciding {
  readonly view: KeyView
  /** The view's: it has the script's keys, and so has the response until it is placed. */
  readonly request: FunctionRequest
  /** Crossplane's keys of the pending replacements that the script would call ready. */
  readonly readyOnTrial: ReadonlySet<string>
  readonly evaluation: Evaluation
  readonly draft: Draft
  /** An Operation has no XR, and no next pass. */
  readonly isOperation: boolean
  readonly response: FunctionResponse
  readonly outcome: Outcome
}
