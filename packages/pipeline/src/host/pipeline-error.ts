import type { Step } from './steps.ts'

/** What makes a reconcile fail: a fatal result, or a response that Crossplane cannot apply. */
export class PipelineError extends Error {
  override readonly name = 'PipelineError'
  /** The step at fault, if one is. */
  readonly step: Step | undefined

  constructor(message: string, step?: Step) {
    super(message)
    this.step = step
  }
}
