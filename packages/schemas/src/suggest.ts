import { levenshtein } from './lazy.ts'

/** The candidate that `name` is most likely a slip for, if any is close. */
export function suggest(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.toLowerCase()
  const sorted = (text: string) => [...text].sort().join('')
  let best: string | undefined
  let bestCost = Math.max(1, Math.floor(typed.length / 3)) + 0.5
  for (const candidate of candidates) {
    const known = candidate.toLowerCase()
    const edits = levenshtein().distance(typed, known)
    // Two letters swapped are one slip, and so, nearly, is a name cut short, as `cidr` for `cidrBlock`.
    const isSwap = edits === 2 && sorted(typed) === sorted(known)
    const isPart = Math.min(typed.length, known.length) >= 4 && (known.startsWith(typed) || typed.startsWith(known))
    const cost = isSwap ? 1 : isPart ? Math.min(edits, 1 + edits / 100) : edits
    if (cost < bestCost && candidate !== name) [best, bestCost] = [candidate, cost]
  }
  return best
}

export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : `. Did you mean ${suggestion}?`
}
