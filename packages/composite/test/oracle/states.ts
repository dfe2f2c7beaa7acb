import { FIELDS, SOURCES } from './fields.ts'
import { mapValues } from './host.ts'

// The states that a cluster may be in, and the ways in which what is missing from each could be filled in.

const SPECS = [
  { name: 'one', count: 1, on: true, list: ['x', 'y'] },
  { name: 'two', count: 2, on: false, list: ['y'] },
]

/** For each stage of a source's life: its conditions, and which of its outputs it reports. */
const STAGES = {
  ready: { Ready: 'True', Synced: 'True', reports: 'all' },
  lacking: { Ready: 'True', Synced: 'True', reports: 'some' },
  unsynced: { Ready: 'True', Synced: 'False', reports: 'all' },
  flapping: { Ready: 'False', Synced: 'True', reports: 'all' },
  partial: { Ready: 'False', Synced: 'False', reports: 'some' },
  silent: { reports: 'some' },
  restored: { reports: 'none' },
  fresh: { reports: 'none', missing: true },
  unanswered: { reports: 'none', missing: true },
}
const UPSETS = {
  composed: [
    'restored',
    'restored',
    'restored',
    'fresh',
    'fresh',
    'partial',
    'partial',
    'silent',
    'flapping',
    'lacking',
    'unsynced',
  ],
  required: ['restored', 'restored', 'fresh', 'unanswered', 'partial', 'flapping', 'lacking'],
}
const CONDITIONS = ['Ready', 'Synced']
const MOST_FILLINGS = 48

/** A state as plain data. Unless it is `settled`, at least one source is upset. */
export function generateState(random, { fields, sources }, settled) {
  const upset = random.pick(sources)
  const stageOf = (source) =>
    settled || (source !== upset && random.chance(0.5))
      ? 'ready'
      : random.pick(UPSETS[SOURCES[source].required ? 'required' : 'composed'])
  const drawValues = () => Object.fromEntries(fields.map(({ id, name }) => [id, random.pick(FIELDS[name].values)]))
  return {
    stages: { a: 'ready', ...Object.fromEntries(sources.map((source) => [source, stageOf(source)])) },
    values: drawValues(),
    late: fields.filter(() => random.chance(0.65)).map(({ id }) => id),
    spec: random.pick(SPECS),
    // What is live was composed earlier: from these values or others, and for this spec or another.
    live: random.pick(['same', 'edited', 'stale', 'stale', 'stale', 'half', 'none']),
    earlierValues: drawValues(),
    managedFields: random.chance(0.5),
  }
}

const isSettled = (stage) => STAGES[stage].Ready === 'True'
export const isBroken = (stage) => STAGES[stage]?.Ready === 'False'

/** The values that the state reports, by the id of their field. */
function reportedIn(state, fields) {
  const reported = {}
  for (const [source, stage] of Object.entries(state.stages)) {
    for (const type of CONDITIONS) reported[`${source}.${type}`] = STAGES[stage][type]
    reported[`${source}.found`] = !STAGES[stage].missing
  }
  for (const { id, name, source } of fields) {
    const { reports } = STAGES[state.stages[source]]
    const isReported =
      name === 'peers'
        ? state.stages.net !== 'unanswered'
        : reports === 'all' || (reports === 'some' && !state.late.includes(id))
    if (isReported && !CONDITIONS.includes(name)) reported[id] = state.values[id]
  }
  return reported
}

/** Whether a settled source lacks a field that the program uses without a test. Plain Node has no answer to that. */
export function lacksUntested(state, fields) {
  const reported = reportedIn(state, fields)
  return fields.some(
    ({ id, source, tested }) => !tested && state.stages[source] === 'lacking' && reported[id] === undefined,
  )
}

/**
 * What is open in a state, as `[id, values]`. A `guess` may change nothing. What is `unsteady` is a fact for now, but
 * may remove nothing: a condition that is not True, and the list of keys of an object that may gain some.
 */
function openIn(state, fields, reported) {
  const guess = []
  const unsteady = []
  for (const { id, name, source, tested } of fields) {
    const stage = state.stages[source]
    if (CONDITIONS.includes(name)) {
      if (stage === 'restored' || stage === 'unanswered') guess.push([id, [undefined, 'True', 'False']])
      else if (reported[id] !== 'True') unsteady.push([id, [reported[id], 'True']])
    } else if (name === 'peers') {
      if (reported[id] === undefined) guess.push([id, FIELDS.peers.values])
    } else if (reported[id] === undefined) {
      // To read through a missing object throws in Node, where the rules give an unknown.
      const absent = name === 'lb' && !tested ? [] : [undefined]
      if (!isSettled(stage) || name === 'password') guess.push([id, [...absent, ...FIELDS[name].values]])
    } else if (name === 'tags' && !isSettled(stage)) {
      guess.push([`${source}.gained`, [undefined, { team: 'late', tier: 'late' }]])
      unsteady.push([`${source}.listsGained`, [false, true]])
    }
  }
  if (state.stages.net === 'unanswered') guess.push(['net.found', [false, true]])
  return { guess, unsteady }
}

/** Every way to pick one value for each id, or an even spread of them when there are too many. */
function combinations(open) {
  const count = open.reduce((product, [, values]) => product * values.length, 1)
  // A prime larger than any list of values visits different combinations, and varies every id.
  const stride = count > MOST_FILLINGS ? 7 : 1
  return Array.from({ length: Math.min(count, MOST_FILLINGS) }, (_, index) => {
    let rest = (index * stride) % count
    const picked = {}
    for (const [id, values] of open) {
      picked[id] = values[rest % values.length]
      rest = Math.floor(rest / values.length)
    }
    return picked
  })
}

/** The worlds that a state may turn out to be: with its facts as they are, and with the unsteady ones changed. */
export function worldsOf(state, fields) {
  const reported = reportedIn(state, fields)
  const { guess, unsteady } = openIn(state, fields, reported)
  const fillings = combinations(guess)
  const worldWith = (filling) => ({ filling, ...worldOf({ ...reported, ...filling }, state.spec, state.stages) })
  return {
    isKnown: guess.length + unsteady.length === 0 && Object.values(state.stages).every(isSettled),
    now: fillings.map(worldWith),
    later: () =>
      combinations(unsteady)
        .slice(1)
        .flatMap((change) => fillings.map((filling) => worldWith({ ...filling, ...change }))),
  }
}

function statusOf(source, values) {
  const outputs = {}
  for (const name of Object.keys(FIELDS).sort()) {
    const value = values[`${source}.${name}`]
    if (value !== undefined && !FIELDS[name].only && !CONDITIONS.includes(name)) outputs[name] = value
  }
  const gained = values[`${source}.gained`]
  if (gained) {
    outputs.tags = { ...outputs.tags }
    const enumerable = values[`${source}.listsGained`] === true
    for (const [key, value] of Object.entries(gained)) {
      if (!(key in outputs.tags)) Object.defineProperty(outputs.tags, key, { value, enumerable })
    }
  }
  const conditions = CONDITIONS.flatMap((type) =>
    values[`${source}.${type}`] ? [{ type, status: values[`${source}.${type}`], reason: 'Reported' }] : [],
  )
  return {
    ...(SOURCES[source].required ? outputs : { atProvider: outputs }),
    ...(conditions.length > 0 && { conditions }),
  }
}

const connectionOf = (source, values) => {
  const password = values[`${source}.password`]
  return password === undefined ? {} : { password }
}

const peersOf = (values) =>
  values['net.peers']?.map((zone) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: zone },
    data: { zone },
  }))

function reportOf(source, values) {
  const name = values[`${source}.externalName`]
  return {
    status: statusOf(source, values),
    ...(name && { metadata: { annotations: { 'crossplane.io/external-name': name } } }),
  }
}

/** What the plain stand-in reads. */
function worldOf(values, spec, stages) {
  const { net, ...composed } = stages
  return {
    spec,
    observed: mapValues(composed, (_, source) => reportOf(source, values)),
    connections: mapValues(composed, (_, source) => connectionOf(source, values)),
    required: net && { net: [reportOf('net', values)], peers: peersOf(values) },
    notFound: values['net.found'] ? [] : ['net'],
  }
}

/** What Crossplane last applied in this state, in the shape that a plain run gives. */
export async function appliedIn(state, fields, runPlain) {
  const stages = mapValues(state.stages, () => 'ready')
  const values = state.live === 'same' ? state.values : state.earlierValues
  const spec = state.live === 'same' ? state.spec : SPECS.find((other) => other !== state.spec)
  const earlier = await runPlain(worldOf(reportedIn({ stages, values }, fields), spec, stages))
  let { resources = {}, connection = {} } = state.live === 'none' ? {} : earlier
  if (state.live === 'half') resources = Object.fromEntries(Object.entries(resources).filter((_, at) => at % 2 === 1))
  if (state.live === 'stale') {
    // No program writes this value, so whatever a response says of a field is a change.
    const stale = (value) => (isMap(value) ? mapValues(value, stale) : 'stale')
    const spare = { spec: { forProvider: { size: 'stale' } } }
    resources = mapValues({ r1: spare, old: spare, ...resources }, ({ metadata, spec }) => ({
      metadata: { labels: stale(metadata?.labels ?? {}) },
      spec: { forProvider: { old: 'stale', ...stale(spec.forProvider) } },
    }))
    connection = { url: 'stale', ...stale(connection) }
  }
  for (const [source, stage] of Object.entries(state.stages)) {
    if (STAGES[stage].missing) delete resources[source]
    else if (!SOURCES[source].required) resources[source] ??= { spec: { forProvider: { name: 'stale' } } }
  }
  return { resources, connection }
}

export const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value)

const fieldSetOf = (value) =>
  isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [`f:${key}`, fieldSetOf(item)])) : {}

/** A resource as the API server shows it after Crossplane has applied `desired`. */
export function liveObject(
  key,
  { apiVersion = 'example.org/v1', kind = 'Thing', metadata, ...content },
  withManagedFields,
) {
  const labels = Object.keys(metadata?.labels ?? {}).length > 0 && { labels: metadata.labels }
  const fieldsV1 = fieldSetOf({ ...(labels && { metadata: labels }), ...content })
  const managedFields = [{ manager: 'apiextensions.crossplane.io/composed/abc', operation: 'Apply', fieldsV1 }]
  const name = metadata?.name ?? `xr-${key}`
  return {
    apiVersion,
    kind,
    metadata: { name, namespace: 'team', ...labels, ...(withManagedFields && { managedFields }) },
    ...content,
  }
}

/** What Crossplane sends in this state. */
export function requestIn(state, fields, applied) {
  const reported = reportedIn(state, fields)
  const observed = mapValues(applied.resources, (desired, key) => liveObject(key, desired, state.managedFields))
  const request = { spec: state.spec, observed, connections: {}, required: {}, published: applied.connection }
  for (const [source, stage] of Object.entries(state.stages)) {
    const status = STAGES[stage].reports === 'none' ? {} : { status: statusOf(source, reported) }
    if (SOURCES[source].required) {
      const object = { apiVersion: 'example.org/v1', kind: 'Thing', metadata: { name: source }, ...status }
      if (stage !== 'unanswered') request.required[source] = stage === 'fresh' ? [] : [object]
    } else if (source in observed) {
      Object.assign(observed[source], status)
      Object.assign(observed[source].metadata, reportOf(source, reported).metadata)
      request.connections[source] = connectionOf(source, reported)
    }
  }
  if (reported['net.peers']) request.required.peers = peersOf(reported)
  return request
}
