import { scanBlock, scanPlain, scanQuoted } from './scalars.ts'
import { Source, YamlError } from './source.ts'

/** `map`, `list` and `dedent` stand for changes of indentation. Every key has a `?` before it, written or not. */
export type TokenKind =
  | ('end' | '---' | '...' | 'map' | 'list' | 'dedent')
  | ('[' | ']' | '{' | '}' | ',' | '-' | '?' | ':')
  | ('alias' | 'anchor' | 'tag' | 'plain' | 'quoted')

export interface Token {
  kind: TokenKind
  text: string
  offset: number
}

/** A token that becomes a key if a colon follows on its line. It must, if it stands where its map's keys do. */
interface Candidate {
  index: number
  offset: number
  line: number
  column: number
  required: boolean
}

const LONGEST_KEY = 1024
const ALONE = /.(?![^ \t\r\n\x85])/y
const ANCHOR = /[&*][\w-]+(?![^ \t\r\n\x85?:,\]}%@`])/y
const TAG = /!(?:<[\w;/?:@&=+$,.!~*'()[\]-]+>|[\w;/?:@&=+$,.!~*'()[\]-]*)(?![^ \t\r\n\x85])/y

/** Tokens are made only when asked for, since Go never sees a mistake that lies beyond the first document. */
export class Scanner {
  readonly #source: Source
  readonly #tokens: Token[] = []
  #read = 0
  readonly #indents: number[] = []
  /** One for the block, and one for each open bracket. */
  readonly #candidates: (Candidate | undefined)[] = [undefined]
  #keyMayStart = true

  constructor(
    text: string,
    private readonly lookahead: number,
  ) {
    this.#source = new Source(text)
  }

  peek(): Token {
    const isUndecided = () => this.#candidates.some((key, level) => key?.index === this.#read && this.#candidate(level))
    while (this.#tokens.length <= this.#read + this.lookahead || isUndecided()) this.#scan()
    return this.#tokens[this.#read] as Token
  }

  accept(kind: TokenKind): Token | undefined {
    return this.peek().kind === kind ? this.#tokens[this.#read++] : undefined
  }

  get #indent(): number {
    return this.#indents.at(-1) ?? -1
  }

  get #level(): number {
    return this.#candidates.length - 1
  }

  #scan(): void {
    const source = this.#source
    this.#skipSpace()
    const { next, offset, column } = source
    const endsDocument = !next || source.atDocumentMarker
    while (this.#level === 0 && this.#indent > (endsDocument ? -1 : column)) {
      this.#indents.pop()
      this.#tokens.push({ kind: 'dedent', text: '', offset })
    }
    if (next === '%' && column === 0) throw new YamlError('a directive', offset, 'a YAML directive')
    const [kind, text = ''] = endsDocument ? this.#scanMarker() : (this.#scanPunctuation() ?? this.#scanNode())
    this.#tokens.push({ kind, text, offset })
  }

  #skipSpace(): void {
    for (;;) {
      this.#source.take(this.#level > 0 || !this.#keyMayStart ? /[ \t]*/y : / */y)
      this.#source.take(/#[^\r\n\x85]*/y)
      if (!this.#source.takeBreak()) return
      if (this.#level === 0) this.#keyMayStart = true
    }
  }

  #scanMarker(): [TokenKind] {
    this.#dropCandidate(false)
    // Nothing can become a key any more.
    if (!this.#source.next) this.#source.line++
    return [(this.#source.take(/.../y) || 'end') as TokenKind]
  }

  #scanPunctuation(): [TokenKind] | undefined {
    const source = this.#source
    const { next } = source
    const inBlock = this.#level === 0
    const isAlone = source.sees(ALONE)
    if (next === '[' || next === '{') {
      this.#noteCandidate()
      this.#candidates.push(undefined)
      this.#keyMayStart = true
    } else if (next === ']' || next === '}') {
      this.#dropCandidate(false)
      if (!inBlock) this.#candidates.pop()
    } else if (next === ',') this.#dropCandidate(true)
    else if (next === ':' && (isAlone || !inBlock)) this.#scanColon()
    else if ((next === '-' && isAlone) || (next === '?' && (isAlone || !inBlock))) {
      if (inBlock && !this.#keyMayStart) source.fail(`a "${next}" is not allowed here`)
      this.#open(next === '-' ? 'list' : 'map', source)
      this.#dropCandidate(next === '-' || inBlock)
    } else return undefined
    source.offset++
    return [next as TokenKind]
  }

  #scanColon(): void {
    const key = this.#candidate(this.#level)
    if (key) this.#tokens.splice(key.index, 0, { kind: '?', text: '', offset: key.offset })
    else if (this.#level === 0 && !this.#keyMayStart)
      this.#source.fail('mapping values are not allowed in this context')
    this.#open('map', key ?? this.#source, key?.index)
    this.#candidates[this.#level] = undefined
    this.#keyMayStart = !key && this.#level === 0
  }

  #scanNode(): [TokenKind, string] {
    const source = this.#source
    const { next } = source
    if (this.#level === 0 && '|>'.includes(next)) {
      this.#dropCandidate(true)
      return ['quoted', scanBlock(source, this.#indent)]
    }
    if (next === '\t') source.fail('a tab cannot indent')
    if ('|>%@`'.includes(next)) source.fail('a value that starts with one of |>%@` needs quotes')
    this.#noteCandidate()
    this.#keyMayStart = false
    if ('"\''.includes(next)) return ['quoted', scanQuoted(source)]
    if ('&*!'.includes(next)) {
      const text =
        source.take(next === '!' ? TAG : ANCHOR) || source.fail('a value that starts with one of &*! needs quotes')
      return next === '!' ? ['tag', text] : [next === '&' ? 'anchor' : 'alias', text.slice(1)]
    }
    const { text, endsLine } = scanPlain(source, this.#indent, this.#level > 0)
    this.#keyMayStart = endsLine
    return ['plain', text]
  }

  /** Starts a block, if this is indented more than the last. */
  #open(
    kind: 'map' | 'list',
    { column, offset }: { column: number; offset: number },
    index = this.#tokens.length,
  ): void {
    if (this.#level > 0 || column <= this.#indent) return
    this.#indents.push(column)
    this.#tokens.splice(index, 0, { kind, text: '', offset })
  }

  #noteCandidate(): void {
    if (!this.#keyMayStart) return
    this.#dropCandidate(true)
    const { offset, line, column } = this.#source
    const required = this.#level === 0 && column === this.#indent
    this.#candidates[this.#level] = { index: this.#tokens.length, offset, line, column, required }
  }

  /** The candidate of a level, while it can still become a key. */
  #candidate(level: number): Candidate | undefined {
    const key = this.#candidates[level]
    const { line, offset } = this.#source
    if (key && (key.line < line || key.offset + LONGEST_KEY < offset)) this.#dropCandidate(this.#keyMayStart, level)
    return this.#candidates[level]
  }

  #dropCandidate(keyMayStart: boolean, level = this.#level): void {
    const key = this.#candidates[level]
    if (key?.required) this.#source.fail("could not find expected ':'", key.offset)
    this.#candidates[level] = undefined
    this.#keyMayStart = keyMayStart
  }
}
