import { decodeRunes, fromBytes, TemplateError, toBytes } from '@crossweave/go-text'
import { YamlError, yamlToJson } from '@crossweave/go-text/yaml'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { isMap } from '../go/value.ts'
import { Refusal } from '../refusal.ts'
import type { Rendered } from './render.ts'

/** Kubernetes looks this far for the brace that makes a stream JSON. */
const JSON_LOOKAHEAD = 1024
const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}]/gs
const SEPARATOR = /(?<![^\n])---[^\n]*\n?/g

export interface Manifest {
  object: JsonObject
  /** The line of the template at which it starts. */
  place(): string
}

interface Document {
  json: JsonValue
  offset: number
}

/** Splits the output into objects as Kubernetes does: by lines that start with `---`, before any of it is parsed. */
export function readManifests(rendered: Rendered): Manifest[] {
  const { documents, end } = readJsonDocuments(rendered.bytes)
  // After two objects, Kubernetes no longer falls back on YAML.
  if (documents.length > 1 && rendered.bytes.slice(end).trim()) throw invalid(rendered, end, 'the JSON is malformed')
  return [...documents, ...readYamlDocuments(rendered, end)]
    .filter(({ json }) => json !== null)
    .map(({ json, offset }) => {
      if (!isMap(json)) throw invalid(rendered, offset, 'a document must be a map')
      const { apiVersion, kind } = json
      if (typeof kind !== 'string' || !kind) throw invalid(rendered, offset, 'a document has no kind')
      if (typeof apiVersion === 'string' && /\/.*\//s.test(apiVersion)) {
        throw invalid(rendered, offset, 'an apiVersion has more than one slash')
      }
      return { object: json as JsonObject, place: () => rendered.nameWriter(offset) }
    })
}

function readJsonDocuments(bytes: string): { documents: Document[]; end: number } {
  const documents: Document[] = []
  let [end, depth] = [0, 0]
  if (!bytes.slice(0, JSON_LOOKAHEAD).trimStart().startsWith('{')) return { documents, end }
  for (const { 0: token, index } of bytes.matchAll(JSON_TOKEN)) {
    if (token === '{') depth++
    if (token !== '}' || --depth > 0) continue
    try {
      documents.push({ json: JSON.parse(decodeRunes(bytes.slice(end, index + 1))), offset: bytes.indexOf('{', end) })
    } catch {
      break
    }
    end = index + 1
  }
  return { documents, end: end && end + (/^[ \t\r]*\n?/.exec(bytes.slice(end))?.[0].length ?? 0) }
}

function* readYamlDocuments(rendered: Rendered, from: number): Generator<Document> {
  const bytes = rendered.bytes.slice(from)
  let start = 0
  for (const { 0: line, index } of bytes.matchAll(SEPARATOR)) {
    if (!/^---\s*(?:#|$)/.test(fromBytes(line))) throw invalid(rendered, from + index, 'only a comment may follow ---')
    // A separator with nothing before it stays in the document.
    if (index === start) continue
    yield readYaml(rendered, bytes.slice(start, index), from + start)
    start = index + line.length
  }
  if (start < bytes.length) yield readYaml(rendered, bytes.slice(start).replace(/(?<!\n)$/, '\n'), from + start)
}

function readYaml(rendered: Rendered, bytes: string, start: number): Document {
  const text = fromBytes(bytes)
  const offsetOf = (position: number) => start + toBytes(text.slice(0, position)).length
  if (toBytes(text) !== bytes) throw invalid(rendered, offsetOf(text.indexOf('\ufffd')), 'the text is not UTF-8')
  try {
    return { json: yamlToJson(text) as JsonValue, offset: offsetOf(Math.max(0, text.search(/^[ \t]*(?!---)[^\s#]/m))) }
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error
    const offset = offsetOf(error instanceof YamlError ? error.offset : 0)
    if (error.refused) throw new Refusal(`${error.refused}, written by ${rendered.nameWriter(offset)}`)
    throw invalid(rendered, offset, error.problem)
  }
}

/** Unlike the real function's, this quotes none of the output, which may hold secrets. */
function invalid(rendered: Rendered, offset: number, problem: string): Error {
  return new Error(`cannot decode the manifest written by ${rendered.nameWriter(offset)}: ${problem}`)
}
