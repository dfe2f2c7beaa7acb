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
import { invalidInput, reportIn, type StandInReport } from './stand-in-report.ts'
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

export interface Call {
  request: Uint8Array
  response: Uint8Array
}

export interface PipelineOutcome {
  desired: FunctionResponse['desired']
  context: JsonObject
  conditions: Condition[]
  events: PipelineEvent[]
  /** Each step's `output`, which only Operations keep. */
  outputs: Map<string, JsonObject>
  /** One for each step that a stand-in ran. */
  reports: StandInReport[]
  /** The state before the first step, and after each. */
  states: PipelineState[]
  /** Each step's last call, in the order of the steps. */
  calls: Map<Step, Call>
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
    reports: [],
    states: [],
    calls: new Map(),
  }
  const run: Host['run'] = async (step, request) => {
    const response = await host.run(step, request)
    outcome.calls.set(step, { request, response })
    return response
  }
  let context: WritableStruct | undefined = start.context ?? {}
  outcome.states.push({ desired: outcome.desired, context })
  for (const step of steps) {
    const response = await runStep({ ...host, run }, step, { observed, desired: outcome.desired, context })
    outcome.desired = response.desired
    context = response.context
    outcome.states.push({ desired: response.desired, context })
    outcome.conditions.push(...response.conditions)
    const output = response.output && lazy(response.output).toJSON()
    const report = output && reportIn(output, step.name)
    if (report) outcome.reports.push(report)
    else if (output) outcome.outputs.set(step.name, output)
    for (const { severity, reason, message } of response.results) {
      if (severity === Severity.FATAL) {
        if (report?.invalidAt) throw invalidInput(step, report.invalidAt, message)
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
