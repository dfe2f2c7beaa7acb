const WORD = 4

/**
 * Gives a test of whether bytes hold a long text. `Buffer.includes` stops at every byte that the text starts with, and
 * takes a millisecond for a large request. This reads one word in each stretch of the text's length.
 */
export function searchFor(text: string): (bytes: Uint8Array) => boolean {
  const wanted = Buffer.from(text)
  const stride = wanted.length - WORD + 1
  const words = Int32Array.from({ length: stride }, (_, offset) => wanted.readInt32LE(offset))
  const slotOf = (word: number) => Math.imul(word, 0x9e3779b1) >>> 20
  // For each slot, one more than the last offset of a word in it. `earlier` leads on to the others.
  const last = new Uint8Array(1 << 12)
  const earlier = new Uint8Array(stride)
  for (const [offset, word] of words.entries()) {
    earlier[offset] = last[slotOf(word)] as number
    last[slotOf(word)] = offset + 1
  }

  return (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    for (let at = 0, end = bytes.length - WORD; at <= end; at += stride) {
      let next = last[slotOf(view.getInt32(at, true))] as number
      for (; next > 0; next = earlier[next - 1] as number) {
        const start = at - next + 1
        if (start < 0 || view.getInt32(start, true) !== words[0]) continue
        if (wanted.equals(bytes.subarray(start, start + wanted.length))) return true
      }
    }
    return false
  }
}
