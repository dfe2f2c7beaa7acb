import type { FunctionRequest, FunctionResponse } from '@crossweave/proto'
import type { Evaluation } from '../evaluation.ts'
import type { Draft } from './draft.ts'
import type { Outcome } from './outcome.ts'

/** What each part of `decide` works from, and the two things that it adds to. */
export interface Deciding {
  readonly request: FunctionRequest
  readonly evaluation: Evaluation
  readonly draft: Draft
  /** An Operation has no XR, and no next pass. */
  readonly isOperation: boolean
  readonly response: FunctionResponse
  readonly outcome: Outcome
}
