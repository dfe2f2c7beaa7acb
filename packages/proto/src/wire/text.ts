const LONGEST_SHARED = 40
const SLOTS = 4096

// Keys and short values repeat in every resource. Finding one here is several times cheaper than decoding it again,
// and V8 has then already hashed it for use as a property name.
const recent: string[] = new Array(SLOTS).fill('')

export function textAt(buffer: Buffer, start: number, end: number): string {
  if (end - start > LONGEST_SHARED) return buffer.toString(undefined, start, end)
  let hash = 0
  for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + (buffer[at] as number)) | 0
  const slot = hash & (SLOTS - 1)
  const candidate = recent[slot] as string
  if (equalsAscii(buffer, start, end, candidate)) return candidate
  const text = buffer.toString(undefined, start, end)
  recent[slot] = text
  return text
}

/** Whether the bytes spell `text`. Always false for text beyond ASCII. */
export function equalsAscii(buffer: Buffer, start: number, end: number, text: string): boolean {
  const length = text.length
  if (end - start !== length) return false
  for (let index = 0; index < length; index++) {
    const code = text.charCodeAt(index)
    if (code !== buffer[start + index] || code > 0x7f) return false
  }
  return true
}

export function isAscii(text: string): boolean {
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 0x7f) return false
  return true
}
