import { GRAPH_KEY } from '@crossweave/graph'
import { call, handler, isUsage, MODERN_HOST, READY, XR } from './support.ts'

const ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy'
const idOf = (kind, name) => `${kind}/${name}`
const endOf = (end) => idOf(end.kind, end.resourceRef.name)

/**
 * Crossplane as far as deletion goes: the requirement loop, garbage collection, the webhook, finalizers and replay.
 * It throws where Crossplane would fail a reconcile.
 */
export class Cluster {
  objects = new Map()
  refs = new Map()
  /** `delete <key>` and `gone <key>`, in order. Usages are left out. */
  log = []
  last

  constructor({ channel = 'resources', linger = () => 2, randomNames = false, steps = [handler] } = {}) {
    Object.assign(this, { channel, linger, randomNames, steps, serial: 0 })
  }

  get = (key) => [...this.objects.values()].find((entry) => entry.key === key)
  keys = () => [...this.objects.values()].map(({ key }) => key).sort()
  usagesOf = (id) => [...this.objects.values()].filter(({ object }) => isUsage(object) && endOf(object.spec.of) === id)

  /** Reconciles until nothing can still be on its way. */
  async settle(composition, rounds = 30) {
    for (let round = 0; round < rounds; round++) await this.reconcile(composition)
  }

  async reconcile({ resources, input, ...graph }) {
    const observed = [...this.refs].filter(([, id]) => this.objects.has(id))
    const state = Object.fromEntries(observed.map(([key, id]) => [key, { resource: this.objects.get(id).object }]))
    let desired = { resources: Object.fromEntries(Object.entries(resources).map(([k, resource]) => [k, { resource }])) }
    let context = { [GRAPH_KEY]: graph }
    const capabilities = this.channel === 'resources' ? MODERN_HOST : []
    for (const [index, step] of this.steps.entries()) {
      const meta = { tag: `step-${index}`, capabilities }
      const request = {
        meta,
        observed: { composite: { resource: XR.cluster }, resources: state },
        desired,
        context,
        input,
      }
      this.last = await this.#runStep(step, request, index === this.steps.length - 1 ? observed : [])
      ;({ desired = {}, context } = this.last)
    }

    const wanted = desired.resources ?? {}
    for (const [key, id] of observed) if (!wanted[key] && !this.delete(key, id)) throw new Error(`${key} is in use`)
    this.refs = new Map(Object.entries(wanted).map(([key, { resource }]) => [key, this.#apply(key, resource)]))
    this.#tick()
  }

  /** False if the webhook refused. */
  delete(key, id = this.refs.get(key)) {
    const entry = this.objects.get(id)
    if (this.usagesOf(id).length > 0) {
      entry.attempted = true
      entry.object.metadata.annotations = { ...entry.object.metadata.annotations, [ATTEMPT]: 'Background' }
      return false
    }
    if (entry.linger === undefined && !isUsage(entry.object)) this.log.push(`delete ${key}`)
    entry.linger ??= this.linger()
    return true
  }

  async #runStep(step, request, observed) {
    let previous = '{}'
    for (let calls = 0; calls < 6; calls++) {
      const response = await call(request, step)
      const fatal = response.results?.find(({ severity }) => severity === 'SEVERITY_FATAL')
      if (fatal) throw new Error(fatal.message)
      // Any response may be the final one.
      for (const [key, id] of observed) {
        if (!response.desired?.resources?.[key] && this.usagesOf(id).length > 0) throw new Error(`${key} is in use`)
      }
      const asked = JSON.stringify(response.requirements ?? {})
      if (asked === previous) return response
      previous = asked
      const answers = Object.entries(response.requirements?.[this.channel] ?? {}).map(([name, { kind, matchName }]) => {
        const found = this.objects.get(idOf(kind, matchName))
        return [name, found ? { items: [{ resource: found.object }] } : {}]
      })
      const field = this.channel === 'resources' ? 'requiredResources' : 'extraResources'
      request = { ...request, context: response.context, [field]: Object.fromEntries(answers) }
    }
    throw new Error("requirements didn't stabilize")
  }

  #apply(key, resource) {
    const before = this.objects.get(this.refs.get(key))
    const generated = key.toLowerCase().replaceAll('_', '-') + (this.randomNames ? `-${this.serial++}` : '')
    const name = before?.object.metadata.name ?? generated
    const id = idOf(resource.kind, name)
    const entry = this.objects.get(id) ?? { key }
    const annotations = { ...resource.metadata?.annotations, ...(entry.attempted && { [ATTEMPT]: 'Background' }) }
    const status = entry.object?.status ?? { ...READY, atProvider: { id: `id-of-${name}` } }
    entry.object = { ...resource, metadata: { ...resource.metadata, name, annotations }, status }
    this.objects.set(id, entry)
    return id
  }

  #tick() {
    for (const [id, entry] of [...this.objects]) {
      if (entry.linger === undefined || entry.linger-- > 0) continue
      this.objects.delete(id)
      if (!isUsage(entry.object)) this.log.push(`gone ${entry.key}`)
      const used = entry.object.spec?.replayDeletion && endOf(entry.object.spec.of)
      if (this.objects.get(used)?.attempted) this.delete(this.objects.get(used).key, used)
    }
  }
}
