import { quote } from '../code/print-text.ts'
import type { Converted } from '../pipeline/convert-composition.ts'

/** A test of the switch itself. `files` are the test kit's options, as paths from the project's folder. */
export function testFile(files: Record<string, string>, original: string, kept: Converted['kept']): string {
  const options = Object.entries(files).map(([option, path]) => `  ${option}: ${quote(path)},\n`)
  const missing = [...new Set(kept.filter(({ hasStandIn }) => !hasStandIn).map((each) => each.function))]
  const targets = missing.map((name) => `    ${quote(name)}: process.env.${variableFor(name)},\n`)
  const why = `set ${missing.map(variableFor).join(' and ')} to the address or the executable of the function`
  const [skip, guard] =
    missing.length > 0
      ? [`const skip = !Object.values(files.functionTargets).every(Boolean) && ${quote(why)}\n`, '{ skip }, ']
      : ['', '']
  return `import assert from 'node:assert/strict'
import { test } from 'node:test'
import { load } from '@crossweave/cli/testing'

const files = {
${options.join('')}${missing.length > 0 ? `  functionTargets: {\n${targets.join('')}  },\n` : ''}}
${skip}
// Delete this test, and the original, once every XR has moved.
test('a live XR moves over with nothing deleted or changed', ${guard}async () => {
  const run = await load({ ...files, composition: ${quote(original)} })
  await run.settle()
  await run.setComposition(files.composition)
  const { deleted, changed } = await run.advance()
  assert.deepEqual({ deleted, changed }, { deleted: [], changed: [] })
})

test('a new XR gets no resource that an API server would refuse', ${guard}async () => {
  const run = await load(files)
  await run.settle()
  assert.deepEqual(
    run.rounds.flatMap((round) => round.invalid),
    [],
  )
})
`
}

function variableFor(functionName: string): string {
  return `FUNCTION_${functionName
    .replace(/^.*function-/, '')
    .replace(/[^A-Za-z0-9]+/g, '_')
    .toUpperCase()}`
}
