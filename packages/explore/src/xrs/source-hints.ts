import { type Hint, type Hints, hintName, isPort } from './hints.ts'
import { isSign, nesting, type Token, tokensOf, wordOf } from './tokens.ts'

/** What a literal means, by the operator or function beside it. The first that fits decides. */
const TESTS: [RegExp, Hint['is']][] = [
  [/^(starts[wW]ith|[hH]asPrefix|trimPrefix)$/, 'prefix'],
  [/^(ends[wW]ith|[hH]asSuffix|trimSuffix)$/, 'suffix'],
  [/^(test|match|matches|(must)?[rR]egex(Match|Find))$/, 'pattern'],
  [/^(hasKey|hasOwn|dig)$/, 'key'],
  [/^(includes|[cC]ontains|indexOf|split|splitList|replace|replaceAll)$/, 'part'],
  [/^([<>]=?|[lg][te]|min|max|%|mod|slice|substring|substr|trunc)$/, 'bound'],
  [/^([=!]==?|eq|ne|has|in|case|semverCompare)$/, 'equal'],
  [/^(\?\?|default)$/, 'expected'],
]
const ENDS_CLAUSE = /^(\n|&&|\|\||\?|;|=>|:=|=|and|or|if|else|then|return)$/
const BRANCHES = /^(if|with|switch|ternary|\?|&&|\|\||\?\?|default|range)$/
/** What an XR's metadata is read from. Any other metadata is a composed resource's. */
const XR = /^(|this|self|resource|composite|\$.*|.*xr)$/i
const NOT_OF_THE_XR = /status|[cC]ondition|typeof|kindIs|\.(type|kind|apiVersion)$/

/** Finds the literals that source text tests an XR's fields for. `fields` has the names of those fields. */
export function addSourceHints(source: string, fields: ReadonlySet<string>, hints: Hints): void {
  new Scanner(tokensOf(source), fields, hints).scan()
}

class Scanner {
  readonly #tokens: Token[]
  readonly #fields: ReadonlySet<string>
  readonly #hints: Hints
  /** The field that a variable holds. */
  readonly #aliases = new Map<string, string>()
  /** The literals, or the keys of the table, that a variable holds. */
  readonly #constants = new Map<string, Token[]>()
  #switched: string | undefined

  constructor(tokens: Token[], fields: ReadonlySet<string>, hints: Hints) {
    this.#tokens = tokens
    this.#fields = fields
    this.#hints = hints
  }

  scan(): void {
    const tokens = this.#tokens
    // A helper may stand above the constants that it uses.
    for (const index of tokens.keys()) this.#declare(index)
    let start = 0
    for (const [index, token] of tokens.entries()) {
      this.#declare(index)
      this.#mention(index)
      this.#lookUp(index)
      if (!ENDS_CLAUSE.test(wordOf(token)) && index < tokens.length - 1) continue
      this.#readClause(tokens.slice(start, index + 1), [tokens[start - 1], token])
      start = index + 1
    }
  }

  #fieldOf(token: Token | undefined): string | undefined {
    if (token?.is !== 'names') return isSign(token, '.') ? this.#aliases.get('.') : undefined
    const { names } = token
    if (names.includes('status') || !XR.test(names[names.indexOf('metadata') - 1] ?? '')) return undefined
    const written = names.map((_, index) => hintName(names.slice(0, index + 1)))
    const [root = ''] = names
    const member = written.slice(1).findLast((name) => this.#fields.has(name))
    return member ?? this.#aliases.get(root) ?? (this.#fields.has(root) ? root : undefined)
  }

  /** The tokens from here to the end of the line, or of the brackets that open on it. */
  #expression(start: number): Token[] {
    const found: Token[] = []
    let depth = 0
    for (const token of this.#tokens.slice(start, start + 400)) {
      depth += nesting(token)
      if (depth < 0 || (depth === 0 && isSign(token, '\n', ';'))) break
      found.push(token)
    }
    return found
  }

  #declare(index: number): void {
    const [before, token, next] = [-1, 0, 1].map((offset) => this.#tokens[index + offset])
    const word = wordOf(token)
    const firstField = (from: number) => this.#expression(from).flatMap((each) => this.#fieldOf(each) ?? [])[0]
    if (word === 'switch') this.#switched = firstField(index + 1)
    if (word === 'with' || word === 'range') this.#alias('.', firstField(index + 1))
    // `zones.map((zone) => …)`
    if (/^(map|flatMap|filter|forEach|some|every|find|all|exists)$/.test(word) && isSign(next, '(')) {
      const parameter = this.#tokens.slice(index + 2, index + 4).find(({ is }) => is === 'names')
      if (parameter) this.#alias(parameter.text, this.#fieldOf(token))
    }
    // `{ size: wanted } = spec`
    if (isSign(token, ':') && next?.is === 'names' && isSign(this.#tokens[index + 2], ',', '}', '='))
      if (before && this.#fields.has(before.text) && next.names.length === 1) this.#alias(next.text, before.text)
    if (!/^(=|:=|of|in)$/.test(word)) return
    const name = this.#declaredAt(index)
    if (name === undefined) return
    const value = this.#expression(index + 1)
    const field = firstField(index + 1)
    const isFlag = value.some((each) => /^([=!]==?|eq|ne|[<>]=?|[lg][te])$/.test(wordOf(each)))
    if (field === undefined || isSign(value[0], '{') || wordOf(value[0]) === 'dict')
      this.#constants.set(name, literalsOf(value))
    else if (!isFlag) this.#alias(name, field)
  }

  /** The variable before an `=`, past a type such as `: Record<string, number>`. */
  #declaredAt(index: number): string | undefined {
    const line = this.#tokens.slice(Math.max(0, index - 24), index)
    const keyword = line.findLastIndex((token) => /^(const|let|\n|=)$/.test(wordOf(token)))
    const isTyped = /^(const|let)$/.test(wordOf(line[keyword])) && isSign(line[keyword + 2], ':')
    const name = isTyped ? line[keyword + 1] : line.findLast((token) => !isSign(token, ']'))
    return name?.is === 'names' && name.names.length === 1 ? name.text : undefined
  }

  #alias(name: string, field: string | undefined): void {
    if (field !== undefined && !this.#fields.has(name)) this.#aliases.set(name, field)
  }

  /** Notes the names, and the keys that are read from a field, which matter if it is a map. */
  #mention(index: number): void {
    const [before, token, ...after] = [-1, 0, 1, 2, 3].map((offset) => this.#tokens[index + offset])
    if (token?.is === 'text') this.#hints.mentioned.add(token.text)
    if (token?.is === 'number' && isPort(this.#tokens[index - 2]?.text ?? ''))
      this.#hints.ports.push({ is: 'equal', value: Number(token.text) })
    if (token?.is !== 'names') return
    for (const name of token.names) this.#hints.mentioned.add(name)
    const field = this.#fieldOf(token)
    if (field === undefined) return
    this.#hints.mentioned.add(field)
    const at = token.names.lastIndexOf(field.replace('metadata.', ''))
    const [member] = token.names.slice(Math.max(at, 0) + 1, isSign(after[0], '(') ? -1 : undefined)
    const [first, second] = after.filter((each) => !isSign(each, '?.'))
    const key = isSign(first, '[') ? second : /^(index|get)$/.test(wordOf(before)) ? first : undefined
    const value = member ?? (key?.is === 'text' ? key.text : undefined)
    if (value && value !== 'length') this.#hints.add(field, { is: 'key', value })
  }

  /** `sizes[spec.size]`, `{ small: 1 }[spec.size]` and `index $sizes .size`. */
  #lookUp(index: number): void {
    const [before, token, next, last] = [-1, 0, 1, 2].map((offset) => this.#tokens[index + offset])
    const isCall = /^(index|get|hasKey)$/.test(wordOf(token))
    if (!isCall && !isSign(token, '[')) return
    if (isCall && isSign(next, '(') && wordOf(last) === 'dict') {
      const table = this.#expression(index + 2)
      this.#expect(this.#fieldOf(this.#tokens[index + table.length + 3]), literalsOf(table))
      return
    }
    const isMethod = token?.is === 'names' && token.names.length > 1
    const field = this.#fieldOf(isCall ? last : next)
    if (field === undefined) return
    const table = isMethod ? token.names[0] : (isCall ? next : before)?.text
    const keys = isSign(before, '}', ')') ? this.#tableBefore(index) : this.#constants.get(table ?? '')
    this.#expect(field, keys ?? [])
  }

  #expect(field: string | undefined, keys: readonly Token[]): void {
    if (field !== undefined)
      for (const key of keys) this.#hints.add(field, { is: 'expected', value: literalValue(key) })
  }

  #tableBefore(index: number): Token[] {
    let depth = 0
    const before = this.#tokens.slice(Math.max(0, index - 400), index)
    const start = before.findLastIndex((token) => {
      depth += nesting(token)
      return depth === 0
    })
    return literalsOf(before.slice(start + Number(isSign(before[start], '('))))
  }

  #readClause(clause: Token[], around: (Token | undefined)[]): void {
    const words = clause.map(wordOf)
    const fields = clause.flatMap((token, at) => {
      const field = this.#fieldOf(token)
      return field === undefined ? [] : [{ field, at }]
    })
    if (around.some((token) => BRANCHES.test(wordOf(token))))
      for (const { field } of fields) this.#hints.tested.add(field)
    const [, test] = TESTS.find(([pattern]) => words.some((word) => pattern.test(word))) ?? []
    if (!test) return
    const isLength = words.some((word) => /^(length|len|slice|substring|substr|trunc)$/.test(word))
    const isForeign = clause.some(({ is, text }) => is === 'names' && NOT_OF_THE_XR.test(text))
    for (const [at, token] of clause.entries()) {
      const [nearest] = fields.toSorted((a, b) => Math.abs(a.at - at) - Math.abs(b.at - at))
      const field = words.includes('case') ? this.#switched : nearest?.field
      if (field === undefined && (isForeign || (test !== 'equal' && test !== 'bound'))) continue
      const held = token.is === 'names' ? (this.#constants.get(token.names[0] ?? '') ?? []) : [token]
      // In `['a', 'b'].includes(size)` the literals are whole values.
      const isList = test === 'part' && /^\.?includes$|\.includes$/.test(clause[(nearest?.at ?? 0) - 2]?.text ?? '')
      for (const literal of held) {
        const hint = hintOf(literal, isList ? 'equal' : test, isLength)
        if (hint?.is === 'pattern' && words.some((word) => /^(replace|split)/.test(word))) continue
        if (hint && (field !== undefined || hint.is !== 'length')) this.#hints.add(field, hint)
      }
    }
  }
}

function hintOf(token: Token, test: Hint['is'], isLength: boolean): Hint | undefined {
  if (token.is === 'pattern') return { is: 'pattern', value: token.text }
  if (token.is === 'number') {
    return { is: test === 'expected' ? test : isLength ? 'length' : 'bound', value: Number(token.text) }
  }
  if (token.is !== 'text') return undefined
  return { is: test === 'bound' || test === 'length' ? 'equal' : test, value: token.text }
}

function literalValue({ is, text }: Token): string | number {
  return is === 'number' ? Number(text) : text
}

/** The keys of an expression that is a table, or else its literals. */
function literalsOf(value: Token[]): Token[] {
  const isTable = isSign(value[0], '{')
  const isDict = wordOf(value[0]) === 'dict'
  if (!isTable && !isDict) {
    const isList = /^(\[|list|new)$/.test(wordOf(value[0])) || value.length === 1
    return isList ? value.filter(({ is }) => is !== 'names' && is !== 'sign') : []
  }
  let depth = 0
  const outer = value.filter((token) => {
    depth += nesting(token)
    return depth === Number(isTable)
  })
  const keys = outer.filter((_, at) => (isTable ? isSign(outer[at + 1], ':', '=') : at % 2 === 1))
  return keys.flatMap(({ is, text }) => (is === 'sign' ? [] : { is: is === 'number' ? is : 'text', text }))
}
