import type { JsonValue } from '@crossweave/proto'

/** Shorter text is inside other text by chance. */
const MIN_PART = 4

/** Whether a value seems to have been made from one of these: it is one, or holds one, as it is or in base64. */
export function restsOn(value: JsonValue | undefined, sources: readonly JsonValue[]): boolean {
  const leaves = leavesOf(value)
  const texts = leaves.filter((leaf) => typeof leaf === 'string')
  const searched = [...texts, ...texts.map((text) => Buffer.from(text, 'base64').toString())]
  return sources.flatMap(leavesOf).some((source) => {
    const part = String(source)
    if (leaves.includes(source) || searched.includes(part)) return true
    return typeof source === 'string' && part.length >= MIN_PART && searched.some((text) => text.includes(part))
  })
}

function leavesOf(value: JsonValue | undefined): JsonValue[] {
  if (value === undefined || value === null) return []
  return typeof value === 'object' ? Object.values(value).flatMap(leavesOf) : [value]
}
