// A workload is a program, the requests that it gets, and a `check` that throws unless its answer is the right one.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { parse } from 'yaml'
import { networkRequest, withObservedUsages } from './network.mjs'
import * as programs from './programs.mjs'
import { STAMP } from './requests.mjs'

const source = (name) => readFileSync(programs.pathTo(`compositions/${name}`), 'utf8')
const requests = new Map()

/** The steady network of `size` resources. A tag that reaches every one of them makes each answer differ too. */
function network(size) {
  if (!requests.has(size)) {
    const request = networkRequest(size, 'steady')
    request.observed.composite.resource.spec.tags.revision = STAMP
    requests.set(size, request)
  }
  return requests.get(size)
}

function composing(name, program, input, usages = false) {
  return (size) => ({
    name,
    program,
    request: { ...network(size), ...(input && { input }) },
    check: (answer) => checkComposed(answer, size, usages),
  })
}

const inline = (group, file, usages) => ({
  apiVersion: `${group}.fn.crossplane.io/v1alpha1`,
  kind: 'Composite',
  composite: source(file),
  parameters: { usages },
})

export const script = composing('script', programs.script, inline('crossweave', 'network.ts', false))
export const scriptWithUsages = composing(
  'script with Usages',
  programs.script,
  inline('crossweave', 'network.ts', true),
  true,
)
export const pythonic = composing('function-pythonic', programs.pythonic, inline('pythonic', 'network.py', false))
export const pythonicWithUsages = composing(
  'function-pythonic with Usages',
  programs.pythonic,
  inline('pythonic', 'network.py', true),
  true,
)
export const sdk = composing('TypeScript SDK, by hand', programs.sdk, undefined)
export const goTemplating = composing('function-go-templating', programs.goTemplating, {
  apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
  kind: 'GoTemplate',
  source: 'Inline',
  inline: { template: source('network.gotmpl') },
})

/** A workload as a cluster sends it, where the Usages are among the observed resources. */
export function inCluster(workload) {
  return { ...workload, request: withObservedUsages(workload.request) }
}

/** The script, with its tags merged by the `merge` of an npm package, or else by a spread. */
export function merging(size, packageName) {
  const input = inline('crossweave', 'network.ts', false)
  const [head, merged] = packageName
    ? [`import { merge } from '${packageName}'\n`, "merge({ team: 'nobody' }, given)"]
    : ['', "{ team: 'nobody', ...given }"]
  input.composite =
    head + input.composite.replace('tags } = this.spec', `tags: given } = this.spec\nconst tags = ${merged}`)
  const name = `script with ${packageName ?? 'no import'}`
  return inCluster(composing(name, programs.scriptWithModules, input)(size))
}

/** The usages step, given what the script step answered. */
export function usages(size, { desired, context }) {
  return {
    name: 'usages',
    program: programs.usages,
    request: { ...network(size), desired, context },
    check: (answer) => checkComposed(answer, size, true),
  }
}

/** Our status step and the Go one, on a network in which one subnet fails. */
export function statuses(size) {
  const observed = structuredClone(network(size).observed)
  const [, synced] = observed.resources[`subnet-${(size >> 1) - 1}`].resource.status.conditions
  Object.assign(synced, { status: 'False', reason: 'ReconcileError', message: `update failed: ${STAMP}` })
  // The Go function has no flag to accept more than 4 MiB, which 1000 resources with these references would be.
  delete observed.composite.resource.spec.crossplane.resourceRefs
  const desired = { resources: expectedResources(size) }
  const request = { ...network(size), observed, desired, input: parse(source('status.yaml')) }
  const check = (answer) => {
    assert.deepEqual(answer.desired, desired)
    assert.deepEqual(
      answer.conditions.map(({ type, status, message }) => [type, status, message]),
      [
        ['SubnetsSynced', 'STATUS_CONDITION_FALSE', `A subnet failed: ${STAMP}`],
        ['NetworkReady', 'STATUS_CONDITION_TRUE', undefined],
        ['StatusTransformationSuccess', 'STATUS_CONDITION_TRUE', undefined],
      ],
    )
    assert.deepEqual(
      answer.results.map(({ message }) => message),
      [STAMP],
    )
  }
  return [programs.status, programs.goStatus].map((program) => ({ name: program.name, program, request, check }))
}

function checkComposed({ desired }, size, withUsages) {
  const { resources: observed } = network(size).observed
  const composed = {}
  const usages = []
  for (const [key, { resource, ready }] of Object.entries(desired.resources)) {
    const { apiVersion, kind, spec, metadata = {}, ...rest } = resource
    if (kind === 'Usage') usages.push([key, apiVersion, spec.by.resourceRef.name, spec.of.resourceRef.name].join())
    // function-go-templating leaves an empty map where its annotations were.
    else if (Object.keys(metadata.annotations ?? metadata).length > 0) composed[key] = { resource, ready }
    else composed[key] = { resource: { apiVersion, kind, spec, ...rest }, ready }
  }
  assert.deepEqual(composed, expectedResources(size))
  assert.equal(desired.composite.resource.status.vpcId, observed.vpc.resource.status.atProvider.id)

  const vpc = observed.vpc.resource.metadata.name
  const expected = Object.entries(observed)
    .filter(([key]) => withUsages && key !== 'vpc')
    .map(([key, { resource }]) =>
      [`${key}_VPC_${vpc}`, 'protection.crossplane.io/v1beta1', resource.metadata.name, vpc].join(),
    )
  assert.deepEqual(usages.sort(), expected.sort())
}

/** In the steady state, what is desired is what was applied before, with the XR's new tags. */
function expectedResources(size) {
  const { composite, resources } = network(size).observed
  const entries = Object.entries(resources).map(([key, { resource }]) => {
    const { apiVersion, kind, spec } = resource
    const forProvider = { ...spec.forProvider, tags: composite.resource.spec.tags }
    return [key, { resource: { apiVersion, kind, spec: { forProvider } }, ready: 'READY_TRUE' }]
  })
  return Object.fromEntries(entries)
}
