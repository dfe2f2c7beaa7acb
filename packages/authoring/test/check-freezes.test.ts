import { basename, join } from 'node:path'
import { GRAPH_KEY, readGraph } from '@crossweave/graph'
import { decodeRequest, encodeResponse, responseTo } from '@crossweave/proto'
import { expect, test } from 'vitest'
import { any } from 'zod/mini'
import { check } from '../dist/index.js'
import { folderWith } from './support.ts'

const SCRIPT = `export default class extends BaseComposite {\n${'  //\n'.repeat(8)}  compose() {}\n}\n`
const step = (name, composite) => `  - step: ${name}
    functionRef: {name: crossweave-script}
    input:
      apiVersion: crossweave.fn.crossplane.io/v1alpha1
      kind: Composite
      composite: ${composite}`
const COMPOSITION = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
${step('file', './app.ts')}
${step('inline', `|\n${SCRIPT.replace(/^/gm, '        ')}`)}`
const NETWORK = { apiVersion: 'example.org/v1', kind: 'Network', metadata: { name: 'shared' }, status: { id: 'a' } }

/**
 * The `freeze` findings when the steps are played by a function that composes `a` and `b` and requires a Network.
 * `placesFor` is told the step's name and who has what, and gives the places at which the pass is frozen.
 */
async function freezes(placesFor) {
  const folder = folderWith({ 'composition.yaml': COMPOSITION, 'app.ts': SCRIPT, 'required.yaml': NETWORK })

  const run = async ({ name }, bytes) => {
    const request = decodeRequest(bytes)
    const response = responseTo(request)
    const stateOf = (found) => (!found ? 'absent' : found.resource.get('status') ? 'up' : 'lost')
    const [a, b] = ['a', 'b'].map((key) => stateOf(request.observed.resources.get(key)))
    const network = stateOf(request.requiredResources.get('network')?.[0])
    const reads = [{ of: { resource: 'a' }, from: 'status.atProvider.ha' }]
    const own = placesFor(name, `${a} ${b} ${network}`).map((place) => {
      return { ...(place && { place }), does: 'calls merge', advice: 'Use ?: instead.', reads }
    })
    response.context = {
      [GRAPH_KEY]: { edges: [], draft: reads, frozen: [...(readGraph(request.context).frozen ?? []), ...own] },
    }
    for (const key of a === 'absent' ? ['a'] : ['a', 'b']) {
      const resource = { apiVersion: 'cloud.example.org/v1', kind: 'Thing', spec: { forProvider: {} } }
      response.desired.resources.set(key, { resource })
    }
    response.requirements.resources.set('network', {
      apiVersion: 'example.org/v1',
      kind: 'Network',
      matchName: 'shared',
    })
    return encodeResponse(response)
  }
  const { findings } = await check([join(folder, 'composition.yaml')], {
    functions: { script: { inputSchema: any() }, run },
  })
  return findings
    .filter(({ rule }) => rule === 'freeze')
    .map(({ file, line, column, severity, message }) => `${basename(file)}:${line}:${column} ${severity}: ${message}`)
}

const ending = 'freezes the pass while status.atProvider.ha of a is missing, as it calls merge. Use ?: instead.'

test('a freeze is found in whichever state it happens, once for each place', async () => {
  const states = ['absent absent up', 'up absent up', 'lost up up', 'up lost up', 'up up lost', 'lost lost lost']
  const found = await freezes((name, state) => {
    const lines = name === 'file' && states.includes(state) ? [1, states.indexOf(state) + 2] : []
    return lines.map((line) => ({ file: 'app.ts', line, column: 3 }))
  })
  expect(found).toEqual([1, 2, 3, 4, 5, 6, 7].map((line) => `app.ts:${line}:3 warning: this line ${ending}`))
})

test('a freeze is placed in the YAML for an inline script, and at its step if the code is not the project’s', async () => {
  const inline = [{ file: 'script', line: 2, column: 3 }]
  const elsewhere = [{ file: 'platform/merge.js', line: 4, column: 1 }, undefined]
  expect(await freezes((name) => (name === 'inline' ? inline : elsewhere))).toEqual([
    `composition.yaml:12:18 warning: platform/merge.js:4:1 ${ending}`,
    `composition.yaml:12:18 warning: this script ${ending}`,
    `composition.yaml:20:11 warning: this line ${ending}`,
  ])
})
