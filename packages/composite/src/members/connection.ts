import { types } from 'node:util'
import type { FunctionRequest } from '@crossweave/proto'
import { byKey, CONNECTION_SECRET_TYPE, compositeScope } from '@crossweave/resource'
import {
  isUnknown,
  Label,
  labelOf,
  marked,
  opaque,
  plain,
  plant,
  raw,
  shapeLabel,
  trackedMembers,
} from '@crossweave/tracking'
import { decodeText, encodeText } from '../helpers/encodings.ts'
import type { Pass } from '../pass.ts'
import { carriedLabel } from './carry.ts'
import { describeType, directory } from './hosts.ts'
import { secretInput } from './inputs.ts'
import { rootOf } from './subject.ts'
import { RESOURCE_TREE } from './trees.ts'

const DEFAULT_KEY = 'connection-secret'

/** The XR's connection details, and the Secret that they go to. */
export class Connection {
  /** What decided which keys there are. */
  shape = Label.NONE
  #details: Map<string, unknown> | undefined
  #secret: Record<string, unknown> | undefined

  constructor(private readonly pass: Pass) {}

  get hasSecretKeys(): boolean {
    return this.shape.secret
  }

  get isOpen(): boolean {
    return this.#details !== undefined || this.#secret !== undefined
  }

  /** Each value as text, which `encodeText` turns back into exactly the bytes it came from. */
  get details(): Map<string, unknown> {
    if (this.#details === undefined) {
      const earlier = [...(this.pass.request.desired.composite?.connectionDetails ?? [])].sort(byKey)
      const root = rootOf({ requirement: "the XR's connection" }, undefined, true, true)
      this.#details = new Map(earlier.map(([key, bytes]) => [key, marked(decodeText(bytes), root.child(key).label())]))
      for (const { path, reads } of this.pass.earlier.carried ?? []) {
        if (path[0] !== 'connection') continue
        const label = carriedLabel(this.pass, reads)
        const key = path[1] === undefined ? undefined : String(path[1])
        if (label.onlyGuessed || key === undefined) this.#doubt(key, label.doubts())
        else this.#details.set(key, opaque(label))
      }
    }
    return this.#details
  }

  /** Whether Crossplane itself publishes the details. */
  get isLegacy(): boolean {
    return this.pass.options.crossplaneV1 === true || compositeScope(this.pass.xr) === 'Legacy'
  }

  get secret(): Record<string, unknown> {
    const { t, xr, request } = this.pass
    const ofXr = xr.structAt('spec', 'writeConnectionSecretToRef')
    const ofInput = request.input?.structAt('writeConnectionSecretToRef')
    this.#secret ??= plant(
      t,
      composedEarlier(request) ?? (this.isLegacy ? (ofXr ?? ofInput) : (ofInput ?? ofXr))?.toJSON(),
      RESOURCE_TREE,
    )
    return this.#secret
  }

  host(): object {
    const { pass, details } = this
    const observed = () => secretInput(pass, "the XR's connection", this.published)
    return directory(
      pass,
      () => [...details].filter(([, detail]) => raw(detail) !== undefined || isUnknown(detail)).map(([key]) => key),
      (key) => (key === 'observed' && !details.has(key) ? observed() : marked(details.get(key), this.shape.doubts())),
      {
        set: (key, value) => this.#set(key, value),
        delete: (key) => this.#set(key, marked(undefined, pass.t.control)),
        doubtWrite: (key, label) => this.#doubt(key, label),
        copies: true,
        shape: () =>
          [...details.values()].reduce<Label>(
            (all, detail) => all.join(labelOf(detail).doubts().asControl()),
            this.shape.doubts(),
          ),
      },
    )
  }

  /** What is published now, by Crossplane or in our Secret. */
  get published(): ReadonlyMap<string, Uint8Array> {
    const { observed } = this.pass.request
    const data = observed.resources.get(this.resourceKey)?.resource.structAt('data')
    if (data === undefined) return observed.composite?.connectionDetails ?? new Map()
    return new Map(data.entries().map(([key, text]) => [key, Buffer.from(String(text), 'base64')]))
  }

  get resourceKey(): string {
    return String(raw(this.secret.resourceName) ?? DEFAULT_KEY)
  }

  replace(value: unknown): void {
    const { t } = this.pass
    const source = plain(t, value)
    const members = isUnknown(source) || raw(source) == null ? [] : trackedMembers(t, source)
    this.details.clear()
    this.shape = shapeLabel(t, source)
    for (const [key, member] of members) this.#set(key, member)
  }

  #doubt(key: string | undefined, label: Label): void {
    if (key === undefined) this.shape = this.shape.join(label)
    else if (label.unsure) this.details.set(key, marked(this.details.get(key), label))
  }

  #set(key: string, value: unknown): void {
    const { t } = this.pass
    t.noteWrite()
    const content = raw(value)
    const label = labelOf(value).join(t.shadowOf(content)?.shape ?? Label.NONE)
    if (label.waiting) this.details.set(key, isUnknown(value) ? value : marked(content, label))
    else if (content == null && label.unsure) this.details.set(key, marked(undefined, label))
    else if (content == null) this.details.delete(key)
    else if (types.isUint8Array(content)) this.details.set(key, marked(decodeText(content), label))
    else if (typeof content === 'string' || typeof content === 'boolean' || Number.isFinite(content) || label.blank)
      this.details.set(key, marked(String(content), label))
    else throw t.typeError(`A connection detail must be text, a number or bytes, and not ${describeType(content)}`)
  }
}

/** The Secret that an earlier script step composed for the details that it set. */
function composedEarlier({ desired }: FunctionRequest): object | undefined {
  if (!desired.composite?.connectionDetails.size) return undefined
  const keys = [...desired.resources.keys()].filter(
    (key) => desired.resources.get(key)?.resource.get('type') === CONNECTION_SECRET_TYPE,
  )
  const [resourceName] = keys.length === 1 ? keys : keys.filter((key) => key === DEFAULT_KEY)
  const metadata = desired.resources.get(resourceName ?? '')?.resource.structAt('metadata')
  return metadata && { resourceName, name: metadata.stringAt('name'), namespace: metadata.stringAt('namespace') }
}

export function bytesOf(detail: unknown): Uint8Array {
  return encodeText(String(raw(detail)))
}
