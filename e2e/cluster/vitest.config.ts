import { defineConfig } from 'vitest/config'
import { crossplaneMissing } from './harness/crossplane.ts'

const missing = crossplaneMissing()
if (missing) console.warn(`Skipping the tests that need Crossplane: ${missing}. See docs/testing-with-crossplane.md.`)

/** One group ends before the next begins. Within a group the tests mostly wait for controllers, and run side by side. */
const GROUPS = {
  // These need a cluster that has none of our functions yet.
  install: missing ? ['pods'] : ['pods', 'install'],
  // Crossplane writes its events one at a time, and falls minutes behind when busy, so the tests that read them go first.
  events: ['features', 'host-usages'],
  main: ['lifecycle', 'readiness', 'render', 'simulate', 'usage-scopes'],
  deletion: ['nested-xrs', 'platform', 'replay', 'required-kinds'],
  changes: ['review', 'live-changes', 'resources-mode'],
  // Either installs the real Go functions, unless the other has.
  explore: ['explore'],
  convert: ['convert'],
  // These replace pods that the others would call.
  interrupted: ['interrupted-changes'],
  replicas: ['replicas'],
  cache: ['response-cache'],
}

export default defineConfig({
  test: {
    root: import.meta.dirname,
    globalSetup: ['harness/setup.ts'],
    reporters: ['verbose'],
    projects: Object.entries(GROUPS)
      .slice(0, missing ? 1 : undefined)
      .map(([name, files], groupOrder) => ({
        test: {
          name,
          include: files.map((file) => `${file}.test.ts`),
          sequence: { groupOrder },
          maxWorkers: 8,
          maxConcurrency: 13,
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      })),
  },
})
