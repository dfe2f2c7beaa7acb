import { defineConfig } from 'vitest/config'

// Crossplane writes its events one at a time, and falls minutes behind when busy, so the tests that read them go first.
const READ_EVENTS = ['features.test.ts', 'host-usages.test.ts']

const group = (name: string, groupOrder: number, files: object) => ({
  test: {
    name,
    ...files,
    // The tests mostly wait for controllers, so they share the cluster side by side.
    sequence: { groupOrder },
    maxWorkers: 8,
    maxConcurrency: 13,
    testTimeout: 900_000,
    hookTimeout: 300_000,
  },
})

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: ['harness/setup.ts'],
    reporters: ['verbose'],
    projects: [
      group('first', 0, { include: READ_EVENTS }),
      group('then', 1, { include: ['*.test.ts'], exclude: READ_EVENTS }),
    ],
  },
})
