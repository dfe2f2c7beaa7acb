import { TemplateError } from '../error.ts'

/** Text that Go does not read as YAML either. The message quotes none of it, as it may be secret. */
export class YamlError extends TemplateError {
  constructor(
    problem: string,
    readonly offset: number,
    refused?: string,
  ) {
    super(problem, { refused })
  }
}

const FORBIDDEN = /[^\t\n\r -~\x85\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u
const BREAK = /\r\n|[\r\n\x85]/y
const DOCUMENT_MARKER = /(?:---|\.\.\.)(?![^ \t\r\n\x85])/y

/** A place in YAML text. Every pattern given to it is sticky, and only `takeBreak` crosses a line. */
export class Source {
  offset: number
  line = 0
  #lineStart: number

  constructor(readonly text: string) {
    this.offset = this.#lineStart = text.startsWith('\ufeff') ? 1 : 0
    const forbidden = text.slice(this.offset).search(FORBIDDEN)
    if (forbidden >= 0) this.fail('control characters are not allowed', this.offset + forbidden)
    const separator = text.search(/[\u2028\u2029]/)
    if (separator >= 0) throw new YamlError('a Unicode line separator', separator, 'a Unicode line separator in YAML')
  }

  get column(): number {
    return this.offset - this.#lineStart
  }

  /** '' at the end. */
  get next(): string {
    return this.text.charAt(this.offset)
  }

  get atDocumentMarker(): boolean {
    return this.column === 0 && this.sees(DOCUMENT_MARKER)
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset
    return pattern.test(this.text)
  }

  take(pattern: RegExp): string {
    const text = this.sees(pattern) ? this.text.slice(this.offset, pattern.lastIndex) : ''
    this.offset += text.length
    return text
  }

  takeBreak(): boolean {
    if (!this.take(BREAK)) return false
    this.line++
    this.#lineStart = this.offset
    return true
  }

  fail(problem: string, offset = this.offset): never {
    throw new YamlError(problem, offset)
  }
}
