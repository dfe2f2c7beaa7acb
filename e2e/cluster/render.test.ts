import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, it } from 'vitest'
import { stringify } from 'yaml'
import { startFunction } from '../support/function-process.ts'
import { findProgram, missingPrograms, run } from '../support/programs.js'
import { scratchFolders } from '../support/scratch.ts'
import { cluster } from './harness/cluster.ts'
import {
  COMPOSITIONS,
  crossweave,
  inputFlags,
  OPERATIONS,
  parseYaml,
  requiredFlags,
  simulate,
} from './harness/examples.ts'
import { isUsage } from './harness/journal.ts'

const newFolder = scratchFolders()
const skip = missingPrograms('crossplane') ?? (cluster.renders ? undefined : 'this crossplane-core cannot render')
if (skip) console.warn(`Skipping the comparison with crossplane render: ${skip}`)

function writeYaml(documents: object[]): string {
  const file = join(newFolder(), 'documents.yaml')
  writeFileSync(file, documents.map((document) => stringify(document, { version: '1.1' })).join('---\n'))
  return file
}

describe.skipIf(skip)('crossweave render prints what crossplane render prints', () => {
  const servers = []
  let functions = ''
  beforeAll(async () => {
    const definitions = ['script', 'usages', 'status'].map(async (name) => {
      const server = await startFunction(name)
      servers.push(server)
      const annotations = {
        'render.crossplane.io/runtime': 'Development',
        'render.crossplane.io/runtime-development-target': `127.0.0.1:${server.port}`,
      }
      const spec = { package: `packages.example.org/crossweave/${name}:v0.0.0` }
      return {
        apiVersion: 'pkg.crossplane.io/v1',
        kind: 'Function',
        metadata: { name: `crossweave-${name}`, annotations },
        spec,
      }
    })
    functions = writeYaml(await Promise.all(definitions))
  })
  afterAll(() => Promise.all(servers.map((server) => server.stop())))

  async function bothRender(command: string, files: string[], flags: string[]) {
    const engine = `--crossplane-binary=${findProgram('crossplane-core')}`
    const theirs = await run(findProgram('crossplane'), command, 'render', ...files, functions, engine, ...flags)
    return [await crossweave('render', ...files, ...flags), theirs].map(parseYaml)
  }

  it.for(COMPOSITIONS)('for $title, at the start, half-way and when Ready', async (example, { expect }) => {
    const { resources, creation } = await simulate(example)
    const firstHalf = creation.slice(0, Math.ceil(creation.length / 2)).flat()
    const states = [
      [],
      firstHalf.map((key) => resources[key]).filter((each) => !isUsage(each)),
      Object.values(resources),
    ]
    for (const observed of states) {
      const extras = observed.length > 0 ? ['--observed-resources', writeYaml(observed), '-r', '-x', '-c'] : []
      const [ours, theirs] = await bothRender(
        'composition',
        [example.xr, example.file],
        [...inputFlags(example), ...extras],
      )
      expect(theirs.length).toBeGreaterThan(Math.max(1, observed.length))
      expect.soft(ours).toEqual(sortUnreadyResults(theirs))
    }
  })

  it.for(OPERATIONS)('for $title', async (example, { expect }) => {
    const [ours, theirs] = await bothRender('operation', [example.file], [...requiredFlags(example), '-r'])
    expect(theirs.length).toBeGreaterThan(1)
    // The real command prints the time of day for an Operation, where ours prints the fixed time it uses for an XR.
    for (const condition of theirs[0].status.conditions) condition.lastTransitionTime = '2024-01-01T00:00:00Z'
    expect(ours).toEqual(theirs)
  })
})

/** Crossplane reports unready resources in the random order of a Go map, and we report them by key. */
function sortUnreadyResults(documents) {
  const isUnready = ({ kind, message }) => kind === 'Result' && message.endsWith('is not yet ready')
  const sorted = documents.filter(isUnready).sort((a, b) => (a.message < b.message ? -1 : 1))
  return documents.map((document) => (isUnready(document) ? sorted.shift() : document))
}
