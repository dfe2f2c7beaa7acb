// The XR's status: what patches write to it, and what other patches read back from it.

import { InputError } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, isWithin } from '@crossweave/resource'
import { constant, field, name, path, THIS, typed, typeOf } from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { fieldType, type Type } from '../code/types.ts'
import { type Context, type Entry, overlap, type Patch } from './model.ts'
import type { Order } from './order.ts'
import { EXTERNAL_NAME, NAME, readEnvironment, readLive, readValue, readXr, valueOfPatch } from './sources.ts'
import { Target } from './target.ts'
import { emptyTree, expressionOf, isSure, nearest } from './tree.ts'
import { known, orElse, possible, type Value, waited } from './value.ts'

/** A read of this many characters gets a name. */
const LONG = 48

interface Writer {
  /** With none, it is a patch of the environment. */
  entry: Entry | undefined
  patch: Patch
}

export class Status {
  /** Transformed values that are used twice. Each is declared after the resource, or in place of the environment's patch, that it comes from. */
  readonly #constants = new Map<Entry | Patch, Statement[]>()
  readonly #written: Target
  readonly #relayed: Target
  readonly #paths: FieldPath[] = []

  constructor(
    private readonly environmentPatches: readonly Patch[],
    private readonly entries: readonly Entry[],
    private readonly variables: ReadonlyMap<Entry, Expression>,
    private readonly order: Order,
    private readonly context: Context,
  ) {
    const locate = (keys: FieldPath) => path(THIS, ...keys)
    this.#written = new Target(emptyTree(), locate, context, context.step.isFirst ? [] : [[]])
    this.#relayed = new Target(emptyTree(), locate, context)
    const writers: Writer[] = [
      ...environmentPatches.map((patch) => ({ entry: undefined, patch })),
      ...entries.flatMap((entry) => entry.patches.map(({ patch }) => ({ entry, patch }))),
    ].filter(({ patch }) => patch.to === 'composite' && isStored(patch, context))
    for (const writer of writers) this.#add(writer, writers)
  }

  /** A field of the XR, as a patch of this resource gets it. */
  read(keys: FieldPath, entry: Entry, patch: Patch): Value | undefined {
    const stored = readXr(keys, this.context)
    if (!stored || !this.#paths.some((each) => overlap(each, keys))) return stored
    if (this.order.mayGoWithout(patch)) {
      const type = { ...typeOf(stored.expression), optional: true }
      return { ...stored, ...possible(typed(known(orElse(stored)), type)) }
    }
    const { node, rest } = nearest(this.#relayed.tree, keys)
    if (
      !this.#relayed.isAllInTree(keys) ||
      this.order.staysRelayed(entry, patch) ||
      (rest.length > 0 && 'children' in node)
    ) {
      return stored
    }
    const { schema } = typeOf(stored.expression)
    const isSingle = 'value' in node && !node.under
    if (isSingle && rest.length === 0) {
      const expression = typed(node.value.expression, {
        schema: schema.type ? schema : typeOf(node.value.expression).schema,
        optional: false,
        observed: true,
      })
      return { ...node.value, expression, numbers: stored.numbers, isUndescribed: stored.isUndescribed || !schema.type }
    }
    const isLive = isSingle && typeOf(node.value.expression).observed
    const whole = isLive ? node.value.expression : typed(expressionOf(node), { schema: {}, optional: !isSure(node) })
    const read = field(whole, ...rest)
    return readValue(typed(read, { ...typeOf(read), schema, absent: false }), this.context)
  }

  constantsAfter(origin: Entry | Patch): Statement[] {
    return this.#constants.get(origin) ?? []
  }

  get constants(): Statement[] {
    return [...this.#constants.values()].flat()
  }

  statements(): Statement[] {
    return this.#written.statements(0)
  }

  #add({ entry, patch }: Writer, writers: readonly Writer[]): void {
    const { context } = this
    const read = (keys: FieldPath) =>
      entry ? readLive(entry, this.variables.get(entry) as Expression, keys, context) : readEnvironment(keys, context)
    const value = this.#named(valueOfPatch(patch, read, { ...context, failsAll: !entry }) as Value, entry, patch)
    const sure = new Set(value.needs.filter((_, index) => entry && isAlwaysReported(patch.sources[index] ?? [], entry)))
    const others = writers.filter((each) => each.patch !== patch || each.entry !== entry)
    const isShared = others.some((each) => overlap(each.patch.target, patch.target))
    const isAlone = !isShared && !patch.target.some((step) => typeof step === 'number')

    // Resources mode patches the status that the XR has, and not an empty one.
    const before =
      context.dialect === 'v1' &&
      patch.merge &&
      !this.#paths.some((each) => overlap(each, patch.target)) &&
      readXr(patch.target, context)
    for (const target of before ? [this.#written, this.#relayed] : []) {
      target.write({ ...patch, merge: undefined, comments: [] }, possible(known(orElse(before as Value))))
    }
    this.#written.write(
      patch,
      waited(value, (need) => isAlone || sure.has(need)),
    )
    // Until it is settled, a source that needs its reader would wait for it in turn. A test lets the reader go first.
    const isMetadata = patch.sources.every((keys) => isWithin(keys, NAME))
    const standsAlone = !entry || isMetadata || this.#standsAlone(entry)
    this.#relayed.write(
      { ...patch, comments: [] },
      waited(value, (need) => standsAlone && sure.has(need)),
    )
    this.#paths.push(patch.target)
  }

  /** The environment may change later, and a transform or a long path is not worth repeating. */
  #named(value: Value, entry: Entry | undefined, origin: Patch): Value {
    const { target } = origin
    const patches = [
      ...this.environmentPatches,
      ...this.entries.flatMap((each) => each.patches.map(({ patch }) => patch)),
    ]
    const isRelay = ({ from, sources }: Patch) => from === 'composite' && sources.some((keys) => overlap(keys, target))
    const isRead = this.entries.some((each) =>
      each.patches.some(({ patch }) => isRelay(patch) && !this.order.staysRelayed(each, patch)),
    )
    const isShort = value.isCopy && codeOf(value.expression).length < LONG
    if (entry ? isShort || !isRead : !patches.some(({ to }) => to === 'environment')) return value
    const identifier = this.context.step.names.field(String(target.findLast((step) => typeof step === 'string')))
    const declaration = constant(identifier, entry ? value.expression : orElse(value))
    this.#constants.set(entry ?? origin, [...this.constantsAfter(entry ?? origin), declaration])
    const variable = name(identifier, { ...typeOf(value.expression), optional: !entry && value.needs.length > 0 })
    if (entry && value.isCopy)
      return { ...value, expression: variable, needs: value.needs.map((need) => name(identifier, need.type)) }
    return entry ? { ...value, expression: variable } : { ...value, ...possible(variable) }
  }

  /** Whether a resource can come up with no other: neither it nor what it reads refers to any. */
  #standsAlone(entry: Entry, seen = new Set<Entry>()): boolean {
    if (seen.has(entry)) return true
    seen.add(entry)
    const patches = entry.patches.map(({ patch }) => patch).filter(({ to }) => to === 'composed')
    const fields = [...keysIn(entry.base ?? {}), ...patches.flatMap(({ target }) => target.map(String))]
    const refers = fields.some(
      (key) => /(Refs?|Selector)$/.test(key) && !/^(providerConfig|writeConnectionSecretTo|composition)/.test(key),
    )
    return !refers && patches.flatMap(this.order.sourcesOf).every((source) => this.#standsAlone(source, seen))
  }
}

/** Whether what a patch writes to the XR was kept. A pipeline can write nothing but the status. */
function isStored({ target, at }: Patch, { step, dialect }: Context): boolean {
  const [text, place] = [formatFieldPath(target), step.source.placeOf(at)]
  const { absent } = target.reduce<Type>((type, key) => fieldType(type, key === '*' ? undefined : key), step.xr)
  if (dialect === 'v1' && absent)
    step.note(`the XRD has no ${text}, so the API server dropped it. This patch is left out`, place)
  else if (target[0] === 'status') return true
  else if (dialect === 'function')
    step.note(`a function cannot change ${text} of the XR. This patch is left out`, place)
  else throw new InputError(`this patch writes ${text} of the XR, and a pipeline can write only its status`, place)
  return false
}

/** Whether every resource of its kind comes to have this field. */
function isAlwaysReported(keys: FieldPath, { base }: Entry): boolean {
  const text = formatFieldPath(keys).toLowerCase()
  const kind = String(base?.kind).toLowerCase()
  const fields = ['id', 'arn', `${kind}id`, `${kind}arn`].map((each) => `status.atprovider.${each}`)
  const isManaged = keysIn(base?.spec ?? {}).includes('forProvider')
  return (
    ['metadata.name', 'metadata.uid', ...fields].includes(text) ||
    (isManaged && text === formatFieldPath(EXTERNAL_NAME))
  )
}

function keysIn(json: JsonValue): string[] {
  return typeof json === 'object' && json ? Object.entries(json).flatMap(([key, value]) => [key, ...keysIn(value)]) : []
}
