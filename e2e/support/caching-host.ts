import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runHandler } from '@crossweave/runner'

/** What each version of Crossplane does with requirements and its response cache, as read in its source. */
export const HOSTS = {
  'v1.20': { cacheInLoop: true, channels: ['extraResources'] },
  'v2.1': { cacheInLoop: true, channels: ['extraResources', 'resources'] },
  'v2.3': { cacheInLoop: false, channels: ['extraResources', 'resources', 'schemas'] },
}

const ANSWERED_IN = { extraResources: 'extraResources', resources: 'requiredResources', schemas: 'requiredSchemas' }
const CAPABILITIES = ['CAPABILITIES', 'REQUIRED_RESOURCES', 'REQUIRED_SCHEMAS'].map((name) => `CAPABILITY_${name}`)

/**
 * A host that runs steps against `objects`, a list that the test may change. `clock.now` is in seconds, and
 * `clock.perCall` passes after each call of the loop.
 */
export function cachingHost(version, objects, { caching = true } = {}) {
  const { cacheInLoop, channels } = HOSTS[version]
  const cache = new Map()
  const clock = { now: 0, perCall: 0 }

  const cached = (run) => async (request) => {
    const entry = cache.get(request.meta.tag)
    if (entry && clock.now <= entry.deadline) return entry.response
    const response = await run(request)
    const ttl = Number.parseFloat(response.meta?.ttl ?? '0')
    if (caching && ttl !== 0) cache.set(request.meta.tag, { response, deadline: clock.now + ttl })
    return response
  }

  const fetch = ({ kind, matchName }) => ({
    items: objects.filter((it) => it.kind === kind && it.metadata.name === matchName).map((resource) => ({ resource })),
  })

  const looped = (run) => async (first) => {
    let request = first
    let previous: Record<string, object> | undefined
    for (let call = 0; call < 6; call++) {
      const response = await run(request)
      clock.now += clock.perCall
      const isFatal = response.results?.some(({ severity }) => severity === 'SEVERITY_FATAL')
      if (isFatal || isDeepStrictEqual(response.requirements, previous)) return response
      previous = response.requirements
      // The tag stays that of the first call.
      request = { ...first, context: response.context }
      for (const channel of channels) {
        const answers = Object.entries(previous?.[channel] ?? {}).map(([name, selector]) => [
          name,
          channel === 'schemas' ? {} : fetch(selector),
        ])
        request[ANSWERED_IN[channel]] = { ...first[ANSWERED_IN[channel]], ...Object.fromEntries(answers) }
      }
    }
    throw new Error('the requirements never settled')
  }

  function runStep(handler, request) {
    const call = async (json) =>
      responseToJson(await runHandler(handler, requestFromJson(JSON.parse(JSON.stringify(json)))))
    const tag = createHash('sha256').update(JSON.stringify(request)).digest('hex')
    const run = cacheInLoop ? looped(cached(call)) : cached(looped(call))
    return run({ ...request, meta: { tag, capabilities: cacheInLoop ? [] : CAPABILITIES } })
  }

  return { clock, runStep }
}
