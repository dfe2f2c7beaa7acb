import type { Result } from '@crossweave/proto'
import { Label } from '@crossweave/tracking'

/** What a script has said of one of the XR's conditions. */
export interface WrittenCondition {
  reason?: string
  message?: string
  status?: boolean
  claim?: boolean
}

/** The conditions and events that a script has written. They apply even under a guess. */
export class Reports {
  readonly conditions = new Map<string, WrittenCondition>()
  readonly results: Result[] = []
  /** For each fatal result, what led to it and where. */
  readonly failures = new Map<Result, { label: Label; trace: Error }>()
  /** What bears on a script's reading of its own reports. */
  label = Label.NONE

  readonly doubt = (label: Label): void => {
    if (label.unsure) this.label = this.label.join(label.doubts().asControl())
  }
}
