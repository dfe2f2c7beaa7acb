import type { LazyStruct, Resource, ResourceSelector } from '@crossweave/proto'
import {
  contentsLabel,
  type Label,
  Missing,
  marked,
  opaque,
  plant,
  raw,
  refusal,
  type Source,
} from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { blankError } from './public-text.ts'
import { RequiredHost } from './required-host.ts'
import { rootOf } from './subject.ts'
import { RESOURCE_TREE } from './trees.ts'

/** What a requirement comes to, given its selector and the host's answers. */
interface Lookup {
  /** Absent when the step's input declares the requirement, or the selector is unknown. */
  selector?: ResourceSelector
  /** Where the selector came from. */
  label: Label
  /** Absent until the host has answered. */
  found?: RequiredHost[]
  /** Stands for an object that is not there. */
  absent: Source
}

/** One lookup in the cluster. */
export class Requirement {
  /** `apiVersion`, `kind`, `namespace`, `matchName` and `matchLabels`, as the script wrote them. */
  readonly fields: Record<string, unknown>
  #lookup: (Lookup & { signature: string }) | undefined

  constructor(
    private readonly pass: Pass,
    readonly name: string,
  ) {
    this.fields = plant(pass.t, {}, RESOURCE_TREE)
  }

  get lookup(): Lookup {
    const label = contentsLabel(this.pass.t, this.fields)
    if (label.blank && !label.waiting) throw refusal(this.pass.t, blankError(label, `requirement "${this.name}"`))
    const selector = label.onlyGuessed ? this.#selector() : undefined
    const signature = JSON.stringify([selector, label.onlyGuessed])
    if (this.#lookup?.signature !== signature) {
      const found = label.onlyGuessed ? this.#answer(selector, label.secret) : undefined
      const about = this.#about(label.secret ? undefined : selector, found !== undefined)
      // A selector that matched nothing has said all it will. A named object may yet be created.
      const settled = found !== undefined && selector?.matchName === undefined
      this.#lookup = { signature, selector, label, found, absent: rootOf({ requirement: this.name }, about, settled) }
    }
    return { ...this.#lookup, label }
  }

  get isUnanswered(): boolean {
    const { selector, found } = this.lookup
    return selector !== undefined && found === undefined
  }

  /** The list of objects found. Past its end, an item is unknown. */
  items(): unknown {
    const { t } = this.pass
    const { found, label, absent } = this.lookup
    if (!label.onlyGuessed) return opaque(label)
    if (found === undefined) return marked(new Missing(absent), label.asControl())
    const list = t.realm.list(found.map(({ proxy }) => proxy))
    t.ownShadow(list).intercept = (key, value) =>
      value === undefined && /^-?\d+$/.test(String(key)) ? new Missing(absent) : value
    return marked(list, label.asControl())
  }

  item(index: number): unknown {
    const { found, label, absent } = this.lookup
    return label.onlyGuessed ? marked(found?.[index]?.proxy ?? new Missing(absent), label.asControl()) : opaque(label)
  }

  #selector(): ResourceSelector | undefined {
    const text = (value: unknown) => (raw(value) === undefined ? undefined : String(raw(value)))
    const [apiVersion, kind, namespace, matchName] = ['apiVersion', 'kind', 'namespace', 'matchName'].map((name) =>
      text(this.fields[name]),
    )
    if (apiVersion === undefined || kind === undefined) return undefined
    const labels = Object.entries(raw(this.fields.matchLabels) ?? {}).flatMap(([key, value]) =>
      text(value) === undefined ? [] : [[key, text(value)]],
    )
    if (matchName !== undefined && labels.length > 0)
      throw this.pass.t.typeError(`Requirement "${this.name}" has both a name and labels`)
    const match = matchName === undefined ? { matchLabels: Object.fromEntries(labels) } : { matchName }
    return { apiVersion, kind, ...match, ...(namespace !== undefined && { namespace }) }
  }

  #answer(selector: ResourceSelector | undefined, isSecret: boolean): RequiredHost[] | undefined {
    const { requiredResources, extraResources } = this.pass.request
    const current = requiredResources.get(this.name)
    let items = current ?? extraResources.get(this.name)
    if (selector !== undefined) {
      // Crossplane v1 ignores the namespace.
      if (current === undefined)
        items = items?.filter(({ resource }) => !differs(resource, selector.namespace, 'metadata', 'namespace'))
      // The host may send what an older selector found, before it has seen this one.
      if (items?.some((item) => contradicts(item, selector))) return undefined
    }
    const order = ({ resource }: Resource) =>
      ['namespace', 'name'].map((field) => resource.stringAt('metadata', field)).join('/')
    return items
      ?.toSorted((a, b) => (order(a) < order(b) ? -1 : 1))
      .map((item) => new RequiredHost(this.pass, this.name, item, isSecret))
  }

  #about(selector: ResourceSelector | undefined, answered: boolean): string {
    const state = answered ? 'not found' : this.fields.kind === undefined ? 'never asked for' : 'not fetched yet'
    if (selector === undefined) return `requirement ${this.name} (${state})`
    const { kind, namespace, matchName, matchLabels } = selector
    if (matchName !== undefined) return `required ${kind} ${namespace ? `${namespace}/` : ''}${matchName} (${state})`
    const labels = Object.entries(matchLabels ?? {}).map(([key, value]) => `${key}=${value}`)
    return `required ${kind}${labels.length > 0 ? ` with ${labels.sort().join(',')}` : ''}${namespace ? ` in ${namespace}` : ''} (${state})`
  }
}

function contradicts({ resource }: Resource, { kind, namespace, matchName, matchLabels }: ResourceSelector): boolean {
  const labels = resource.structAt('metadata', 'labels')
  return (
    differs(resource, kind, 'kind') ||
    differs(resource, namespace, 'metadata', 'namespace') ||
    differs(resource, matchName, 'metadata', 'name') ||
    (labels !== undefined && Object.entries(matchLabels ?? {}).some(([key, value]) => labels.get(key) !== value))
  )
}

function differs(object: LazyStruct, wanted: string | undefined, ...path: string[]): boolean {
  const actual = object.stringAt(...path)
  return Boolean(wanted && actual && actual !== wanted)
}
