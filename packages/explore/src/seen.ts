/** Adds a value to a set, and tells whether it was new there. */
export function addIfNew<T>(seen: Set<T>, value: T): boolean {
  if (seen.has(value)) return false
  seen.add(value)
  return true
}

/** The first of each group of items that have one id. */
export function distinct<T>(all: Iterable<T>, idFor: (each: T) => string): T[] {
  const seen = new Set<string>()
  return [...all].filter((each) => addIfNew(seen, idFor(each)))
}
