import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'
import { EXTERNAL_NAME } from '../reads.ts'

interface Candidate {
  key: string
  /** In lower case. */
  kind: string
  labels: JsonObject
}

/** Fields that say where an object writes, and not what it reads. */
const OUTGOING = /^(writeConnectionSecretToRef|publishConnectionDetailsTo)$/

/**
 * Finds the composed resources that one of them mentions, with no schema to go by.
 *
 * A reference, a selector with labels, and a name in a field that is called after the target's kind always count. Any
 * other equal text, or a selector that fits everything, counts only once the provider has failed without it: to count
 * too much would create a resource on a guess.
 */
export class Mentions {
  readonly #candidates: Candidate[] = []
  readonly #byName = new Map<JsonValue, Candidate[]>()

  constructor(private readonly objects: ReadonlyMap<string, { desired: JsonObject; live: JsonObject | undefined }>) {
    for (const [key, { desired, live = {} }] of objects) {
      const labels = getField(desired, ['metadata', 'labels'])
      const candidate = { key, kind: String(desired.kind).toLowerCase(), labels: isObject(labels) ? labels : {} }
      this.#candidates.push(candidate)
      for (const path of [['metadata', 'name'], EXTERNAL_NAME])
        this.#name(getField(desired, path) ?? getField(live, path), candidate)
      this.#name(getField(desired, ['spec', 'writeConnectionSecretToRef', 'name']), { ...candidate, kind: 'secret' })
    }
  }

  /** The keys that `key` mentions. It `isFailing` if its provider says that it cannot be synced. */
  by(key: string, isFailing: boolean): string[] {
    const { desired, live } = this.objects.get(key) ?? {}
    if (desired === undefined) return []
    const found: Candidate[] = []
    const add = (field: string, candidates: readonly Candidate[] | undefined, isCertain: boolean) => {
      const others = candidates?.filter((candidate) => candidate.key !== key) ?? []
      const ofKind = others.filter(({ kind }) => isCalledAfter(field, kind))
      found.push(...(ofKind.length > 0 ? ofKind : isCertain || isFailing ? others : []))
    }
    const visit = (value: JsonValue, field: string, observed: JsonValue | undefined): void => {
      if (typeof value === 'string') add(field, this.#byName.get(value), /Refs?$/.test(field))
      else if (Array.isArray(value))
        for (const [index, item] of value.entries()) visit(item, field, getField(observed ?? {}, [index]))
      if (!isObject(value)) return
      for (const [name, member] of Object.entries(value)) {
        if (OUTGOING.test(name)) continue
        const stem = name.replace(/Selector$/, '')
        if (stem === name || !isObject(member)) {
          visit(member, name === 'name' ? field : name, isObject(observed) ? observed[name] : undefined)
        } else if (!isObject(observed) || (observed[`${stem}Ref`] ?? observed[`${stem}Refs`]) === undefined) {
          const labels = Object.entries(isObject(member.matchLabels) ? member.matchLabels : {})
          const selected = this.#candidates.filter((one) => labels.every(([label, text]) => one.labels[label] === text))
          if (labels.length > 0 || member.matchControllerRef === true) add(stem, selected, labels.length > 0)
        }
      }
    }
    const { apiVersion: _version, kind: _kind, metadata, ...content } = desired
    visit({ ...content, namespace: getField(metadata ?? {}, ['namespace']) ?? null }, '', live)
    const { forProvider, providerConfigRef } = isObject(desired.spec) ? desired.spec : ({} as JsonObject)
    if (forProvider !== undefined && providerConfigRef === undefined)
      add('providerConfig', this.#byName.get('default'), false)
    return found.map((candidate) => candidate.key)
  }

  #name(name: JsonValue | undefined, candidate: Candidate): void {
    if (typeof name === 'string') this.#byName.set(name, [...(this.#byName.get(name) ?? []), candidate])
  }
}

/** As `vpcIdRef` is after VPC, and `claimName` after PersistentVolumeClaim. */
function isCalledAfter(field: string, kind: string): boolean {
  const stem = field.replace(/(Id|Arn|Name|Key)?s?(Refs?)?$/, '').toLowerCase()
  return stem.length > 2 && (stem.endsWith(kind) || kind.endsWith(stem))
}
