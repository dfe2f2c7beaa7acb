import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { Simulation } from '@crossweave/pipeline'
import { readManifests } from '@crossweave/pipeline/files'
import { decodeRequest } from '@crossweave/proto'
import { responseToJson } from '@crossweave/proto/json'
import { goPatches, script, status, usages } from './programs.mjs'
import { start } from './servers.mjs'

const PROGRAMS = [script, usages, status, goPatches]

/** A workload for each step of a Composition: the request that it gets once the XR is Ready. */
export async function lastCalls(inputs) {
  const servers = new Map()
  const workloads = new Map()

  async function run({ name, functionName }, bytes) {
    const program = PROGRAMS.find((each) => functionName.endsWith(each.name))
    if (!program) throw new Error(`the step ${name} calls ${functionName}, which the benchmark cannot start`)
    if (!servers.has(program)) servers.set(program, await start(program))
    const response = await servers.get(program).run(bytes)
    const { meta: _, ...expected } = responseToJson(response)
    const check = ({ meta: _, ...answer }) => assert.deepEqual(answer, expected)
    workloads.set(name, { name: `${name} (${program.name})`, program, request: toJson(decodeRequest(bytes)), check })
    return response
  }

  await new Simulation({ ...inputs, run }).runToReady()
  await Promise.all([...servers.values()].map((server) => server.stop()))
  return [...workloads.values()]
}

export function readInputs(folder) {
  const read = (name) => (existsSync(`${folder}/${name}.yaml`) ? readManifests(`${folder}/${name}.yaml`) : [])
  const [[xr], [composition], [xrd]] = ['xr', 'composition', 'xrd'].map(read)
  if (!xr || !composition) throw new Error(`${folder} has no xr.yaml and composition.yaml`)
  return { xr, composition, xrd, required: read('required'), reports: read('reports') }
}

function toJson({ capabilities, observed, desired, input, context, requiredResources }) {
  const mapValues = (map, convert) => Object.fromEntries(Array.from(map, ([key, value]) => [key, convert(value)]))
  const resource = ({ resource, connectionDetails, ready }) => ({
    resource: resource.toJSON(),
    connectionDetails: mapValues(connectionDetails, (bytes) => Buffer.from(bytes).toString('base64')),
    ready,
  })
  const state = ({ composite, resources }) => ({
    composite: composite ? resource(composite) : null,
    resources: mapValues(resources, resource),
  })
  return {
    meta: { capabilities },
    observed: state(observed),
    desired: state(desired),
    input: input?.toJSON() ?? null,
    context: context?.toJSON() ?? null,
    requiredResources: mapValues(requiredResources, (items) => ({ items: items.map(resource) })),
  }
}
