import { runPass } from '@crossweave/composite/host'
import { createFunction } from '@crossweave/function-usages'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runHandler } from '@crossweave/runner'

const MODERN_HOST = ['CAPABILITY_CAPABILITIES', 'CAPABILITY_REQUIRED_RESOURCES']
const logger = { debug() {}, info() {}, warn() {}, error() {}, debugEnabled: false }

/** A script step. Its body starts on line 2, where `add(key, forProvider)` composes a Thing with that key as its role. */
export function script(body) {
  const add = `const add = (key, fields, kind = 'Thing') => { const r = this.resources[key]('cloud.example.org/v1', kind); r.spec.forProvider = { role: key, ...fields }; return r }`
  const source = `export default class extends BaseComposite { compose() { ${add}, id = (r) => r.status.atProvider.id;\n${body}\n} }`
  return { input: { composite: source }, handler: (request) => runPass(request, { script: { source }, logger }) }
}

export const usages = (input) => ({
  handler: createFunction().handler,
  input: input && { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Usages', ...input },
})

/** Somebody else's function, which composes these Things and calls them ready. */
export const foreign = (things) => ({
  change({ desired, context }) {
    const entries = Object.entries(things).map(([key, forProvider]) => {
      return [
        key,
        { resource: { apiVersion: 'cloud.example.org/v1', kind: 'Thing', spec: { forProvider } }, ready: 'READY_TRUE' },
      ]
    })
    return { context, desired: { ...desired, resources: { ...desired.resources, ...Object.fromEntries(entries) } } }
  },
})

/** The pipeline as Crossplane runs it, with its loop for requirements. */
export async function runSteps(steps, model, observed) {
  const composite = { resource: model.xr, connectionDetails: model.published }
  const resources = Object.fromEntries(Object.entries(observed).map(([key, resource]) => [key, { resource }]))
  let state = { desired: {}, context: {} }
  const [conditions, results] = [[], []]
  for (const [index, step] of steps.entries()) {
    const meta = { tag: `step-${index}`, capabilities: model.modernHost ? MODERN_HOST : [] }
    const request = { meta, observed: { composite, resources }, input: step.input, ...state }
    const response = step.change?.(request) ?? (await runStep(step, request, model))
    results.push(...(response.results ?? []))
    const fatal = results.find(({ severity }) => severity === 'SEVERITY_FATAL')
    if (fatal) return { fatal: fatal.message, results }
    for (const { status, ...rest } of response.conditions ?? [])
      conditions.push({ ...rest, status: status.endsWith('TRUE') ? 'True' : 'False' })
    state = { desired: response.desired ?? {}, context: response.context }
  }
  const { ready, resource, connectionDetails } = state.desired.composite ?? {}
  return {
    resources: state.desired.resources ?? {},
    ready: ready && ready === 'READY_TRUE',
    status: resource?.status,
    context: state.context,
    connectionDetails,
    conditions,
    results,
  }
}

async function runStep({ handler }, first, model) {
  const [channel, field] = model.modernHost ? ['resources', 'requiredResources'] : ['extraResources', 'extraResources']
  let request = first
  let previous = '{}'
  for (let calls = 0; calls < 6; calls++) {
    const response = responseToJson(await runHandler(handler, requestFromJson(JSON.parse(JSON.stringify(request)))))
    const asked = JSON.stringify(response.requirements ?? {})
    if (asked === previous || response.results?.some(({ severity }) => severity === 'SEVERITY_FATAL')) return response
    previous = asked
    const answers = Object.entries(response.requirements?.[channel] ?? {}).map(([name, selector]) => {
      return [
        name,
        { items: model.objects.filter((object) => selects(selector, object)).map((resource) => ({ resource })) },
      ]
    })
    request = { ...first, context: response.context, [field]: Object.fromEntries(answers) }
  }
  throw new Error("requirements didn't stabilize")
}

function selects({ kind, matchName, matchLabels }, { kind: actual, metadata }) {
  const hasLabels = Object.entries(matchLabels?.labels ?? {}).every(([key, value]) => metadata.labels?.[key] === value)
  return kind === actual && hasLabels && (matchName ?? metadata.name) === metadata.name
}
