/** The first few of `items`, and then one that counts the rest, for a message of bounded size. */
export function firstFew(items: readonly string[], most: number): string[] {
  return items.length > most ? [...items.slice(0, most), `and ${items.length - most} more`] : [...items]
}

/** The same as a list in a sentence. */
export function summarize(items: readonly string[], most = 5): string {
  const few = firstFew(items, most)
  return [few.slice(0, most).join(', '), ...few.slice(most)].join(' ')
}
