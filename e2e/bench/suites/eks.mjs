import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { Simulation } from '@crossweave/pipeline'
import { readManifests } from '@crossweave/pipeline/files'
import { decodeRequest } from '@crossweave/proto'
import { responseToJson } from '@crossweave/proto/json'
import { closeLanes, openFloor, openLane } from '../lanes.mjs'
import { latencies } from '../measure.mjs'
import { pathTo, script, status, usages } from '../programs.mjs'
import { start } from '../servers.mjs'

const PROGRAMS = new Map([script, usages, status].map((program) => [`crossweave-${program.name}`, program]))

/** Each step of the EKS example, on the request that it gets once the XR is Ready. */
export async function eks(options) {
  const lanes = []
  for (const workload of await lastCalls()) {
    const lane = await openLane(workload)
    lanes.push(lane, await openFloor(lane))
  }
  const medians = await latencies(lanes, options)
  await closeLanes(lanes)
  return medians
}

async function lastCalls() {
  const servers = new Map()
  for (const program of PROGRAMS.values()) servers.set(program, await start(program))
  const workloads = new Map()

  async function run({ name, functionName }, bytes) {
    const program = PROGRAMS.get(functionName)
    if (!program) throw new Error(`the EKS example calls ${functionName}, which is not one of ours`)
    const response = await servers.get(program).run(bytes)
    const { meta: _, ...expected } = responseToJson(response)
    const check = ({ meta: _, ...answer }) => assert.deepEqual(answer, expected)
    workloads.set(name, { name: `${name} (${program.name})`, program, request: toJson(decodeRequest(bytes)), check })
    return response
  }

  await new Simulation({ ...readExample(), run }).runToReady()
  await Promise.all([...servers.values()].map((server) => server.stop()))
  return workloads.values()
}

function readExample() {
  const folder = pathTo('../../examples/eks')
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
