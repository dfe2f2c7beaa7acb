import {
  type Condition,
  type FunctionResponse,
  type JsonObject,
  lazy,
  Severity,
  type WritableState,
  type WritableStruct,
} from '@crossweave/proto'
import { PipelineError } from './pipeline-error.ts'
import { type Host, runStep } from './run-step.ts'
import type { Step } from './steps.ts'

/** A Kubernetes event on the XR or the Operation. */
export interface PipelineEvent {
  type: 'Normal' | 'Warning'
  reason: string
  message: string
  /** The step whose result this is. Crossplane's own events have none. */
  step?: string
}

/** What one step hands to the next. */
export type PipelineState = Pick<FunctionResponse, 'desired' | 'context'>

export interface PipelineOutcome {
  desired: FunctionResponse['desired']
  context: JsonObject
  conditions: Condition[]
  events: PipelineEvent[]
  /** Each step's `output`, which only Operations keep. */
  outputs: Map<string, JsonObject>
  /** The state before the first step, and after each. */
  states: PipelineState[]
  /** A fatal result. The conditions and events before it still count, and the desired state does not. */
  fatal?: PipelineError
}

/** Runs the steps in order, handing each the desired state and the context of the one before. */
export async function runPipeline(
  host: Host,
  steps: readonly Step[],
  start: { observed?: WritableState; context?: JsonObject; defaultReason: string },
): Promise<PipelineOutcome> {
  const { observed, defaultReason } = start
  const outcome: PipelineOutcome = {
    desired: { resources: new Map() },
    context: {},
    conditions: [],
    events: [],
    outputs: new Map(),
    states: [],
  }
  let context: WritableStruct | undefined = start.context ?? {}
  outcome.states.push({ desired: outcome.desired, context })
  for (const step of steps) {
    const response = await runStep(host, step, { observed, desired: outcome.desired, context })
    outcome.desired = response.desired
    context = response.context
    outcome.states.push({ desired: response.desired, context })
    outcome.conditions.push(...response.conditions)
    if (response.output) outcome.outputs.set(step.name, lazy(response.output).toJSON())
    for (const { severity, reason, message } of response.results) {
      if (severity === Severity.FATAL) {
        outcome.fatal = new PipelineError(`pipeline step "${step.name}" returned a fatal result: ${message}`, step)
        break
      }
      const type = severity === Severity.NORMAL ? 'Normal' : 'Warning'
      outcome.events.push({ type, reason: reason || defaultReason, message, step: step.name })
    }
    if (outcome.fatal) break
  }
  return { ...outcome, context: lazy(context).toJSON() }
}
