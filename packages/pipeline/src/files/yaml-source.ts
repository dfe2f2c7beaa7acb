import type { JsonObject, JsonValue } from '@crossweave/proto'
import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseAllDocuments,
  type Scalar,
} from 'yaml'
import { type Comment, Comments } from './comments.ts'
import { InputError, type Place } from './input-error.ts'
import { MAX_ALIASED_VALUES, MAX_DEPTH } from './limits.ts'
import { offsetInScalar } from './offset-in-scalar.ts'
import { resolvePlain } from './scalar.ts'
import { explainSlip, explainSyntaxError } from './syntax-error.ts'

type Path = readonly (string | number)[]
type Entry = { key: Node; value: Node | null }

const TAG = 'tag:yaml.org,2002:'

/** A parsed YAML stream, which gives each document as JSON and knows where every value was written. */
export class YamlSource {
  readonly #file: string
  readonly #text: string
  readonly #lines = new LineCounter()
  readonly #documents: Document.Parsed[]
  readonly #targets = new Map<Node, Node>()
  #aliased = 0
  #comments: Comments | undefined

  constructor(text: string, file: string) {
    this.#file = file
    this.#text = text
    // The failsafe schema leaves every scalar as text, for resolvePlain. Duplicate keys are found in linear time below.
    const options = { schema: 'failsafe', lineCounter: this.#lines, prettyErrors: false, uniqueKeys: false } as const
    this.#documents = [...parseAllDocuments(text, { ...options, resolveKnownTags: false })]
    for (const document of this.#documents) {
      const [error] = document.errors
      if (error) {
        const place = this.#placeAt(error.pos[0])
        throw new InputError(explainSyntaxError(error, this.#lineText(place.line)), place)
      }
      this.#linkAliases(document.contents, new Map(), 0)
    }
  }

  values(): JsonValue[] {
    return this.#documents.map((document) => this.#toJson(document.contents, 0, false))
  }

  /** The place of a value or its key, or else of its nearest ancestor that exists. */
  placeOf(document: number, path: Path, part: 'key' | 'value'): Place {
    const { key, value } = this.#find(document, path)
    const isBlock = (isMap(value) || isSeq(value)) && !value.flow
    return this.#placeOfNode(part === 'key' || isBlock ? (key ?? value) : (value ?? key))
  }

  /** The place of a line and column of a string. */
  placeInString(document: number, path: Path, line: number, column: number): Place {
    const { value } = this.#find(document, path)
    const start = this.#placeOfNode(value)
    if (!isScalar(value) || !value.range) return start
    if (value.type !== 'BLOCK_LITERAL') {
      const [from, to] = value.range
      return this.#placeAt(from + offsetInScalar(this.#text.slice(from, to), value, line, column))
    }
    const own = String(value.value).split('\n')[line - 1] ?? ''
    const indent = Math.max(0, this.#lineText(start.line + line).length - own.length)
    return { file: this.#file, line: start.line + line, column: column + indent }
  }

  commentsAt(document: number, path: Path, isDeep: boolean): Comment[] {
    const { key, value, isMissing } = this.#find(document, path)
    const range = (key ?? value)?.range
    if (!range || isMissing) return []
    this.#comments ??= new Comments(this.#text, this.#documents, this.#lines)
    return this.#comments.around(range[0], isDeep ? (value?.range?.[1] ?? range[1]) : range[0])
  }

  #find(document: number, path: Path): { key?: Node; value: Node | null; isMissing?: true } {
    let found: { key?: Node; value: Node | null } = { value: this.#documents[document]?.contents ?? null }
    for (const segment of path) {
      const node = found.value && (this.#targets.get(found.value) ?? found.value)
      const item = isSeq(node) ? (node.items[Number(segment)] as Node | undefined) : undefined
      const next = item ? { value: item } : isMap(node) ? this.#entries(node, 0).get(String(segment)) : undefined
      if (!next) return { value: found.key ?? found.value, isMissing: true }
      found = next
    }
    return found
  }

  #linkAliases(node: unknown, anchors: Map<string, Node>, depth: number): void {
    if (isAlias(node)) {
      const target = anchors.get(node.source)
      if (!target) this.#fail(`no anchor &${node.source} comes before this alias; quote the value if it is text`, node)
      this.#targets.set(node, target)
    } else if (isMap(node) || isSeq(node) || isScalar(node)) {
      this.#checkDepth(node, depth)
      if (node.anchor) anchors.set(node.anchor, node)
      const children = isMap(node)
        ? node.items.flatMap(({ key, value }) => [key, value])
        : isSeq(node)
          ? node.items
          : []
      for (const child of children) this.#linkAliases(child, anchors, depth + 1)
    }
  }

  #toJson(node: Node | null, depth: number, aliased: boolean): JsonValue {
    if (!node) return null
    this.#checkDepth(node, depth)
    if (aliased) this.#countAliased(node, isScalar(node) ? 1 + (String(node.value).length >> 6) : 1)
    if (isAlias(node)) return this.#toJson(this.#targets.get(node) ?? null, depth, true)
    if (isScalar(node)) return this.#scalar(node)
    if (isSeq(node)) return node.items.map((item) => this.#toJson(item as Node, depth + 1, aliased))
    const own = new Set(node.items.map((pair) => pair.key))
    const entries = [...this.#entries(node, depth)]
    // fromEntries defines properties, so that a key such as __proto__ stays data.
    return Object.fromEntries(
      entries.map(([name, { key, value }]) => [name, this.#toJson(value, depth + 1, aliased || !own.has(key))]),
    ) as JsonObject
  }

  /** A map's entries with its merge keys applied: its own keys win, then those merged first. */
  #entries(map: Node, depth: number): Map<string, Entry> {
    if (!isMap(map)) this.#fail('<< merges a map or a list of maps, and this is neither', map)
    this.#checkDepth(map, depth)
    const entries = new Map<string, Entry>()
    const merged: Node[] = []
    for (const pair of map.items as Entry[]) {
      const key = this.#targets.get(pair.key) ?? pair.key
      if (!isScalar(key)) this.#fail('a key must be plain text; is this a {{ template }} that was not filled in?', map)
      if (key.type === 'PLAIN' && key.value === '<<') {
        const sources = pair.value && (this.#targets.get(pair.value) ?? pair.value)
        merged.push(...(isSeq(sources) ? (sources.items as Node[]) : [sources ?? key]))
        continue
      }
      const name = String(this.#scalar(key))
      const first = entries.get(name)
      if (first) this.#fail(`the key "${name}" is already set on line ${this.#placeOfNode(first.key).line}`, pair.key)
      entries.set(name, pair)
    }
    for (const source of merged) {
      const inherited = this.#entries(this.#targets.get(source) ?? source, depth + 1)
      this.#countAliased(source, 1 + inherited.size)
      for (const [name, entry] of inherited) if (!entries.has(name)) entries.set(name, entry)
    }
    return entries
  }

  #scalar(node: Scalar): JsonValue {
    const text = String(node.value ?? '')
    const slip = node.type === 'PLAIN' && explainSlip(text)
    if (slip) this.#fail(slip, node)
    if (node.tag === `${TAG}binary`) return Buffer.from(text, 'base64').toString()
    const typed = node.tag ? /:(int|float|bool|null)$/.test(node.tag) : node.type === 'PLAIN'
    if (node.tag && node.tag !== '!' && !node.tag.startsWith(TAG)) {
      this.#fail(`Kubernetes does not know the tag ${node.tag}; quote the value if it is text`, node)
    }
    const value = typed ? resolvePlain(text) : text
    if (Number.isNaN(value)) this.#fail(`${text} is not a number that JSON can hold; quote it if it is text`, node)
    return value
  }

  #checkDepth(node: Node, depth: number): void {
    if (depth > MAX_DEPTH) this.#fail(`values nest more than ${MAX_DEPTH} deep, or an alias contains itself`, node)
  }

  #countAliased(node: Node, count: number): void {
    this.#aliased += count
    if (this.#aliased > MAX_ALIASED_VALUES) this.#fail(`aliases expand to more than ${MAX_ALIASED_VALUES} values`, node)
  }

  #fail(reason: string, node: Node): never {
    throw new InputError(reason, this.#placeOfNode(node))
  }

  #placeOfNode(node: Node | null | undefined): Required<Place> {
    return this.#placeAt(node?.range?.[0] ?? 0)
  }

  #placeAt(offset: number): Required<Place> {
    const { line, col } = this.#lines.linePos(offset)
    return { file: this.#file, line, column: col }
  }

  #lineText(line: number): string {
    const { lineStarts } = this.#lines
    return this.#text.slice(lineStarts[line - 1] ?? this.#text.length, lineStarts[line]).replace(/\n$/, '')
  }
}
