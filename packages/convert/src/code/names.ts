const RESERVED = `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private protected
  public return static super switch this throw true try typeof undefined var void while with yield async of
  Array Boolean Buffer Date Error Infinity JSON Map Math NaN Number Object RegExp Set String URL crypto console process
  BaseComposite Base64 Cidr Go Hash Json Loose Null Resource Sprig Unknown Yaml known externalTags nonEmpty unquoted`.split(
  /\s+/,
)

/** A method of one of these names would hide a member of the class. */
const MEMBERS =
  `apiVersion kind metadata spec observed status desired ready resources resource requireds schemas resolve
  resolveAll generate conditions events results connection connectionSecret context environment parameters credentials
  capabilities watched output ttl logger request response autoReady usages unknownsFatal postponeDeletions compose
  constructor`.split(/\s+/)

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(text)
}

/** `subnet-public-1a` as `subnetPublic1a`, and `VPCEndpoint` as `vpcEndpoint`. Empty if it has no ASCII letter or digit. */
function camelCase(text: string): string {
  const capital = (word: string) => word.charAt(0).toUpperCase() + word.slice(1)
  return wordsOf(text)
    .map((word, index) => (index === 0 ? word : capital(word)))
    .join('')
}

/** `instance types` as `INSTANCE_TYPES`. */
function constantCase(text: string): string {
  return wordsOf(text).join('_').toUpperCase()
}

/** `VPCEndpoint` as `vpc-endpoint`. */
export function kebabCase(text: string): string {
  return wordsOf(text).join('-')
}

/** The last words of a very long name, which are those that tell it from its neighbours. */
export function shortened(text: string): string {
  const words = wordsOf(text)
  while (words.length > 2 && words.join('').length > 40 && /^[a-z]/.test(words[1] ?? '')) words.shift()
  return words.join(' ')
}

function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z\d]+/g) ?? []
  return words.map((word) => word.toLowerCase())
}

/** Hands out identifiers. No two are alike in one scope, and none hides one of the scopes around it. */
export class Names {
  readonly #taken = new Set<string>()
  /** Those of inner scopes, which a later name of this scope must not be hidden by. */
  readonly #inner = new Set<string>()
  readonly #parent: Names | undefined

  constructor(parent?: Names) {
    this.#parent = parent
  }

  /** The scope of a block or a function. */
  child(): Names {
    return new Names(this)
  }

  /** A variable or a function, from any text. The first of the wishes that is free is taken, or else one with a number. */
  variable(...wishes: string[]): string {
    return this.#take(wishes.map(camelCase), 'value')
  }

  /** A variable for a field, spelt as the field is where that can be. */
  field(key: string, ...wishes: string[]): string {
    return this.#take(
      [/^[a-z]/.test(key) && isIdentifier(key) ? key : camelCase(key), ...wishes.map(camelCase)],
      'value',
    )
  }

  constant(...wishes: string[]): string {
    return this.#take(wishes.map(constantCase), 'VALUE')
  }

  method(...wishes: string[]): string {
    const names = wishes.map(camelCase).map((name) => (MEMBERS.includes(name) ? camelCase(`make ${name}`) : name))
    return this.#take(names, 'helper')
  }

  /** Takes over the names of a block whose statements move out of it, unless one is taken here. */
  adopt(inner: Names): boolean {
    if ([...inner.#taken].some((name) => this.#taken.has(name))) return false
    for (const name of inner.#taken) this.#taken.add(name)
    return true
  }

  isFree(name: string): boolean {
    return !RESERVED.includes(name) && !this.#inner.has(name) && !this.#isVisible(name)
  }

  #isVisible(name: string): boolean {
    return this.#taken.has(name) || (this.#parent ? this.#parent.#isVisible(name) : false)
  }

  #take(wishes: string[], fallback: string): string {
    const names = wishes.filter(Boolean).map((name) => (isIdentifier(name) ? name : fallback + name))
    const stem = names[0] ?? fallback
    if (RESERVED.includes(stem)) names.push(`${stem}Value`)
    let name = [...names, stem].find((each) => this.isFree(each))
    for (let number = 2; name === undefined; number++) {
      const numbered = `${stem}${/\d$/.test(stem) ? '_' : ''}${number}`
      if (this.isFree(numbered)) name = numbered
    }
    this.#taken.add(name)
    for (let outer = this.#parent; outer; outer = outer.#parent) outer.#inner.add(name)
    return name
  }
}
