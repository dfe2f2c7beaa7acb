import { type JsonObject, type JsonValue, setOwn } from '@crossweave/proto'
import { isObject, ownField } from './json.ts'

/** Where a field is in an object: strings name fields, and numbers index lists. */
export type FieldPath = readonly (string | number)[]

/** Crossplane's limit on how far one write may grow a list. */
const MAX_NEW_INDEX = 1024

/** Writes a path as Crossplane does: `spec.rules[0].port`, `metadata.labels[example.org/team]`. */
export function formatFieldPath(path: FieldPath): string {
  let text = ''
  for (const segment of path) {
    if (typeof segment === 'number' || segment === '*' || segment.includes('.')) text += `[${segment}]`
    else text += text === '' ? segment : `.${segment}`
  }
  return text
}

/** Reads a path in Crossplane's syntax. Throws a `SyntaxError` that gives the position of the mistake. */
export function parseFieldPath(text: string): FieldPath {
  const path: (string | number)[] = []
  const refuse = (problem: string, position: number) =>
    new SyntaxError(
      `invalid field path ${JSON.stringify(text)}: ${problem} '${text[position]}' at position ${position}`,
    )

  for (const { 0: token, 1: bracketed, index } of text.matchAll(/\[([^[\]]+)\]|[^.[\]]+|[.[\]]/g)) {
    if (bracketed !== undefined) {
      path.push(/^\d+$/.test(bracketed) && Number(bracketed) < 2 ** 32 ? Number(bracketed) : unquote(bracketed))
    } else if (token === '.') {
      if (index === 0 || index === text.length - 1) throw refuse('unexpected', index)
      if (text[index + 1] === '.' || text[index + 1] === '[') throw refuse('unexpected', index + 1)
    } else if (token === '[') {
      if (!text.includes(']', index)) throw refuse('unterminated', index)
      throw refuse('unexpected', text[index + 1] === ']' ? index + 1 : text.indexOf('[', index + 1))
    } else if (token === ']') {
      throw refuse('unexpected', index)
    } else {
      path.push(unquote(token))
    }
  }
  return path
}

/** The value at a path, or `undefined` if anything on the way is missing or of another shape. */
export function getField(json: JsonValue | undefined, path: FieldPath | string): JsonValue | undefined {
  let value = json
  for (const segment of segmentsOf(path)) value = childOf(value, segment)
  return value
}

/**
 * Sets the value at a path, in place, making the objects and lists on the way. A list grows with `null`s.
 * Throws, having changed nothing, if the path leads through a value of another shape.
 */
export function setField(json: JsonObject, path: FieldPath | string, value: JsonValue): void {
  const segments = segmentsOf(path)
  if (segments.length === 0) throw new TypeError('cannot set a field: the path is empty')
  write(json, 0)

  // Children are written before they are attached, so a refusal further down leaves no trace.
  function write(current: JsonValue | undefined, depth: number): JsonValue {
    const segment = segments[depth]
    if (segment === undefined) return value
    if (typeof segment === 'string') {
      const object = current ?? {}
      if (!isObject(object)) throw refuse(depth, 'is not an object')
      setOwn(object, segment, write(ownField(object, segment), depth + 1))
      return object
    }
    const list = current ?? []
    if (!Array.isArray(list)) throw refuse(depth, 'is not a list')
    if (!Number.isInteger(segment) || segment < 0 || segment > Math.max(list.length, MAX_NEW_INDEX)) {
      throw refuse(depth, `cannot grow to index ${segment}`)
    }
    const item = write(list[segment], depth + 1)
    while (list.length < segment) list.push(null)
    list[segment] = item
    return list
  }

  function refuse(depth: number, problem: string): TypeError {
    const place = formatFieldPath(segments.slice(0, depth)) || 'the root'
    return new TypeError(`cannot set ${formatFieldPath(segments)}: ${place} ${problem}`)
  }
}

function segmentsOf(path: FieldPath | string): FieldPath {
  return typeof path === 'string' ? parseFieldPath(path) : path
}

function childOf(value: JsonValue | undefined, segment: string | number): JsonValue | undefined {
  if (typeof segment === 'string') return ownField(value, segment)
  return Array.isArray(value) ? value[segment] : undefined
}

function unquote(field: string): string {
  const isQuote = (index: number) => field[index] === "'" || field[index] === '"'
  let start = 0
  let end = field.length
  while (isQuote(start)) start++
  while (end > start && isQuote(end - 1)) end--
  return field.slice(start, end)
}

/** Whether a path is `outer`, or leads below it. */
export function isWithin(path: FieldPath, outer: FieldPath): boolean {
  return outer.length <= path.length && outer.every((step, index) => step === path[index])
}
