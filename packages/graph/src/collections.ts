/** Orders by code unit, so that the result does not depend on the locale. */
export const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key)
  if (values) values.push(value)
  else map.set(key, [value])
}

/** The first few of `items` and a count of the rest, for a message of bounded size. */
export function summarize(items: readonly string[], separator = ', ', limit = 5): string {
  const shown = items.slice(0, limit).join(separator)
  return items.length > limit ? `${shown}${separator}and ${items.length - limit} more` : shown
}
