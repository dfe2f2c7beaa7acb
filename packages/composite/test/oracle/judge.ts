import { runSteps } from './host.ts'
import { MODULES } from './plain.ts'
import { appliedIn, isBroken, isMap, lacksUntested, requestIn, worldsOf } from './states.ts'

/** The fields of an object as `path → JSON`. A list is one field, and an empty object is none. */
export function fieldsOf(value, path = '', fields = new Map()) {
  if (isMap(value)) for (const key of Object.keys(value)) fieldsOf(value[key], `${path}/${key}`, fields)
  else if (value !== undefined) fields.set(path, JSON.stringify(value, sortKeys))
  return fields
}

const sortKeys = (_key, value) => (isMap(value) ? Object.fromEntries(Object.entries(value).sort()) : value)

/** What a response, a plain run or a cluster holds, as `subject → fields`. */
function subjectsOf({ resources, connection }) {
  const subjects = new Map([['the connection details', fieldsOf(connection)]])
  for (const [key, { metadata, spec }] of Object.entries(resources)) {
    subjects.set(key, fieldsOf({ labels: metadata?.labels, spec }))
  }
  return subjects
}

/** The first difference between two sets of subjects, in words. */
export function differenceOf(ours, plain) {
  for (const key of new Set([...ours.keys(), ...plain.keys()])) {
    if (!ours.has(key) || !plain.has(key)) return `${key} is ${ours.has(key) ? 'composed' : 'missing'}, unlike in Node`
    for (const path of new Set([...ours.get(key).keys(), ...plain.get(key).keys()])) {
      const [given, right] = [ours, plain].map((subjects) => subjects.get(key).get(path))
      if (given !== right) return `${key} ${path} is ${given}, and in Node ${right}`
    }
  }
}

/** Runs a program in a state, and holds the response to the plain runs. `harm` is absent when all is well. */
export async function judge({ fields, steps, runPlain }, state) {
  const applied = await appliedIn(state, fields, runPlain)
  const sources = steps.map(({ source }) => source)
  const response = await runSteps(sources, { ...requestIn(state, fields, applied), modules: MODULES })
  const worlds = worldsOf(state, fields)
  // Uncompiled code that is given a resource counts as reading all of it, its Synced condition too.
  if (Object.values(state.stages).includes('unsynced') && sources.join().includes('native.isHighlyAvailable'))
    worlds.isKnown = false
  const outcome = { response, isKnown: worlds.isKnown, changes: 0 }
  const harm = (kind, detail) => ({ ...outcome, harm: { kind, detail } })

  if (response.fatal === undefined) {
    const { resources, connection, status } = response
    const text = JSON.stringify([resources, connection, status]).match(/[^"]*(undefined|UNDEFINED|NaN)[^"]*/)
    if (text) return harm('text from nothing', text[0])
  }
  if (lacksUntested(state, fields)) return outcome

  const runAll = async (list) => {
    const runs = []
    for (const world of list) {
      const run = await runPlain(world)
      if (run.error?.name === 'ReferenceError') throw run.error
      if (run.error === undefined) runs.push({ filling: world.filling, status: run.status, subjects: subjectsOf(run) })
    }
    return runs
  }
  const now = await runAll(worlds.now)
  if (response.fatal !== undefined) {
    // If the script can still succeed, a guess led to the failure.
    const kind = sources.join().includes('native.') ? 'unclear refusal' : 'needless failure'
    return now.length === 0 || isRefusal(response.fatal, sources.join()) ? outcome : harm(kind, response.fatal)
  }
  if (now.length === 0) return worlds.isKnown ? harm('unlike Node', 'Node fails, and the response does not') : outcome

  const ours = subjectsOf(response)
  if (worlds.isKnown) {
    const withStatus = (subjects, status) => new Map([...subjects, ['the status', fieldsOf(status)]])
    const difference = differenceOf(withStatus(ours, response.status), withStatus(now[0].subjects, now[0].status))
    return difference ? harm('unlike Node', difference) : outcome
  }

  const changes = [...changesOf(subjectsOf(applied), ours)].filter((change) => !isExempt(change, state, sources))
  outcome.changes = changes.length
  const ever = changes.some(({ removes }) => removes) ? [...now, ...(await runAll(worlds.later()))] : now
  for (const change of changes) {
    const other = (change.removes ? ever : now).find(({ subjects }) => !change.holdsIn(subjects.get(change.key)))
    if (other === undefined) continue
    const there = other.subjects.get(change.key)
    const given = change.path ? there?.get(change.path) : there && JSON.stringify(Object.fromEntries(there))
    const filling = JSON.stringify(other.filling, (_key, value) => value ?? 'absent')
    return harm(change.kind, `${change.key} ${change.what}, but with ${filling} Node gives ${given ?? 'nothing'}`)
  }
  return outcome
}

/** What a response would do to the cluster, each with the test that a plain run does the same. */
function* changesOf(live, ours) {
  for (const key of live.keys()) {
    if (!ours.has(key))
      yield { kind: 'resource removed', key, what: 'is removed', removes: true, holdsIn: (run) => !run }
  }
  for (const [key, fields] of ours) {
    const before = live.get(key)
    if (before === undefined) {
      const holdsIn = (run) =>
        run?.size === fields.size && [...fields].every(([path, value]) => run.get(path) === value)
      yield {
        kind: 'resource created',
        key,
        what: `is created as ${JSON.stringify(Object.fromEntries(fields))}`,
        holdsIn,
      }
      continue
    }
    for (const path of new Set([...before.keys(), ...fields.keys()])) {
      const value = fields.get(path)
      if (value === before.get(path)) continue
      const removes = value === undefined && ![...fields.keys()].some((other) => other.startsWith(`${path}/`))
      const kind = `${key === 'the connection details' ? 'connection detail' : 'field'} ${removes ? 'removed' : 'changed'}`
      const what = `${path} goes from ${before.get(path) ?? 'nothing'} to ${value ?? 'nothing'}`
      yield { kind, key, path, what, removes, holdsIn: (run) => run?.get(path) === value }
    }
  }
}

/**
 * Progress: a new source does not wait for a guess about itself, and a broken one, with what it needs, takes changes
 * that are written outside any guess. One source can need the other only where the program writes to it.
 */
function isExempt({ kind, key, path }, { stages }, sources) {
  if (!(key in stages) || kind === 'resource removed') return false
  if (kind === 'resource created') return true
  if (path.endsWith('/guarded')) return false
  const mayNeed = (other) => new RegExp(`\\b${other}\\.spec\\.forProvider\\.(own|guarded)|swept`).test(sources.join())
  return ['a', 'c'].some((other) => isBroken(stages[other]) && (other === key || mayNeed(other)))
}

/** Two things that Node allows may be refused: uncompiled code, and a secret in a key, which everyone can read. */
const isRefusal = (message, source) =>
  (source.includes('native.') && /native|compiled/i.test(message)) ||
  (source.includes('.password') && /key.*secret/.test(message))
