/** A seeded source of choices (mulberry32). The same seeds give the same choices on every machine. */
export function randomOf(...seeds) {
  let state = seeds.reduce((mixed, seed) => Math.imul(mixed ^ (mixed >>> 15) ^ seed, 0x2c1b3c6d) + 0x297a2d39, 1)
  const next = () => {
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 15), 1 | state)
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32
  }
  const between = (least, most) => least + Math.floor(next() * (most - least + 1))
  return {
    between,
    chance: (probability) => next() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    /** Up to `count` different items. */
    some(items, count) {
      const left = [...items]
      return Array.from({ length: Math.min(count, left.length) }, () => left.splice(between(0, left.length - 1), 1)[0])
    },
  }
}
