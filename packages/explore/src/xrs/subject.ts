import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, isWithin } from '@crossweave/resource'
import {
  checkObject,
  type DefinedKind,
  MACHINERY_FIELDS,
  objectOf,
  type Schema,
  schemaAt,
  TEXT,
  TEXT_MAP,
  type Violation,
} from '@crossweave/schemas'
import type { Builder } from './builder.ts'
import { type Change, idOf, SECRET_REFERENCE, type Slot, schemasIn, slotsBelow } from './slots.ts'
import { variationsOf } from './variations.ts'

const CLAIM_ONLY = ['compositeDeletePolicy', 'resourceRef']
/** How many XRs one repair may try. */
const REPAIR_TRIES = 120

/** One kind, an XR's or its claim's: which of its fields are the user's, and how to change them and stay valid. */
export class Subject {
  readonly kind: DefinedKind
  readonly builder: Builder
  /** The fields that are varied. Crossplane's own stay as the example has them. */
  readonly root: Slot
  /** What an API server would check, and could not be checked here. */
  readonly unchecked = new Set<string>()
  /** The words of the rules and alternatives that tie one field to another. */
  readonly #tied: Set<string>

  constructor(kind: DefinedKind, builder: Builder) {
    this.kind = kind
    this.builder = builder
    this.root = { path: [], schema: variedPart(kind, builder), name: '', isOptional: false }
    const words = [...schemasIn(kind.schema)].flatMap(({ rules = [], allOf = [], anyOf = [], oneOf = [], not }) => [
      ...rules.flatMap(({ rule }) => rule.match(/\w+/g) ?? []),
      ...[...allOf, ...anyOf, ...oneOf, ...(not ? [not] : [])]
        .flatMap((choice) => [...schemasIn(choice)])
        .flatMap(({ required = [], properties }) => [...required, ...(properties?.keys() ?? [])]),
    ])
    this.#tied = new Set(words)
  }

  /** Whether the value of one field may rule out that of another. */
  get hasTies(): boolean {
    return this.#tied.size > 0
  }

  violations(xr: JsonObject, previous?: JsonObject): Violation[] {
    const { violations, unchecked } = checkObject(xr, this.kind, { previous })
    for (const each of unchecked) this.unchecked.add(each)
    return violations
  }

  /** The XR with these changes, and with whatever else must change for it to be valid. */
  change(xr: JsonObject, changes: readonly Change[], tries = REPAIR_TRIES): JsonObject | undefined {
    const changed = this.builder.apply(this.root, xr, changes)
    const queue = [{ xr: changed, violations: this.violations(changed) }]
    const seen = new Set<string>()
    // Best first, since one rule may need two fields changed before it holds.
    for (let next = queue.shift(); next; next = queue.shift()) {
      const [violation] = next.violations
      if (!violation) return next.xr
      for (const repair of this.#repairs(next.xr, violation, changes)) {
        if (seen.size >= tries) return undefined
        const repaired = this.builder.apply(this.root, next.xr, [repair])
        if (seen.size === seen.add(idOf(repaired)).size) continue
        const violations = this.violations(repaired)
        queue.push({ xr: repaired, violations })
        if (violations.length < next.violations.length) break
      }
      queue.sort((a, b) => a.violations.length - b.violations.length)
    }
    return undefined
  }

  /** The XR with as many of the changes as go together. Earlier ones win. */
  changeMost(xr: JsonObject, changes: readonly Change[]): JsonObject {
    const all = this.change(xr, changes, REPAIR_TRIES / 4)
    if (all || changes.length <= 1) return all ?? xr
    const half = Math.ceil(changes.length / 2)
    return this.changeMost(this.changeMost(xr, changes.slice(0, half)), changes.slice(half))
  }

  *#repairs(xr: JsonObject, { path, rule }: Violation, kept: readonly Change[]): Iterable<Change> {
    const isFree = (slot: Slot) =>
      !kept.some(
        (change) =>
          isWithin(change.path, slot.path) || (isWithin(slot.path, change.path) && typeof change.value !== 'object'),
      )
    const slots = [...slotsBelow(this.root, xr)]
    const isAt = (slot: Slot) => isWithin(slot.path, path) && slot.path.length === path.length
    const isTied = (slot: Slot) => rule !== 'missing' && this.#tied.has(slot.name)
    // A rule with a `fieldPath` blames one field, and may be about its neighbours.
    const suspects = [
      ...slots.filter((slot) => isTied(slot) && isWithin(slot.path, path) && !isAt(slot)),
      ...slots.filter(isAt),
      ...slots.filter((slot) => isTied(slot) && isWithin(slot.path, path.slice(0, -1)) && !isWithin(slot.path, path)),
    ]
    const neighbours = slots.filter(isTied).map((slot) => getField(xr, slot.path))
    const options = suspects.filter(isFree).map((slot) => {
      const now = getField(xr, slot.path)
      const { main, rare } = variationsOf(slot, now ?? this.builder.least(slot), this.builder)
      const alike = neighbours.filter((value) => typeof value === typeof now && typeof value !== 'object')
      const near = alike.flatMap((value): (JsonValue | undefined)[] =>
        typeof value === 'number' ? [value, value + 1, value - 1] : [value],
      )
      return [...main.slice(0, 2), ...near, ...main.slice(2), ...rare].map((value) => ({ path: slot.path, value }))
    })
    for (let turn = 0; options.some((each) => turn < each.length); turn++) {
      for (const each of options) yield* each.slice(turn, turn + 1)
    }
  }
}

function variedPart({ schema, claims, isNamespaced }: DefinedKind, builder: Builder): Schema {
  const { mentioned } = builder.hints
  const spec = schema.properties?.get('spec') ?? {}
  const isOwn = ([name]: [string, Schema]) =>
    name === SECRET_REFERENCE
      ? mentioned.has(name)
      : !MACHINERY_FIELDS.has(name) && !(claims && CLAIM_ONLY.includes(name))
  const maps = ['labels', 'annotations'].flatMap((field) => {
    const keys = builder.keysOf({ path: [], schema: TEXT_MAP, name: `metadata.${field}`, isOptional: true })
    const isRead =
      keys.length > 0 || (mentioned.has(`metadata.${field}`) && builder.hints.of(`metadata.${field}`).length === 0)
    return isRead
      ? [[field, keys.length > 0 ? objectOf(Object.fromEntries(keys.map((key) => [key, TEXT]))) : TEXT_MAP]]
      : []
  })
  const metadata = objectOf(
    {
      name: schemaAt(schema, ['metadata', 'name']) ?? TEXT,
      ...(isNamespaced && { namespace: TEXT }),
      ...Object.fromEntries(maps),
    },
    ['name', ...(isNamespaced ? ['namespace'] : [])],
  )
  const properties = new Map([...(spec.properties ?? [])].filter(isOwn))
  return objectOf({ spec: { ...spec, properties }, metadata }, ['spec', 'metadata'])
}
