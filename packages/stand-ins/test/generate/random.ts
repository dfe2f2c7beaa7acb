import type { JsonValue } from '@crossweave/proto'

const TEXTS = [
  ...[
    '',
    'a',
    'b',
    'eu-west-1',
    'Straße İ ΟΔΟΣ ᾳ',
    '<a&b>',
    'a,b',
    '😀x',
    'arn:aws:iam::123:role/x',
    'aGk=',
    'aGk',
    'w6k=\n',
  ],
  ...['0', '1', '-7', '+3', '010', '1.50', '.5', '1e3', '1_0', '9223372036854775808', 'true', 'T', 'False', 'yes'],
  ...[
    '100m',
    '1.1Gi',
    '5Ki',
    '3k',
    '0.0000000001',
    '12e-3',
    '9Ei',
    '1.23456789012345678901M',
    '700n',
    '1K',
    '-2.5m',
    'Mi',
  ],
  ...['{"a":1,"b":[2.5]}', '[1,"a"]', 'null', '{'],
]
const NUMBERS = [0, 1, 2, -3, 7, 1.5, -0.25, 1e6, 123456789, 1e-7, 2 ** 53, 1e21, 0.1]

/** A seeded source of choices (mulberry32). */
export class Random {
  #state: number

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1)
  }

  next(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0
    let t = Math.imul(this.#state ^ (this.#state >>> 15), 1 | this.#state)
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  pick<const T>(...items: readonly T[]): T {
    return items[Math.floor(this.next() * items.length)] as T
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.chance(probability) ? make() : undefined
  }

  list<T>(least: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: least + Math.floor(this.next() * (most - least + 1)) }, (_, index) => make(index))
  }

  /** A map with some of these keys. */
  some<T>(keys: readonly string[], probability: number, make: (key: string) => T): Record<string, T> {
    return Object.fromEntries(keys.filter(() => this.chance(probability)).map((key) => [key, make(key)]))
  }

  text(): string {
    return this.pick(...TEXTS)
  }

  number(): number {
    return this.pick(...NUMBERS)
  }

  map(depth = 2): Record<string, JsonValue> {
    return this.some(['a', 'b', 'c.d'], 0.6, () => this.value(depth - 1))
  }

  value(depth = 2): JsonValue {
    const kind = this.pick('small', 'small', 'text', 'number', ...(depth > 0 ? ['list', 'list', 'map', 'map'] : []))
    if (kind === 'list') return this.list(0, 3, () => this.value(depth - 1))
    if (kind === 'map') return this.map(depth)
    return kind === 'text'
      ? this.text()
      : kind === 'number'
        ? this.number()
        : this.pick(null, true, false, '', 0, 1, 'a')
  }

  conditions(...types: string[]) {
    return this.list(0, 3, () => ({
      type: this.pick('Ready', 'Synced', ...types),
      status: this.pick('True', 'True', 'False', 'Unknown'),
      lastTransitionTime: this.maybe(0.3, () => (this.chance(0.9) ? '2024-01-01T00:00:00Z' : 'today')),
    }))
  }
}
