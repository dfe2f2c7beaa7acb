import { expect, test } from 'vitest'
import { MARK_PREFIX } from '../src/lifecycle/marks.ts'
import { searchFor } from '../src/lifecycle/text-search.ts'

test.each([MARK_PREFIX, 'aaaaaaab', 'abababab'])('%s is found wherever includes finds it', (text) => {
  const search = searchFor(text)
  const nearMisses = `${text.slice(1)}|${text.slice(0, -1)}|`.repeat(2)
  for (let before = 0; before <= nearMisses.length; before++) {
    for (const middle of [text, text.slice(1), text.slice(0, -1)]) {
      for (const after of [0, 1, 3, 50]) {
        const whole = nearMisses.slice(0, before) + middle + nearMisses.slice(0, after)
        expect(search(Buffer.from(`-${whole}`).subarray(1)), whole).toBe(whole.includes(text))
      }
    }
  }
})
