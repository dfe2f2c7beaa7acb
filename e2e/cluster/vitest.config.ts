import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ['*.test.ts'],
    globalSetup: ['harness/setup.ts'],
    reporters: ['verbose'],
    // The tests mostly wait for controllers, so all of them share the cluster at once.
    maxWorkers: 8,
    maxConcurrency: 7,
    sequence: { concurrent: true },
    testTimeout: 900_000,
    hookTimeout: 300_000,
  },
})
