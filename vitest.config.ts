import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{packages,functions}/*/test/**/*.test.ts', 'e2e/test/**/*.test.ts'],
    // Many tests start processes, and CI machines are small.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
