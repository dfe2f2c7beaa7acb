import type { Wait } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import {
  EXTERNAL_NAME_ANNOTATION,
  type FieldPath,
  formatFieldPath,
  getField,
  type KubeObject,
  parseFieldPath,
  setField,
} from '@crossweave/resource'
import { type Schema, schemaAt, validate } from '@crossweave/schemas'
import { meansWell, namesPlainItems, plausibleValue, seedNumber } from './plausible.ts'
import { isManaged } from './ready-status.ts'
import { fieldRead, missingFields, typedValue } from './typed.ts'

/** A value that a simulated provider made up. */
export interface MadeUp {
  key: string
  /** A field path, or `connection.<key>` for a connection detail. */
  field: string
  value: JsonValue
}

/** What steps have asked of one resource. Runs that share it make up the same values. */
export interface Wants {
  fields: Map<string, Wait['usedAs']>
  /** The states that a template compares a field with. */
  compared: Map<string, string>
  plainLists: Set<string>
}

export function noWants(): Wants {
  return { fields: new Map(), compared: new Map(), plainLists: new Set() }
}

const ID = ['status', 'atProvider', 'id']
export const EXTERNAL_NAME = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]
const MAX_INDEX = 100

/** Makes up the fields of one resource that steps have waited for. With its kind's schema, only those that it has. */
export class Inventor {
  readonly connection = new Map<string, string>()
  schema: Schema | undefined
  readonly #key: string
  readonly #compared: Wants['compared']
  readonly #wanted: Wants['fields']
  readonly #isShared: boolean
  /** Lists that were given empty objects, to see whether the script looks inside them. */
  readonly #trials = new Set<string>()
  readonly #plainLists: Wants['plainLists']
  readonly #recorded = new Set<string>()
  readonly #log: (field: string, value: JsonValue) => void

  /** Values differ by `key`. Each is given to `log` the first time it is made up. */
  constructor(key: string, log: (field: string, value: JsonValue) => void, shared?: Wants) {
    const { compared, fields, plainLists } = shared ?? noWants()
    this.#compared = compared
    this.#wanted = fields
    this.#plainLists = plainLists
    this.#isShared = shared !== undefined
    this.#key = key
    this.#log = log
  }

  want(field: string, usedAs?: Wait['usedAs'], compared?: string): void {
    if (compared !== undefined && meansWell(compared)) this.#compared.set(field, compared)
    const known = this.#wanted.get(field)
    // Two runs that use a field in different ways must still get one value. A mere test says least of its shape.
    this.#wanted.set(field, this.#isShared && known && known !== 'boolean' ? known : (usedAs ?? known))
  }

  /** Equal for as long as `fill` would do the same. Nothing, while a list is on trial. */
  get fingerprint(): string | undefined {
    return this.#trials.size > 0 ? undefined : [[...this.#wanted], [...this.#compared], this.#plainLists.size].join(';')
  }

  /** A replacement reports the same fields as the object that it replaces, with values of its own. */
  takeAfter(other: Inventor): void {
    for (const [field, usedAs] of other.#wanted) this.want(field, usedAs)
    for (const list of other.#plainLists) this.#plainLists.add(list)
  }

  /** A value for a field that the caller will write. */
  invent(object: KubeObject, path: FieldPath): JsonValue {
    const value = this.valueFor(object, path)
    this.record(formatFieldPath(path), value)
    return value
  }

  /** What a field gets, if it is made up. */
  valueFor(object: KubeObject, path: FieldPath, usedAs?: Wait['usedAs']): JsonValue {
    const guess = (at: FieldPath) =>
      this.#compared.get(formatFieldPath(at)) ?? plausibleValue(this.#key, object, at, at === path ? usedAs : undefined)
    return typedValue(schemaAt(this.schema, path) ?? {}, { path, guess, seed: seedNumber(this.#key, object, path) })
  }

  /** Writes every wanted field that the object lacks, in place. */
  fill(object: KubeObject, { hasStatus }: { hasStatus: boolean }): void {
    if (isManaged(object)) this.#identify(object)
    const existing = (path: FieldPath) =>
      path[0] === 'connection' || path[0] === 'metadata' ? path : fieldRead(this.schema ?? {}, path)
    const paths = [...this.#wanted].flatMap(([field, usedAs]) =>
      pathOf(field).map((path) => ({ path: existing(path) ?? [], usedAs })),
    )
    // The longest first, so that a field that others are inside of becomes their parent and not text.
    for (const { path, usedAs } of paths.sort((a, b) => b.path.length - a.path.length)) {
      if (path[0] === 'connection') this.#fillConnection(object, path.slice(1).join('.'))
      else if (canReport(object, path) && (hasStatus || path[0] !== 'status')) this.#fillField(object, path, usedAs)
    }
    // What a built-in kind requires is for its users to write.
    const status = this.schema?.isBuiltIn ? undefined : schemaAt(this.schema, ['status'])
    for (const path of [...missingFields(object.status, status, ['status'])]) this.#fillField(object, path, undefined)
  }

  /** Lists a value as made up, unless its field is listed already. */
  record(field: string, value: JsonValue): void {
    if (!this.#recorded.has(field)) this.#log(field, structuredClone(value))
    this.#recorded.add(field)
  }

  /** Call after a pass has seen the lists on trial. One that the script did not look inside gets plain items. */
  judgeTrials(object: KubeObject): void {
    for (const list of this.#trials) {
      const path = parseFieldPath(list)
      const inside = [...this.#wanted.keys()].filter((field) => field.startsWith(`${list}[`))
      const members = inside.map((field) => pathOf(field)[0]?.[path.length + 1])
      if (members.some((member) => member !== undefined && !(member in String.prototype))) continue
      for (const field of inside) this.#wanted.delete(field)
      this.#plainLists.add(list)
      this.#write(object, path, plausibleValue(this.#key, object, path, 'list'))
    }
    this.#trials.clear()
  }

  /**
   * As with most providers, the id and the external name are the same. But a name that the user chose may be a word that
   * other resources hold too, and as an id it would imply a Usage. So it becomes the id only if the id is read.
   */
  #identify(object: KubeObject): void {
    const name = getField(object, EXTERNAL_NAME)
    const schema = schemaAt(this.schema ?? {}, ID)
    if (schema && getField(object, ID) === undefined) {
      if (!name) this.#write(object, ID, this.valueFor(object, ID))
      else if (this.#wanted.has(formatFieldPath(ID)) && validate(name, schema).length === 0)
        this.#write(object, ID, name)
    }
    if (name) return
    const id = getField(object, ID)
    if (typeof id === 'string') setField(object, EXTERNAL_NAME, id)
    else this.#write(object, EXTERNAL_NAME, plausibleValue(this.#key, object, ID))
  }

  #fillField(object: KubeObject, path: FieldPath, usedAs: Wait['usedAs']): void {
    const field = formatFieldPath(path)
    // A provider reports what it was asked for under the same name, and keeps it current.
    const asked = path[1] === 'atProvider' ? getField(object, ['spec', 'forProvider', ...path.slice(2)]) : undefined
    const schema = (path[0] === 'metadata' ? undefined : schemaAt(this.schema, path)) ?? {}
    if (asked !== undefined && path.length > 2 && validate(asked, schema).length === 0) {
      return void trySet(object, path, structuredClone(asked))
    }
    if ((getField(object, path) ?? undefined) !== undefined) return

    // A list has no holes: whoever waits for its third item gets the first two as well.
    for (const [depth, index] of path.entries()) {
      if (typeof index === 'number' && index > 0) this.#fillField(object, path.with(depth, index - 1), usedAs)
    }
    if (usedAs === 'list' && !schema.type && !namesPlainItems(path) && !this.#plainLists.has(field)) {
      if (trySet(object, path, [{}, {}])) this.#trials.add(field)
    } else {
      this.#write(object, path, this.valueFor(object, path, usedAs))
    }
  }

  #fillConnection(object: KubeObject, name: string): void {
    // A script that wants the details as a whole, or only that there are some, gets the usual ones.
    for (const detail of name ? [name] : this.connection.size > 0 ? [] : ['endpoint', 'username', 'password']) {
      if (this.connection.has(detail)) continue
      const made = plausibleValue(this.#key, object, ['connection', detail, 0])
      const value = this.#wanted.get(`connection.${detail}`) === 'json' ? '{}' : String(made)
      this.connection.set(detail, value)
      this.record(`connection.${detail}`, value)
    }
  }

  #write(object: KubeObject, path: FieldPath, value: JsonValue): void {
    if (trySet(object, path, value)) this.record(formatFieldPath(path), value)
  }
}

/** Conditions come from readiness, and no controller adds to a ConfigMap or a Secret. */
function canReport({ apiVersion, kind }: KubeObject, path: FieldPath): boolean {
  if (apiVersion === 'v1' && (kind === 'ConfigMap' || kind === 'Secret')) return false
  if (path.length < 2 || path.some((segment) => typeof segment === 'number' && segment > MAX_INDEX)) return false
  return path[0] === 'status' ? path[1] !== 'conditions' : path[0] === 'spec' || path[1] === 'annotations'
}

/** Nothing, if the text is no path. */
export function pathOf(field: string): FieldPath[] {
  try {
    return [parseFieldPath(field)]
  } catch {
    return []
  }
}

/** A path may lead through a value of another shape. The field then stays missing, and the run reports it. */
function trySet(object: KubeObject, path: FieldPath, value: JsonValue): boolean {
  try {
    setField(object, path, value)
    return true
  } catch {
    return false
  }
}
