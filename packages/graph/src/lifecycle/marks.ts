import { type FunctionRequest, type JsonObject, type LazyStruct, toJson, type WritableStruct } from '@crossweave/proto'
import { isObject, metadataOf } from '@crossweave/resource'
import { searchFor } from './text-search.ts'

/** Functions keep no state, so what must outlast a reconcile is an annotation with this prefix on a live object. */
export const MARK_PREFIX = 'lifecycle.crossweave.fn.crossplane.io/'

/** Crossplane cannot change an object's key. So one that was moved, or is a replacement, says which key it stands for. */
export interface Place {
  /** The key that scripts use. */
  key: string
  /** The key that Crossplane has it under. A copy of the annotation on another object is told by this. */
  under: string
  /** Of several objects for one key, the one in service has the highest serial and is not pending. */
  serial: number
  pending?: true
  /** The keys that it was moved from. */
  was?: string[]
}

/**
 * Why an object is desired as it was last applied. An `unchanged` one still stands for its key. A `replacing` one waits
 * for a replacement to end, a `retired` one for its dependents, and a `dropped` one for `protect = false`.
 */
export type Kept = 'unchanged' | 'replacing' | 'retired' | 'dropped'

/** The Secret that a generated value came from. */
export interface Holding {
  namespace: string
  name: string
  rotation: string
}

export interface Marks {
  place?: Place
  protect?: boolean
  kept?: Kept
  /** For each `replaceOn` path, a digest of what was written there. */
  written?: Record<string, string>
  /** `replaceOn` was called in a later step than the one that composes it. */
  late?: boolean
  /** Every key that `movedFrom` has named for it, whether or not it had that key. A rollback may bring one back. */
  former?: string[]
  /** The generated values that the object has, by the key of their Secret. */
  holds?: Record<string, Holding>
  /** The dependents that must have moved or gone before a retired object goes. */
  awaits?: string[]
  /** It is the Usage that enforces `protect`. */
  guard?: boolean
}

const isText = (value: unknown) => typeof value === 'string'
const isTexts = (value: unknown) => Array.isArray(value) && value.every(isText)
const isBoolean = (value: unknown) => typeof value === 'boolean'
const isHolding = (value: unknown) => isObject(value) && isTexts([value.namespace, value.name, value.rotation])

const IS_VALID: Record<keyof Marks, (value: unknown) => boolean> = {
  place: (value) =>
    isObject(value) && isTexts([value.key, value.under]) && Number.isInteger(value.serial) && isTexts(value.was ?? []),
  protect: isBoolean,
  kept: isText,
  written: (value) => isObject(value) && isTexts(Object.values(value)),
  late: isBoolean,
  former: isTexts,
  holds: (value) => isObject(value) && Object.values(value).every(isHolding),
  awaits: isTexts,
  guard: isBoolean,
}

const holdsPrefix = searchFor(MARK_PREFIX)

/** False if no object in the request has a mark, which is quicker to see in its bytes than object by object. */
export function mayHaveMarks({ bytes }: FunctionRequest): boolean {
  return holdsPrefix(bytes)
}

/** The marks of the object under `key`. Throws on one that is malformed, as to ignore it could delete the object. */
export function readMarks(object: LazyStruct | undefined, key: string): Marks {
  const marks: Record<string, unknown> = {}
  for (const [annotation, text] of object?.structAt('metadata', 'annotations')?.entries() ?? []) {
    const name = annotation.slice(MARK_PREFIX.length) as keyof Marks
    if (!annotation.startsWith(MARK_PREFIX) || !Object.hasOwn(IS_VALID, name)) continue
    marks[name] = name === 'kept' ? text : parse(String(text))
    if (!IS_VALID[name](marks[name]))
      throw new Error(`The annotation ${annotation} of resource "${key}" is malformed: put back the value that it had`)
  }
  if ((marks as Marks).place?.under !== key) delete marks.place
  return marks
}

/** A copy of the object with these marks, and no others. */
export function withMarks(object: WritableStruct | undefined, marks: Marks): JsonObject {
  const json = (toJson(object) ?? {}) as JsonObject
  const { annotations: before = {}, ...metadata } = metadataOf(json)
  const annotations = [
    ...Object.entries(before).filter(([name]) => !name.startsWith(MARK_PREFIX)),
    ...Object.entries(marks)
      .filter(([, value]) => value !== undefined && (typeof value !== 'object' || Object.keys(value).length > 0))
      .map(([name, value]) => [MARK_PREFIX + name, name === 'kept' ? value : JSON.stringify(value)]),
  ]
  if (annotations.length === 0 && Object.keys(before).length === 0) return json
  return {
    ...json,
    metadata: { ...metadata, ...(annotations.length > 0 && { annotations: Object.fromEntries(annotations) }) },
  } as JsonObject
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
