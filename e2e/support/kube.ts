import { readFileSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { Agent, request } from 'node:https'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { eventually } from './eventually.ts'

/** How to reach an API server as its administrator. */
export interface KubeAccess {
  url: string
  token: string
  caFile: string
}

/**
 * The tests' own hands and eyes in a cluster, apart from the client under test. An argument called `object` needs only
 * its `apiVersion`, `kind`, and the name and namespace in its `metadata`.
 */
export class Kube {
  closed = false
  readonly #access: KubeAccess
  readonly #agent: Agent
  readonly #resources = new Map()

  constructor(access: KubeAccess) {
    this.#access = access
    this.#agent = new Agent({ keepAlive: true, ca: readFileSync(access.caFile) })
  }

  /** Server-side apply, forced. */
  async apply(object, manager = 'e2e') {
    const path = `${await this.#path(object)}?fieldManager=${encodeURIComponent(manager)}&force=true`
    return this.send('PATCH', path, object, 'application/apply-patch+yaml')
  }

  /** Applies a CRD or an XRD, and waits until its kind is served. */
  async define(definition) {
    await this.apply(definition)
    const { group, versions, names, claimNames } = definition.spec
    const apiVersion = `${group}/${versions.findLast((version) => version.served).name}`
    for (const { kind } of claimNames ? [names, claimNames] : [names]) {
      await eventually(() => this.list({ apiVersion, kind }))
    }
  }

  /** The live object, or `undefined`. */
  async get(object) {
    return this.send('GET', await this.#path(object)).catch((error) => {
      if (error.code !== 404) throw error
    })
  }

  async list({ apiVersion, kind }, labelSelector = '') {
    const path = `${await this.#path({ apiVersion, kind })}?${new URLSearchParams({ labelSelector })}`
    return (await this.send('GET', path)).items.map((item) => ({ apiVersion, kind, ...item }))
  }

  async patch(object, patch, subresource = '') {
    const path = `${await this.#path(object)}${subresource && `/${subresource}`}`
    return this.send('PATCH', path, patch, 'application/merge-patch+json')
  }

  async delete(object, propagationPolicy = 'Background') {
    return this.send('DELETE', `${await this.#path(object)}?propagationPolicy=${propagationPolicy}`)
  }

  /** Reports each existing object of a kind as `ADDED`, then every change, until `close` or the `signal`. */
  async watch({ apiVersion, kind }, listener: (event) => void, signal?: AbortSignal): Promise<void> {
    const path = await this.#path({ apiVersion, kind })
    const { items, metadata } = await this.send('GET', path)
    for (const item of items) listener({ type: 'ADDED', object: { apiVersion, kind, ...item } })
    this.#follow(path, metadata.resourceVersion, listener, signal)
  }

  close(): void {
    this.closed = true
    this.#agent.destroy()
  }

  /** The server may end a watch at any time, so it is resumed from the last change seen. */
  async #follow(path: string, version: string, listener: (event) => void, signal?: AbortSignal): Promise<void> {
    while (!this.closed && !signal?.aborted) {
      try {
        const input = await this.#open('GET', `${path}?watch=true&resourceVersion=${version}`)
        for await (const line of createInterface({ input })) {
          if (signal?.aborted) return
          const event = JSON.parse(line)
          if (event.object?.code === 410) throw new Error(`the watch of ${path} missed changes`)
          if (!event.type || event.type === 'ERROR') continue
          version = event.object.metadata.resourceVersion
          listener(event)
        }
      } catch (error) {
        if (!this.closed && !signal?.aborted) throw error
      }
      await sleep(200)
    }
  }

  /** A refusal is thrown as an error with the `code` of the answer. */
  async send(method: string, path: string, body?: object, contentType = 'application/json') {
    const response = await this.#open(method, path, body, contentType)
    const content = await text(response)
    const answer = response.headers['content-type']?.includes('json') ? JSON.parse(content) : content
    if (response.statusCode < 300) return answer
    throw Object.assign(new Error(`${method} ${path}: ${answer.message ?? content}`), { code: response.statusCode })
  }

  /** The API resource of a kind: its plural `name`, and whether it is `namespaced`. Throws if it is not served. */
  async resourceOf({ apiVersion, kind }) {
    const id = `${apiVersion} ${kind}`
    if (!this.#resources.has(id)) {
      const { resources } = await this.send('GET', rootOf(apiVersion))
      const resource = resources.find((each) => each.kind === kind && !each.name.includes('/'))
      if (!resource) throw new Error(`${id} is not served`)
      this.#resources.set(id, resource)
    }
    return this.#resources.get(id)
  }

  async #path({ apiVersion, kind, metadata = {} }): Promise<string> {
    const resource = await this.resourceOf({ apiVersion, kind })
    const scope = resource.namespaced && metadata.namespace ? `/namespaces/${metadata.namespace}` : ''
    return `${rootOf(apiVersion)}${scope}/${resource.name}${metadata.name ? `/${metadata.name}` : ''}`
  }

  #open(method: string, path: string, body?: object, contentType = 'application/json'): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${this.#access.token}`, 'content-type': contentType, 'user-agent': 'e2e' }
    return new Promise((resolve, reject) => {
      request(this.#access.url + path, { method, headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(body && JSON.stringify(body))
    })
  }
}

const rootOf = (apiVersion: string) => `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`

/** A CRD whose objects may hold anything, with a status subresource. */
export function openCrd({ apiVersion, kind }, scope: 'Namespaced' | 'Cluster') {
  const [group, version] = apiVersion.split('/')
  const plural = `${kind.toLowerCase()}s`
  const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
  const schema = { openAPIV3Schema: { ...open, properties: { spec: open, status: open } } }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, subresources: { status: {} }, schema }],
    },
  }
}
