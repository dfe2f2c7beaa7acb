import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { applyAs, managedFieldsOf, updateAs } from './ownership.ts'
import { runSteps } from './steps.ts'

// Crossplane, an API server and a provider, written from Crossplane's source. It shares no code with the product.

export const KEY = 'crossplane.io/composition-resource-name'
const EXTERNAL_NAME = 'crossplane.io/external-name'
const ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy'
const CROSSPLANE = 'apiextensions.crossplane.io/composed/1'
/** A Thing that is larger never becomes ready. */
export const QUOTA = 100

const TYPE = { apiVersion: 'example.org/v1', kind: 'App' }
const XRS = {
  namespaced: { metadata: { namespace: 'team' }, spec: { crossplane: {} } },
  cluster: { metadata: {}, spec: { crossplane: {} } },
  legacy: { metadata: {}, spec: { resourceRefs: [] } },
}

export const isUsage = ({ kind }) => kind.endsWith('Usage')
const idOf = ({ kind, metadata }) => `${kind}/${metadata.namespace ?? ''}/${metadata.name}`
const endOf = (usage, end) => `${usage.spec[end]?.kind}/${usage.spec[end]?.resourceRef.name}`

export class Model {
  /** By kind, namespace and name. */
  entries = new Map()
  /** `create`, `delete` and `gone`, each with an object's name. Usages are left out. */
  log = []
  /** The deletions that the webhook refused to Crossplane, each of which failed a reconcile. */
  refusals = []
  refs = []
  /** Called after every write. */
  check = () => {}
  #serial = 0

  /** `choose(n)` gives a number below n: for the order of applies, and for how long things take. */
  constructor(steps, { scope = 'namespaced', spec = {}, choose = (n) => n - 1, modernHost = true } = {}) {
    Object.assign(this, { steps, choose, modernHost })
    const { metadata, spec: machinery } = XRS[scope]
    const labels = { 'crossplane.io/composite': 'app' }
    this.xr = { ...TYPE, metadata: { name: 'app', uid: 'xr', labels, ...metadata }, spec: { ...machinery, ...spec } }
    this.entries.set(idOf(this.xr), { object: this.xr, owners: new Map() })
  }

  get objects() {
    return [...this.entries.values()].map(({ object }) => object).filter((object) => object !== this.xr)
  }

  /** The objects that a script marked with this `role`, oldest first. */
  all = (role) => this.objects.filter(({ spec }) => spec?.forProvider?.role === role)
  ofKind = (kind) => this.objects.filter((object) => object.kind === kind)
  condition = (type) => this.xr.status?.conditions?.find((condition) => condition.type === type)

  one(role) {
    const found = this.all(role)
    if (found.length !== 1) throw new Error(`there are ${found.length} objects for ${role}`)
    return found[0]
  }

  /** Edits the XR's spec, or switches to other steps, and lets everything come to rest. */
  async edit(change) {
    if (Array.isArray(change)) this.steps = change
    else Object.assign(this.xr.spec, change)
    this.log = []
    await this.settle()
  }

  async settle() {
    for (let round = 0, quiet = 0; quiet < 4; round++) {
      if (round > 150) throw new Error(`it never settles: ${JSON.stringify(this.xr.status)}`)
      const before = structuredClone(this.objects)
      await this.reconcile()
      this.tick()
      quiet = isDeepStrictEqual(before, this.objects) ? quiet + 1 : 0
    }
  }

  /** With `failAfter`, an error ends the reconcile after that many applies. */
  async reconcile({ failAfter = Infinity, stale } = {}) {
    const observed = stale ?? this.observe()
    const outcome = await runSteps(this.steps, this, observed)
    this.last = outcome
    const { resources, conditions, fatal } = outcome
    if (fatal !== undefined) return

    const desired = Object.entries(resources).map(([key, { resource }]) => this.#render(key, resource, observed[key]))
    const twins = desired.filter((object, index) => desired.findIndex((other) => idOf(other) === idOf(object)) < index)
    if (twins.length > 0) throw new Error(`two keys name ${idOf(twins[0])}`)
    for (const [key, object] of this.#shuffled(Object.entries(observed))) {
      if (resources[key] === undefined && !this.delete(object)) return void this.refusals.push(key)
    }
    this.refs = desired.map(idOf)
    for (const [index, object] of this.#shuffled(desired).entries()) {
      if (index >= failAfter) return
      this.apply(object, CROSSPLANE)
    }
    const isReady = outcome.ready ?? Object.values(resources).every(({ ready }) => ready === 'READY_TRUE')
    const all = [
      ...(this.xr.status?.conditions ?? []),
      ...conditions,
      { type: 'Ready', status: isReady ? 'True' : 'False' },
    ]
    this.xr.status = { ...outcome.status, conditions: [...new Map(all.map((one) => [one.type, one])).values()] }
    this.published = outcome.connectionDetails
  }

  observe() {
    const entries = this.refs.flatMap((id) => this.entries.get(id) ?? [])
    const served = entries.map(({ object, owners }) => ({
      ...object,
      metadata: { ...object.metadata, managedFields: managedFieldsOf(owners) },
    }))
    return structuredClone(Object.fromEntries(served.map((object) => [object.metadata.annotations[KEY], object])))
  }

  apply(object, manager) {
    let entry = this.entries.get(idOf(object))
    if (entry === undefined) {
      const { name, namespace } = object.metadata
      const metadata = { name, namespace, uid: `uid-${++this.#serial}`, generation: 0 }
      entry = { object: { metadata }, owners: new Map(), wait: this.choose(3) }
      this.entries.set(idOf(object), entry)
      if (!isUsage(object)) this.log.push(`create ${name}`)
    }
    if (entry.object.immutable && object.data && !isDeepStrictEqual(object.data, entry.object.data)) return
    this.#write(entry, () => applyAs(entry, manager, object))
  }

  /** What `kubectl edit` or an autoscaler does. */
  update(object, path, value) {
    const entry = this.entries.get(idOf(object))
    this.#write(entry, () => updateAs(entry, 'someone', path, value))
  }

  /** False if the webhook refused. */
  delete(given) {
    const entry = this.entries.get(idOf(given))
    if (entry === undefined) return true
    const { object } = entry
    if (
      this.objects.some((usage) => isUsage(usage) && endOf(usage, 'of') === `${object.kind}/${object.metadata.name}`)
    ) {
      object.metadata.annotations = { ...object.metadata.annotations, [ATTEMPT]: 'Foreground' }
      return false
    }
    if (object.metadata.deletionTimestamp) return true
    object.metadata.deletionTimestamp = '2026-01-01T00:00:00Z'
    entry.wait = this.choose(3)
    if (!isUsage(object)) this.log.push(`delete ${object.metadata.name}`)
    this.check()
    return true
  }

  /** Removes an object whatever protects it, as a restore without it does. */
  lose(object) {
    this.entries.delete(idOf(object))
  }

  /** As a restore does. The providers write them again in time. */
  wipeStatuses() {
    for (const entry of this.entries.values()) {
      delete entry.object.status
      if (!entry.object.metadata.deletionTimestamp) entry.wait = 1 + this.choose(2)
    }
  }

  /** One turn for the provider, the Usage controller and the garbage collector. */
  tick() {
    for (const [id, entry] of [...this.entries]) {
      const { object } = entry
      if (object === this.xr || entry.wait-- > 0) continue
      if (object.metadata.deletionTimestamp) this.#finalize(id, object)
      else if (isUsage(object)) object.status = { conditions: [{ type: 'Ready', status: 'True' }] }
      else if (object.spec?.forProvider) provide(object)
      this.check()
    }
  }

  #finalize(id, object) {
    this.entries.delete(id)
    if (!isUsage(object)) return void this.log.push(`gone ${object.metadata.name}`)
    const used = this.objects.find(({ kind, metadata }) => `${kind}/${metadata.name}` === endOf(object, 'of'))
    if (object.spec.replayDeletion && used?.metadata.annotations[ATTEMPT]) this.delete(used)
  }

  #write(entry, change) {
    const before = structuredClone(entry.object.spec)
    change()
    if (!isDeepStrictEqual(before, entry.object.spec)) {
      entry.object.metadata.generation++
      entry.wait = Math.max(entry.wait, this.choose(3))
    }
    this.check()
  }

  #render(key, resource, live) {
    const { name, namespace, generateName } = live?.metadata ?? resource.metadata ?? {}
    const suffix = createHash('sha256').update(key).digest('hex').slice(0, 6)
    const metadata = {
      ...resource.metadata,
      name: name ?? `${generateName ?? 'app-'}${suffix}`,
      namespace: this.xr.metadata.namespace ?? namespace,
      labels: { ...resource.metadata?.labels, ...this.xr.metadata.labels },
      annotations: { ...resource.metadata?.annotations, [KEY]: key },
    }
    return JSON.parse(JSON.stringify({ ...resource, metadata }))
  }

  #shuffled(items) {
    const left = [...items]
    return items.map(() => left.splice(this.choose(left.length), 1)[0])
  }
}

/** The id is new for each object, unless `forProvider.name` says which thing in the cloud it is. */
function provide(object) {
  const { metadata, spec } = object
  const condition = (type, isTrue, message) => ({
    type,
    status: isTrue ? 'True' : 'False',
    message,
    observedGeneration: metadata.generation,
  })
  if (spec.forProvider.size > QUOTA) {
    const wasReady = object.status?.atProvider !== undefined
    object.status = {
      ...object.status,
      conditions: [condition('Synced', false, 'over quota'), condition('Ready', wasReady)],
    }
    return
  }
  const id = spec.forProvider.name ?? `id-of-${metadata.uid}`
  metadata.annotations[EXTERNAL_NAME] ??= id
  object.status = {
    atProvider: { ...structuredClone(spec.forProvider), id },
    conditions: [condition('Synced', true), condition('Ready', true)],
  }
}
