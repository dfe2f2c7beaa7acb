import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

// The only file in this folder that touches the product. FUZZ_HOST names the `dist/host.js` of another build.

const require = createRequire(import.meta.url)
const HOST = resolve(process.env.FUZZ_HOST ?? fileURLToPath(new URL('../../dist/host.js', import.meta.url)))
const fromBuild = createRequire(HOST)
const { runPass } = fromBuild(HOST)
const { decodeRequest } = fromBuild('@crossweave/proto')
const { requestFromJson, responseToJson } = fromBuild('@crossweave/proto/json')
const { GRAPH_KEY } = fromBuild('@crossweave/graph')

/** What `@crossweave/composite` exports in the build under test. */
export const authorApi = () => fromBuild('./index.js')

const CAPABILITIES = ['CAPABILITIES', 'REQUIRED_RESOURCES', 'REQUIRED_SCHEMAS'].map((name) => `CAPABILITY_${name}`)

export const mapValues = (object, make) =>
  Object.fromEntries(Object.entries(object ?? {}).map(([key, value]) => [key, make(value, key)]))
const encode = (details) => mapValues(details, (value) => Buffer.from(value).toString('base64'))
const decode = (details) => mapValues(details, (value) => Buffer.from(value, 'base64').toString())

/**
 * Runs script steps in order, through the wire format, and stops at a fatal result as Crossplane does.
 * `modules` maps a name to its source, or to `{ native }`. Any other name is an installed package, and is compiled.
 */
export async function runSteps(sources, state) {
  const logs = []
  const log = (message) => logs.push(message)
  const logger = { debug: log, info: log, warn: log, error: log, debugEnabled: false }
  const modules = resolverOf(state.modules ?? {})
  const responses = []
  for (const source of sources) {
    const request = decodeRequest(requestFromJson(requestOf(source, state, responses.at(-1))))
    const script = typeof source === 'string' ? { source } : source
    responses.push(responseToJson(await runPass(request, { script, logger, modules })))
    if (resultsOf(responses, 'SEVERITY_FATAL').length > 0) break
  }
  const response = responses.at(-1)
  const graph = response.context?.[GRAPH_KEY] ?? {}
  return {
    responses,
    graph,
    logs,
    resources: mapValues(response.desired?.resources, ({ resource }) => resource),
    connection: decode(response.desired?.composite?.connectionDetails),
    status: response.desired?.composite?.resource?.status,
    held: (graph.held ?? []).map(({ resource }) => resource),
    edges: (graph.edges ?? []).map(({ by, of }) => `${by}>${of.resource ?? of.name}`),
    condition: response.conditions?.find(({ type }) => type === 'ResourcesComposed'),
    warnings: resultsOf(responses, 'SEVERITY_WARNING'),
    fatal: resultsOf(responses, 'SEVERITY_FATAL')[0],
  }
}

function requestOf(source, state, earlier) {
  const { spec = {}, observed, connections = {}, published, required, context = {} } = state
  const xr = {
    apiVersion: 'example.org/v1',
    kind: 'XThing',
    metadata: { name: 'xr', namespace: 'team', uid: 'u' },
    spec,
  }
  return {
    meta: { tag: 'tag', capabilities: CAPABILITIES },
    input: { composite: typeof source === 'string' ? source : source.module },
    observed: {
      composite: { resource: xr, connectionDetails: encode(published) },
      resources: mapValues(observed, (resource, key) => ({ resource, connectionDetails: encode(connections[key]) })),
    },
    desired: earlier?.desired ?? {},
    context: earlier?.context ?? context,
    requiredResources: mapValues(required, (items) => ({ items: items.map((resource) => ({ resource })) })),
  }
}

const resultsOf = (responses, wanted) =>
  responses.flatMap(({ results = [] }) => results.filter(({ severity }) => severity === wanted).map((r) => r.message))

const files = new Map()

function resolverOf(modules) {
  return {
    resolve(specifier, importer) {
      if (Object.hasOwn(modules, specifier)) {
        const module = modules[specifier]
        return typeof module === 'string' ? { id: `${specifier}.js`, source: module } : module
      }
      const name = specifier.startsWith('.') ? resolve(dirname(importer), specifier) : specifier
      if (!files.has(name)) {
        const id = require.resolve(name).replace(/\.cjs$/, '.js')
        files.set(name, { id, source: readFileSync(id, 'utf8') })
      }
      return files.get(name)
    },
  }
}
