import { isDeepStrictEqual } from 'node:util'
import { type Carried, type Edge, type Freeze, isUsage } from '@crossweave/graph'
import { type Inputs, PipelineError, Simulation, type Unwritten } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, isObject } from '@crossweave/resource'
import { type Call, Recorder } from './recorder.ts'

/** Where an XR came from, which decides how much a failure with it proves. */
export type Origin = 'given' | 'nearby' | 'made up'

export interface Example {
  xr: Manifest
  origin: Origin
}

/** What a Composition did with one XR, up to Ready or as far as it got. */
export interface Rehearsal extends Example {
  resources: Record<string, JsonObject>
  status: JsonObject | undefined
  held: string[]
  edges: Edge[]
  /** What it reads of nested XRs, and their Compositions never write. */
  unwritten: Unwritten[]
  /** The values that simulated providers made up. */
  madeUp: JsonValue[]
  /** Whether the XR was given connection details. */
  hasConnection: boolean
  /** What froze any pass, those in which a status was lost included. */
  freezes: { step: string; freeze: Freeze }[]
  /** Where the values came from that any pass ended with. */
  carried: Carried[]
  /** The fields that still change from pass to pass. Each starts with `status`, `connection`, or `resources` and a key. */
  restless: FieldPath[]
  /** Each step's call in the last pass before any status was lost. */
  calls: Call[]
  failure?: PipelineError | InputError
}

/** Takes an XR through the states in which a script has to guess: fresh, coming up, and with statuses lost. */
export async function rehearse(example: Example, inputs: Omit<Inputs, 'xr'>): Promise<Rehearsal> {
  const recorder = new Recorder(inputs.run)
  let simulation: Simulation | undefined
  // What the last good round composed is still worth checking when a later one fails.
  let composed: Rehearsal['resources'] = {}
  let restless: FieldPath[] = []
  const failure = await failureOf(async () => {
    // The steps of nested XRs are checked with their own Compositions.
    const run: Inputs['run'] = (step, request) =>
      (step.source.manifest === inputs.composition ? recorder.run : inputs.run)(step, request)
    simulation = new Simulation({ ...inputs, xr: example.xr, run, probe: inputs.run })
    await simulation.settle(() => {
      const desired = simulation?.desired ?? {}
      // A round in which a step failed composes nothing.
      if (Object.keys(desired).length > 0) composed = desired
    })
    if (!simulation.rounds.at(-1)?.settled) restless = await restlessFields(simulation)
  })
  const {
    desired: resources = {},
    composite,
    held = [],
    edges = [],
    connection = {},
    unwritten = [],
  } = simulation ?? {}
  const madeUp = simulation?.overall.madeUp.map(({ value }) => value) ?? []
  const calls = recorder.latestCalls()
  if (simulation && !failure) await loseStatuses(simulation, recorder)
  return {
    ...example,
    resources: failure && Object.keys(resources).length === 0 ? composed : resources,
    madeUp,
    status: composite?.status as JsonObject | undefined,
    held,
    edges,
    unwritten,
    hasConnection: Object.keys(connection).length > 0,
    freezes: recorder.freezes(),
    carried: recorder.carried(),
    restless,
    calls,
    failure,
  }
}

/** All lose their status, as after a restore, then the required resources, and then each composed one in turn. */
async function loseStatuses(simulation: Simulation, recorder: Recorder): Promise<void> {
  const composeWithout = async (keys: string[], required = false) => {
    recorder.lose({ keys, required })
    // After a fatal result Crossplane changes nothing, and the pass has been recorded all the same.
    await failureOf(() => simulation.compose())
  }
  const keys = Object.entries(simulation.resources).flatMap(([key, object]) => (isUsage(object) ? [] : key))
  await composeWithout(keys, true)
  await composeWithout([], true)
  // Those that nothing seems to read share one pass, or hundreds of resources would take hundreds of passes.
  await composeWithout(keys.filter((key) => !recorder.wasRead(key)))
  for (const key of keys.filter((each) => recorder.wasRead(each))) await composeWithout([key])
}

async function restlessFields(simulation: Simulation): Promise<FieldPath[]> {
  const outputs = (): JsonObject => {
    const { conditions, ...status } = (simulation.composite.status ?? {}) as JsonObject
    return { resources: simulation.desired, status, connection: simulation.connection }
  }
  const before = outputs()
  await simulation.advance()
  return differences(before, outputs(), [])
}

function differences(before: JsonValue | undefined, after: JsonValue | undefined, path: FieldPath): FieldPath[] {
  if (!isObject(before) || !isObject(after)) return isDeepStrictEqual(before, after) ? [] : [path]
  return Object.keys(after).flatMap((key) => differences(before[key], after[key], [...path, key]))
}

async function failureOf(act: () => Promise<unknown>): Promise<Rehearsal['failure']> {
  try {
    await act()
    return undefined
  } catch (error) {
    if (error instanceof PipelineError || error instanceof InputError) return error
    throw error
  }
}
