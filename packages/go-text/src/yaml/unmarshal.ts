import { decodeRunes, fromBytes, isUtf8, toBytes } from '../bytes.ts'
import { decodeBase64 } from '../encoding/base64.ts'
import { fitsInt64 } from '../encoding/numbers.ts'
import { fail } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import type { Json } from '../from-json.ts'
import { DEFAULT_LIMITS, nested, spend, spendOnText, withLimits } from '../limits.ts'
import { Time } from '../time/time.ts'
import { GoMap, Scalar, Slice, type Value } from '../values.ts'
import { type MapNode, parseYaml, type ScalarNode, type YamlNode } from './parse.ts'
import { type Dialect, type Resolved, resolve } from './resolve.ts'
import { YamlError } from './source.ts'

const TAG_TYPES = new Map(
  Object.entries({ bool: 'boolean', int: 'bigint', float: 'number', null: 'object', timestamp: 'object' }),
)
/** What reading one node costs, also each time that an alias repeats it. */
const NODE_STEPS = 8

/** `yaml.Unmarshal` of go-yaml 3 into `any`, which reads only the first document. */
export function unmarshalYaml(bytes: string): Value {
  if (!isUtf8(bytes)) fail('yaml: the text is not UTF-8')
  spend(bytes.length / 2)
  return read(fromBytes(bytes), 3)
}

/** One document as Kubernetes reads it: by go-yaml 2, and then as JSON, in which every key is text. */
export function yamlToJson(text: string): Json {
  return toJson(read(text, 2))
}

function read(text: string, dialect: Dialect): Value {
  return withLimits(DEFAULT_LIMITS, () => new Reader(dialect).value(parseYaml(text, dialect)))
}

class Reader {
  constructor(private readonly dialect: Dialect) {}

  value(node: YamlNode): Value {
    spend(NODE_STEPS)
    if (node.kind === 'alias') return this.value(node.target)
    if (node.kind === 'scalar') return this.#scalar(node)
    return nested(() => (node.kind === 'map' ? this.#map(node) : new Slice(node.items.map((item) => this.value(item)))))
  }

  #map(node: MapNode): GoMap {
    const map = new GoMap()
    const seen = new Set<string>()
    for (const [key, value] of node.pairs) {
      const merges = key.kind === 'scalar' && key.text === '<<' && (key.tag ? key.tag === '!!merge' : key.plain)
      const name = merges ? '<<' : this.#key(key)
      if (this.dialect === 3 && seen.has(name)) throw mistake('a key is already defined', key)
      seen.add(name)
      if (merges) this.#merge(map, value, key)
      else map.set(name, this.value(value))
    }
    return map
  }

  /** In version 2 a merge also replaces the keys written before it. */
  #merge(map: GoMap, node: YamlNode, key: YamlNode): void {
    const sources = node.kind === 'list' ? node.items : [node]
    for (const source of this.dialect === 2 ? sources.toReversed() : sources) {
      const entries = this.value(source)
      if (!(entries instanceof GoMap)) throw mistake('a merge needs a map or a list of maps', key)
      for (const [name, value] of entries) if (this.dialect === 2 || !map.has(name)) map.set(name, value)
    }
  }

  #key(node: YamlNode): string {
    const key = this.value(node)
    if (typeof key === 'string') return key
    if (key instanceof GoMap || key instanceof Slice) throw mistake('a key is a map or a list', node)
    if (this.dialect === 3) throw mistake('a key is not a string', node, 'fromYaml of a key that is not a string')
    if (key === undefined || key instanceof Scalar) throw mistake('a key is null, or too large a number', node)
    return typeof key === 'number' ? float32Key(key) : String(key)
  }

  #scalar(node: ScalarNode): Value {
    const { text } = node
    spendOnText(text.length)
    const tag = node.tag.startsWith('!!') ? node.tag.slice(2) : ''
    if (tag === 'binary') {
      const { bytes, errorAt } = decodeBase64(text)
      if (errorAt !== undefined) throw mistake('a !!binary value is not base64', node)
      return bytes
    }
    const wanted = TAG_TYPES.get(tag)
    const plain = node.plain && (!node.tag || (node.tag === '!' && this.dialect === 3))
    if (!wanted) return toValue(plain ? resolve(text, this.dialect) : text)
    const found = resolve(text, tag === 'timestamp' ? 3 : this.dialect)
    const resolved = tag === 'float' && typeof found === 'bigint' && fitsInt64(found) ? Number(found) : found
    if (typeof resolved !== wanted || resolved instanceof Time !== (tag === 'timestamp')) {
      throw mistake(`a value is not the !!${tag} that its tag says`, node)
    }
    return toValue(resolved)
  }
}

function toValue(resolved: Resolved): Value {
  if (typeof resolved === 'bigint' && !fitsInt64(resolved)) return new Scalar('uint64', resolved)
  return typeof resolved === 'string' ? toBytes(resolved) : (resolved ?? undefined)
}

function toJson(value: Value): Json {
  if (typeof value === 'string') return decodeRunes(value)
  if (value instanceof Slice) return value.items.map(toJson)
  if (value instanceof GoMap)
    return Object.fromEntries(Array.from(value, ([key, item]) => [decodeRunes(key), toJson(item)]))
  if (value instanceof Time) return toJson(value.marshal('json'))
  if (value instanceof Scalar || typeof value === 'bigint') return Number(value instanceof Scalar ? value.value : value)
  if (typeof value === 'number' && !Number.isFinite(value)) throw new YamlError('JSON has no .inf or .nan', 0)
  // Minus zero comes back from JSON as an integer.
  return value === 0 ? 0 : ((value as Json | undefined) ?? null)
}

/** Kubernetes writes such a key with the fewest digits that tell 32-bit floats apart. */
function float32Key(key: number): string {
  const single = Math.fround(key)
  if (!Number.isFinite(single)) return Number.isNaN(single) ? '.nan' : `${single < 0 ? '-' : ''}.inf`
  const candidates = Array.from({ length: 9 }, (_, digits) => Number(single.toPrecision(digits + 1)))
  return formatValue(single && candidates.find((candidate) => Math.fround(candidate) === single))
}

function mistake(problem: string, node: YamlNode, refused?: string): YamlError {
  return new YamlError(problem, node.offset, refused)
}
