import { join } from 'node:path'
import { compositeFunction } from '@crossweave/function-script'
import { expect, test } from 'vitest'
import { writeTree } from '../../../e2e/support/own-image.ts'
import { scratchFolders } from '../../../e2e/support/scratch.ts'
import { HEALTHY, INPUT_TYPE, request, start } from './support.ts'

const scratch = scratchFolders()
const named = (name) =>
  `class ${name} extends BaseComposite { compose() { this.status.name = '${name}' + (this.parameters.x ?? '') } }`
const own = (fields) => ({ apiVersion: 'acme.org/v1', ...fields })
const [APP, DB, DEFAULT] = [`export ${named('App')}`, `export ${named('Db')}`, `export default ${named('Other')}`]

/** The XR is an App. */
async function answer(exports, input) {
  const composites = join(writeTree(scratch(), { 'index.ts': exports.join('\n') }), 'index.ts')
  return start({ composites, isolation: 'none' }).send({ observed: request({}).observed, ...(input && { input }) })
}

test.each([
  ["the XR's kind", [APP, DB, DEFAULT], undefined, 'App'],
  ['being the default export, and alone,', [DEFAULT], undefined, 'Other'],
  ["the input's kind", [APP, DB, DEFAULT], own({ kind: 'Db', parameters: { x: '!' } }), 'Db!'],
  ["the step's script", [APP], { ...INPUT_TYPE, composite: HEALTHY }, 'xr'],
])('%s picks the class', async (_, exports, input, name) => {
  expect((await answer(exports, input)).status).toEqual({ name })
})

test.each([
  ['exports no class App, only Db', [DB], undefined],
  ['exports no class App, only Db, default', [DB, DEFAULT], undefined],
  ['exports no class Dbb, only App, default', [APP, DEFAULT], own({ kind: 'Dbb' })],
  ['exports no class that extends BaseComposite', ['export class App {}'], undefined],
  ['is invalid: input.paramters: unknown field', [APP], own({ kind: 'App', paramters: {} })],
  ['--allow-inlined', [APP], { inlined: 'code' }],
])('no other class is run in its place: %s', async (message, exports, input) => {
  expect((await answer(exports, input)).fatal).toContain(message)
})

test('classes that Node has loaded are refused, and so is a file that is not there', () => {
  expect(() => compositeFunction({ App: class {} })).toThrow('do not import them')
  expect(() => compositeFunction(new URL('./none.ts', import.meta.url))).toThrow('none.ts, is not a file')
})
