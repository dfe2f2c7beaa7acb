import { ANY, Pattern, Thing, type Value, type Values } from './values.ts'

// A resource's key is rarely built of more combinations, and text that grows in a loop must stop somewhere.
const MAX_COMBINATIONS = 2048
const MAX_LENGTH = 300

/** Works out the text that skipped code could build, as far as that tells which keys it could use. */
export class Texts {
  readonly #patterns = new Map<string, Pattern>([['\0', ANY]])

  /** `left + right`. In a template both are made into text first. */
  add(left: Values, right: Values, inTemplate: boolean): Values {
    const [heads, tails] = [this.#parts(left), this.#parts(right)]
    if (heads.length > 1 && tails.length > 1 && heads.length * tails.length > MAX_COMBINATIONS) {
      return this.add([this.#summary(heads)], [this.#summary(tails)], inTemplate)
    }
    return [...new Set(heads.flatMap((head) => tails.map((tail) => this.#join(head, tail, inTemplate))))]
  }

  #parts(values: Values): Value[] {
    return [...new Set(values.map((value) => (value instanceof Thing || typeof value === 'symbol' ? ANY : value)))]
  }

  #join(head: Value, tail: Value, inTemplate: boolean): Value {
    const isText = (part: Value) => typeof part === 'string' || (part instanceof Pattern && part !== ANY)
    if (!inTemplate && !isText(head) && !isText(tail)) return ANY
    const [first, second] = [head, tail].map((part) => (part instanceof Pattern ? part : String(part)))
    if (typeof first === 'string' && typeof second === 'string') {
      return first.length + second.length > MAX_LENGTH ? this.#pattern(first + second, first + second) : first + second
    }
    const prefix = first instanceof Pattern ? first.prefix : first + (second as Pattern).prefix
    const suffix = second instanceof Pattern ? second.suffix : (first as Pattern).suffix + second
    return this.#pattern(prefix, suffix)
  }

  /** One pattern that fits them all. */
  #summary(values: Values): Pattern {
    const starts = values.map((value) => (value instanceof Pattern ? value.prefix : String(value))).sort()
    let prefix = starts[0] ?? ''
    while (!starts.at(-1)?.startsWith(prefix)) prefix = prefix.slice(0, -1)
    return this.#pattern(prefix, '')
  }

  #pattern(start: string, end: string): Pattern {
    const [prefix, suffix] = [start.slice(0, MAX_LENGTH), end.slice(-MAX_LENGTH)]
    const pattern = this.#patterns.get(`${prefix}\0${suffix}`) ?? new Pattern(prefix, suffix)
    this.#patterns.set(`${prefix}\0${suffix}`, pattern)
    return pattern
  }
}
