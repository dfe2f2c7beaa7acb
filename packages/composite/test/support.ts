import { GRAPH_KEY } from '@crossweave/graph'
import { decodeRequest } from '@crossweave/proto'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runPass } from '../dist/host.js'

export const API = 'example.org/v1'
export const READY = { type: 'Ready', status: 'True', reason: 'Available' }
const CAPABILITIES = ['CAPABILITIES', 'REQUIRED_RESOURCES', 'REQUIRED_SCHEMAS'].map((name) => `CAPABILITY_${name}`)

/** A script whose `compose()` has this body, which starts on line 3. */
export const script = (body) => `export default class extends BaseComposite {\nasync compose() {\n${body}\n}\n}`

export const xr = (spec = {}, rest = {}) => ({
  apiVersion: API,
  kind: 'XThing',
  metadata: { name: 'xr', namespace: 'team', uid: 'xr-uid' },
  spec,
  ...rest,
})

/** A live resource. With `atProvider` it is Ready, unless `ready` says otherwise. */
export function live(name, { atProvider, ready = atProvider !== undefined, ...rest } = {}) {
  const status = { ...(atProvider && { atProvider }), ...(ready && { conditions: [READY] }) }
  return {
    apiVersion: API,
    kind: 'Thing',
    ...(Object.keys(status).length > 0 && { status }),
    ...rest,
    metadata: { name: `xr-${name}`, namespace: 'team', ...rest.metadata },
  }
}

/** A live resource whose provider says that it is not ready. */
export const broken = (name, rest) => live(name, { status: { conditions: [{ ...READY, status: 'False' }] }, ...rest })

const encode = (details) =>
  Object.fromEntries(Object.entries(details).map(([key, value]) => [key, Buffer.from(value).toString('base64')]))
const wrap = (resources, make) =>
  Object.fromEntries(Object.entries(resources).map(([key, value]) => [key, make(value, key)]))

/** One call of the script step, through the wire format. `after` is the answer of an earlier step or call. */
export async function run(source, state = {}) {
  const {
    spec,
    composite = xr(spec),
    observed = {},
    connections = {},
    required,
    after,
    modules,
    request,
    options,
  } = state
  const logs = []
  const log = (level) => (message) => logs.push(`${level}: ${message}`)
  const logger = { debug: log('debug'), info: log('info'), warn: log('warn'), error: log('error'), debugEnabled: true }
  const json = {
    meta: { tag: 'tag', capabilities: CAPABILITIES },
    input: { composite: source, parameters: state.parameters ?? {} },
    observed: {
      ...(composite && { composite: { resource: composite, connectionDetails: encode(state.published ?? {}) } }),
      resources: wrap(observed, (resource, key) => ({ resource, connectionDetails: encode(connections[key] ?? {}) })),
    },
    desired: state.desired ?? after?.response.desired ?? {},
    context: state.context ?? after?.response.context ?? {},
    requiredResources: wrap(required ?? {}, (items) => ({ items: items.map((resource) => ({ resource })) })),
    ...request,
  }
  const resolver = modules && {
    resolve(specifier) {
      if (!Object.hasOwn(modules, specifier)) throw new Error(`Cannot find module "${specifier}"`)
      return typeof modules[specifier] === 'string' ? { id: specifier, source: modules[specifier] } : modules[specifier]
    },
  }
  const response = responseToJson(
    await runPass(decodeRequest(requestFromJson(JSON.parse(JSON.stringify(json)))), {
      script: { source },
      logger,
      modules: resolver,
      ...options,
    }),
  )
  const graph = response.context?.[GRAPH_KEY]
  const resultsOf = (severity) => (response.results ?? []).filter((result) => result.severity === severity)
  return {
    response,
    graph,
    logs,
    resources: wrap(response.desired?.resources ?? {}, ({ resource }) => resource),
    ready: wrap(response.desired?.resources ?? {}, ({ ready }) => ready),
    held: (graph?.held ?? []).map(({ resource }) => resource),
    edges: (graph?.edges ?? []).map(({ by, of }) => `${by}>${of.resource ?? of.name}`).sort(),
    status: response.desired?.composite?.resource?.status,
    xrReady: response.desired?.composite?.ready,
    condition: response.conditions?.find(({ type }) => type === 'ResourcesComposed'),
    warnings: resultsOf('SEVERITY_WARNING').map(({ message }) => message),
    fatal: resultsOf('SEVERITY_FATAL')[0]?.message,
  }
}

/** Runs a `compose()` body, and fails the test on a fatal result. */
export async function compose(body, state) {
  const result = await run(script(body), state)
  if (result.fatal !== undefined) throw new Error(`fatal: ${result.fatal}\n${body}`)
  return result
}

export const fatalOf = async (body, state) => (await run(script(body), state)).fatal

/** Declares resources as constants of their keys, all on one line. */
export const things = (...keys) =>
  keys.map((key) => `const ${key} = this.resources.${key}('${API}', 'Thing');`).join(' ')
