import { isDeepStrictEqual } from 'node:util'
import type { Wait } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import {
  apiGroup,
  compare,
  EXTERNAL_NAME_ANNOTATION,
  type FieldPath,
  formatFieldPath,
  getField,
  type KubeObject,
} from '@crossweave/resource'
import { authored } from '../host/naming.ts'
import { asStored } from '../host/store.ts'
import { without } from '../json.ts'
import { isBookkeeping } from '../keys.ts'
import { leavesOf, PathSet } from '../secrets/paths.ts'
import { pathsIn } from '../secrets/trace.ts'
import { appliedTo } from './fields.ts'
import type { Suggestion } from './model.ts'

export interface Candidate {
  key: string
  object: KubeObject
}

interface Pair {
  from: string
  key: string
  /** How much of the content is the same, and then how much of the keys. */
  rank: [number, number]
  differences: string[]
}

/** The share of their telling fields that two resources must have in common. */
const MIN_LIKENESS = 2 / 3

/** Most resources of a Composition agree in these, so that says nothing. */
const COMMON = /^spec\.(providerConfigRef|managementPolicies|deletionPolicy|forProvider\.(region|location|project)$)/
const LABELS = /\b(tags|labels|annotations)\b/

const EXTERNAL_NAME = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]

/** Pairs each resource that goes with the one that comes and is most like it, unless another is as like it. */
export function suggestMoves(
  going: readonly Candidate[],
  coming: readonly Candidate[],
  waits: readonly Wait[],
): Suggestion[] {
  const [olds, news] = [
    going.map((old) => ({ ...old, written: appliedTo(old.object) })),
    coming.map((fresh) => {
      const unknown = new PathSet()
      for (const { by, to } of waits) for (const path of by === fresh.key && to ? pathsIn(to) : []) unknown.add(path)
      return { ...fresh, written: authored(asStored(fresh.object)), unknown }
    }),
  ]
  let pairs = news.flatMap((fresh) => olds.flatMap((old) => comparePair(old, fresh) ?? []))
  pairs.sort((a, b) => b.rank[0] - a.rank[0] || b.rank[1] - a.rank[1])

  const suggestions: Suggestion[] = []
  for (let [best] = pairs; best; [best] = pairs) {
    const { from, key, rank, differences } = best
    const tied = pairs.filter((pair) => (pair.from === from || pair.key === key) && isDeepStrictEqual(pair.rank, rank))
    if (tied.length === 1) suggestions.push({ key, from, call: callFor(key, from), differences })
    pairs = pairs.filter((pair) => !tied.some((one) => one.from === pair.from || one.key === pair.key))
  }
  return suggestions.sort((a, b) => compare(a.key, b.key))
}

type Side = Candidate & { written: JsonObject }

function comparePair(old: Side, fresh: Side & { unknown: PathSet }): Pair | undefined {
  const [before, after] = [old.object, fresh.object]
  if (before.kind !== after.kind || apiGroup(before.apiVersion) !== apiGroup(after.apiVersion)) return undefined
  if (before.metadata.namespace !== after.metadata.namespace) return undefined
  const names = [
    ...(after.metadata.generateName ? [] : [['metadata', 'name']]),
    EXTERNAL_NAME,
    ['spec', 'forProvider', 'name'],
  ]
    .filter((path) => !fresh.unknown.covers(path))
    .map((path) => [getField(before, path), getField(after, path)])
    .filter((both) => !both.includes(undefined))
  // Two names are two things, and a move renames nothing.
  if (names.some(([was, is]) => was !== is)) return undefined

  // Without managedFields, what only the old one has may be its provider's.
  const sides = before.metadata.managedFields ? [fresh, old] : [fresh]
  const paths = new Map<string, FieldPath>()
  for (const [path] of sides.flatMap(({ written }) => leavesOf(without(written, 'apiVersion', 'kind')))) {
    if (!isBookkeeping({ path }) && !fresh.unknown.covers(path)) paths.set(formatFieldPath(path), path)
  }
  let same = 0
  const differing: FieldPath[] = []
  for (const [text, path] of paths) {
    const [was, is] = [getField(old.written, path), getField(fresh.written, path)]
    if (was === is) same += Number(!COMMON.test(text))
    else if (!LABELS.test(text) || String(was).replaceAll(old.key, fresh.key) !== is) differing.push(path)
  }
  const likeness = differing.length === 0 ? 1 : same / (same + differing.length)
  if (names.length === 0 && likeness < MIN_LIKENESS) return undefined

  const words = new Set(wordsOf(old.key))
  return {
    from: old.key,
    key: fresh.key,
    rank: [names.length + likeness, wordsOf(fresh.key).filter((word) => words.has(word)).length],
    // Further down, keys may be values, and so secret.
    differences: [...new Set(differing.map((path) => formatFieldPath(path.slice(0, 3))))],
  }
}

function wordsOf(key: string): string[] {
  return key.toLowerCase().match(/[a-z]+|\d+/g) ?? []
}

function callFor(key: string, from: string): string {
  const quoted = (text: string) => (/^[\w./-]+$/.test(text) ? `'${text}'` : JSON.stringify(text))
  return `this.resources${/^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${quoted(key)}]`}.movedFrom(${quoted(from)})`
}
