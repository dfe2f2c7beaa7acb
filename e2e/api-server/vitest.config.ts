import { defineConfig } from 'vitest/config'
import { apiServerMissing } from '../support/api-server.ts'

if (apiServerMissing) console.warn(`Skipping the tests that need an API server: ${apiServerMissing}`)

export default defineConfig({
  test: { root: import.meta.dirname, include: ['*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
