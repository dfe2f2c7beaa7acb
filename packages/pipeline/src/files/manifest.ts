import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { Comment } from './comments.ts'
import { InputError, type Place } from './input-error.ts'
import { MAX_DEPTH, MAX_YAML_BYTES } from './limits.ts'
import { indentLooseQuotes } from './loose-quotes.ts'
import { YamlSource } from './yaml-source.ts'

type Path = readonly (string | number)[]

/** An object from a user's file, which remembers where each of its fields was written. */
export interface Manifest {
  readonly value: JsonObject
  readonly file: string
  /** The file's text, if the object is all that it holds. */
  readonly text?: string
  /** The place of a field's value or key, or else of its nearest ancestor that exists. */
  placeOf(path?: Path, part?: 'key' | 'value'): Place
  /** The place of a line and column (from 1) of a string field. */
  placeInString(path: Path, line: number, column: number): Place
  /** The YAML comments above and beside a field or an item. With `isDeep`, also those inside it. */
  commentsAt?(path: Path, isDeep: boolean): Comment[]
}

/** The objects in YAML or JSON text. Empty documents are skipped, and a `List` or an array gives its items. */
export function parseManifests(source: string, file: string): Manifest[] {
  const { values, yaml } = parse(source, file)

  function manifestsOf(value: JsonValue, document: number, base: Path): Manifest[] {
    if (value === null) return []
    if (Array.isArray(value)) return value.flatMap((item, index) => manifestsOf(item, document, [...base, index]))
    const placeOf: Manifest['placeOf'] = (path = [], part = 'value') =>
      yaml()?.placeOf(document, [...base, ...path], part) ?? { file }
    if (typeof value !== 'object') {
      throw new InputError(`expected an object of "key: value" lines, but found a ${typeof value}`, placeOf())
    }
    if (isList(value)) return manifestsOf(value.items ?? null, document, [...base, 'items'])
    const placeInString: Manifest['placeInString'] = (path, line, column) =>
      yaml()?.placeInString(document, [...base, ...path], line, column) ?? { file }
    const commentsAt: Manifest['commentsAt'] = (path, isDeep) =>
      yaml()?.commentsAt(document, [...base, ...path], isDeep) ?? []
    const isAlone = base.length === 0 && values.filter((each) => each !== null).length === 1
    return [{ value, file, placeOf, placeInString, commentsAt, ...(isAlone && { text: source }) }]
  }
  return values.flatMap((value, index) => manifestsOf(value, index, []))
}

/** The one value, of any shape, in YAML or JSON text. */
export function parseValue(source: string, file: string): JsonValue {
  const documents = parse(source, file).values
  if (documents.length === 0) throw new InputError('expected a value, but found nothing', { file })
  const values = documents.filter((value) => value !== null)
  if (values.length > 1) throw new InputError(`expected one value, but found ${values.length} documents`, { file })
  return values[0] ?? null
}

/** A manifest for an object that came from code or from a cluster. `name` stands in for the file in messages. */
export function manifestOf(value: JsonObject, name: string): Manifest {
  return { value, file: name, placeOf: () => ({ file: name }), placeInString: () => ({ file: name }) }
}

function parse(source: string, file: string): { values: JsonValue[]; yaml(): YamlSource | undefined } {
  // Files that were joined with `cat` have a byte order mark in the middle too.
  const text = source.replace(/^\uFEFF/gm, '').replace(/\r\n?/g, '\n')
  let parsed: YamlSource | undefined
  const yaml = () => {
    if (text.length <= MAX_YAML_BYTES) parsed ??= parseYaml(text, file)
    return parsed
  }
  // JSON is YAML, but JSON.parse is far faster. The YAML parser then runs only if a place is wanted.
  const json = parseJson(text, file)
  const values = json === undefined ? yaml()?.values() : [json]
  if (values) return { values, yaml }
  throw new InputError(`the file is not valid JSON, and YAML is limited to ${MAX_YAML_BYTES / 2 ** 20} MiB`, { file })
}

function parseYaml(text: string, file: string): YamlSource {
  try {
    return new YamlSource(text, file)
  } catch (error) {
    const repaired = error instanceof InputError ? indentLooseQuotes(text) : text
    if (repaired === text) throw error
    return new YamlSource(repaired, file)
  }
}

function isList({ kind, items }: JsonObject): boolean {
  return kind === 'List' || (typeof kind === 'string' && kind.endsWith('List') && Array.isArray(items))
}

function parseJson(text: string, file: string): JsonValue | undefined {
  let value: JsonValue
  try {
    value = JSON.parse(text)
  } catch {
    return undefined
  }
  checkJson(value, 0, file)
  return value
}

function checkJson(value: JsonValue, depth: number, file: string): void {
  if (depth > MAX_DEPTH) throw new InputError(`values nest more than ${MAX_DEPTH} deep`, { file })
  if (typeof value === 'number' && !Number.isFinite(value)) throw new InputError('a number is too large', { file })
  if (typeof value === 'object' && value) for (const inner of Object.values(value)) checkJson(inner, depth + 1, file)
}
