import fc from 'fast-check'

const seed = Number(process.env.FUZZ_SEED ?? 1)
const scale = Number(process.env.FUZZ_SCALE ?? 1)

/** Seeded values. FUZZ_SEED and FUZZ_SCALE give other and more of them. */
export function sample(arbitrary, count) {
  return fc.sample(arbitrary, { seed, numRuns: count * scale, unbiased: true })
}

export const pick = (...choices) => fc.constantFrom(...choices)
export const words = (text) => pick(...text.trim().split(/\s+/))
export const join = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? pick(part) : part))).map((texts) => texts.join(''))
export const several = (arbitrary, maxLength, separator = '', minLength = 0) =>
  fc.array(arbitrary, { minLength, maxLength }).map((texts) => texts.join(separator))
export const mostly = (usual, rare, weight = 9) => fc.oneof({ arbitrary: usual, weight }, rare)
