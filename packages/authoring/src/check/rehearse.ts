import type { Edge } from '@crossweave/graph'
import { type Inputs, PipelineError, Simulation } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'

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
  /** Whether the XR was given connection details. */
  hasConnection: boolean
  failure?: PipelineError | InputError
}

export async function rehearse(example: Example, inputs: Omit<Inputs, 'xr'>): Promise<Rehearsal> {
  let simulation: Simulation | undefined
  let failure: Rehearsal['failure']
  try {
    simulation = new Simulation({ ...inputs, xr: example.xr })
    await simulation.settle()
  } catch (error) {
    if (!(error instanceof PipelineError || error instanceof InputError)) throw error
    failure = error
  }
  const { desired: resources = {}, composite, held = [], edges = [], connection = {} } = simulation ?? {}
  return {
    ...example,
    resources,
    status: composite?.status as JsonObject | undefined,
    held,
    edges,
    hasConnection: Object.keys(connection).length > 0,
    failure,
  }
}
