import { Label } from './label.ts'

/** Why the running code runs. Compiled code saves it before a test, and restores it where the test's reach ends. */
export interface Flow {
  /** The fields that tests on the way here looked at. Code under an unsure one has been surveyed for it. */
  readonly control: Label
  /** The innermost `try` that would catch an error here, in this function or in a caller. */
  readonly attempt: Attempt | undefined
}

export const START: Flow = { control: Label.NONE, attempt: undefined }

/**
 * Surveys the code that a test decides about, for the fields in `label`. `outcome` is which way the test went. There is
 * none for code that does nothing.
 */
export type Region = ((label: Label, outcome?: boolean) => void) | undefined

/** A `try` that is running. */
export interface Attempt {
  readonly entry: Flow
  readonly region: Region
  /** The unsure fields that could have made its block throw by now. The rest of the block runs on a guess about them. */
  risk: Label
}
