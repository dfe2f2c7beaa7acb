// Each template is converted with and without its XRD, and must give what the function gives for every XR.
import { describe, expect, test } from 'vitest'
import { Sprig } from '../../../composite/dist/index.js'
import { RUNTIME_FUNCTIONS } from '../../dist/templates/functions/index.js'
import { CASES } from './cases.ts'
import { convert, effectOf, runScript, runTemplate, SPECS } from './support.ts'

describe.each(CASES)('$name', ({ template, specs = SPECS, has = [], lacks = ['parseYaml'], ...given }) => {
  test.each([true, false])('with an XRD: %s', async (hasXrd) => {
    const { script } = convert(template, { ...given, hasXrd })
    const expected = await Promise.all(specs.map(async (spec) => effectOf(await runTemplate(template, spec, given))))
    expect(expected.filter((effect) => effect !== 'fails')).not.toEqual([])
    for (const [at, spec] of specs.entries()) {
      const outcome = await runScript(script, spec, given)
      expect(effectOf(outcome), `XR ${at}: ${outcome.fatal ?? ''}\n${script}`).toEqual(expected[at])
    }
    if (!hasXrd) return
    for (const text of has) expect(script).toContain(text)
    for (const text of lacks) expect(script).not.toContain(text)
  })
})

test('the runtime has every function that a script may call', () => {
  expect([...RUNTIME_FUNCTIONS.keys()].filter((name) => !Object.hasOwn(Sprig, name))).toEqual([])
})
