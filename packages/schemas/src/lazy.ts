// Most runs need none of these, and every `render` loads this package.
import { createRequire } from 'node:module'
import type { JsonObject } from '@crossweave/proto'

function lazily<T>(name: string): () => T {
  let loaded: T | undefined
  return () => {
    // From the package's own place, which is not this code's once it is in the CLI's bundle.
    loaded ??= createRequire(createRequire(import.meta.url).resolve('@crossweave/schemas'))(name) as T
    return loaded
  }
}

export const levenshtein = lazily<typeof import('fastest-levenshtein')>('fastest-levenshtein')
export const re2 = lazily<typeof import('re2js')>('re2js')
export const kubernetesDocument = lazily<JsonObject>('./kubernetes.json')
export const randExp = lazily<typeof import('randexp').default>('randexp')
export const cel = lazily<typeof import('./cel/evaluate.ts')>('./cel/evaluate.js')
