import { LRUCache } from 'lru-cache'

export interface Bounds<T> {
  entries: number
  /** The sum of `sizeOf` over all entries. One entry above it is computed every time. */
  size: number
  sizeOf?: (value: T, source: string) => number
}

/** Keeps what was computed from the most recently used sources. By default an entry's size is its source's length. */
export function memoize<T extends object>(compute: (source: string) => T, bounds: Bounds<T>): (source: string) => T {
  const { entries, size, sizeOf = (_, source) => source.length } = bounds
  const cache = new LRUCache<string, T>({
    max: entries,
    maxSize: size,
    sizeCalculation: (value, source) => 1 + sizeOf(value, source),
    memoMethod: (source) => compute(source),
  })
  return (source) => cache.memo(source)
}
