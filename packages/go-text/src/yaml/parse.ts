// Go's YAML predates YAML 1.2, and what templates write is where the two differ. Go takes JSON that is pasted in with no
// indentation, refuses a line that holds only a tab, and ignores all that follows a first line that is indented too far.
// The `yaml` package does the opposite of each, so the syntax is read here.
import { nested } from '../limits.ts'
import type { Dialect } from './resolve.ts'
import { Scanner, type TokenKind } from './scanner.ts'
import { YamlError } from './source.ts'

export type ScalarNode = { kind: 'scalar'; text: string; plain: boolean; tag: string; offset: number }
export type MapNode = { kind: 'map'; pairs: [key: YamlNode, value: YamlNode][]; offset: number }
export type ListNode = { kind: 'list'; items: YamlNode[]; offset: number }
export type YamlNode = ScalarNode | MapNode | ListNode | { kind: 'alias'; target: YamlNode; offset: number }

/** It has its node once that has been read to its end. */
type Anchor = { node?: YamlNode }

/** The first document. */
export function parseYaml(text: string, dialect: Dialect): YamlNode {
  // Version 3 reads two tokens ahead, for comments.
  return new Parser(new Scanner(text, dialect === 3 ? 2 : 0)).document()
}

class Parser {
  readonly #anchors = new Map<string, Anchor>()

  constructor(private readonly tokens: Scanner) {}

  document(): YamlNode {
    const node = this.tokens.accept('---') ? this.#optional('---', '...', 'end') : this.#optional('end')
    this.tokens.peek()
    return node
  }

  /** A node, or an empty one if one of these is next. */
  #optional(...enders: TokenKind[]): YamlNode {
    const { kind } = this.tokens.peek()
    // Only a map's value may be a list that is not indented.
    return enders.includes(kind) ? this.#empty() : this.#node(enders.includes('dedent'))
  }

  #node(takesBareList = false): YamlNode {
    const { tokens } = this
    const alias = tokens.accept('alias')
    if (alias) {
      const anchor = this.#anchors.get(alias.text)
      if (!anchor?.node) throw new YamlError('an alias has no complete anchor before it', alias.offset)
      return { kind: 'alias', target: anchor.node, offset: alias.offset }
    }
    const early = tokens.accept('tag')
    const name = tokens.accept('anchor')
    const tag = early ?? tokens.accept('tag')
    if (tag && /^!!$|^![\w-]+!/.test(tag.text)) throw new YamlError('a tag is malformed', tag.offset)
    const anchor: Anchor = {}
    if (name) this.#anchors.set(name.text, anchor)
    const node =
      nested(() => this.#content(takesBareList)) ?? (tag || name ? this.#empty() : this.#expected('node content'))
    if (tag && node.kind === 'scalar') node.tag = tag.text.replace(/^!<tag:yaml\.org,2002:(.*)>$/, '!!$1')
    anchor.node = node
    return node
  }

  #content(takesBareList: boolean): YamlNode | undefined {
    const { tokens } = this
    const { kind, text, offset } = tokens.peek()
    if (kind === '-' && takesBareList) return { kind: 'list', items: this.#items('?', ':'), offset }
    if (tokens.accept('plain') ?? tokens.accept('quoted'))
      return { kind: 'scalar', text, plain: kind === 'plain', tag: '', offset }
    if (tokens.accept('[')) return { kind: 'list', items: this.#bracketed(']', () => this.#listEntry()), offset }
    if (tokens.accept('{')) return { kind: 'map', pairs: this.#bracketed('}', () => this.#mapEntry()), offset }
    if (tokens.accept('list')) {
      const items = this.#items()
      return tokens.accept('dedent') ? { kind: 'list', items, offset } : this.#expected("'-' indicator")
    }
    if (!tokens.accept('map')) return undefined
    const pairs: MapNode['pairs'] = []
    while (tokens.accept('?')) pairs.push(this.#pair('?', 'dedent'))
    return tokens.accept('dedent') ? { kind: 'map', pairs, offset } : this.#expected('key')
  }

  #items(...enders: TokenKind[]): YamlNode[] {
    const items: YamlNode[] = []
    while (this.tokens.accept('-')) items.push(this.#optional('-', 'dedent', ...enders))
    return items
  }

  #pair(...enders: TokenKind[]): [YamlNode, YamlNode] {
    const key = this.#optional(':', ...enders)
    const inBlock = enders.includes('dedent')
    return [
      key,
      this.tokens.accept(':') ? this.#optional(...enders, ...(inBlock ? [':' as const] : [])) : this.#empty(),
    ]
  }

  #bracketed<T>(closer: ']' | '}', entry: () => T): T[] {
    const entries: T[] = []
    while (!this.tokens.accept(closer)) {
      entries.push(entry())
      if (!this.tokens.accept(',') && this.tokens.peek().kind !== closer) this.#expected(`',' or '${closer}'`)
    }
    return entries
  }

  #listEntry(): YamlNode {
    const key = this.tokens.accept('?')
    return key ? { kind: 'map', pairs: [this.#pair(',', ']')], offset: key.offset } : this.#node()
  }

  #mapEntry(): [YamlNode, YamlNode] {
    return this.tokens.accept('?') ? this.#pair(',', '}') : [this.#node(), this.#empty()]
  }

  #empty(): ScalarNode {
    return { kind: 'scalar', text: '', plain: true, tag: '', offset: this.tokens.peek().offset }
  }

  #expected(what: string): never {
    throw new YamlError(`did not find expected ${what}`, this.tokens.peek().offset)
  }
}
