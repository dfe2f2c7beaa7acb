// CROSSWEAVE_SEEDS sets how many templates are tried.
import { InputError } from '@crossweave/pipeline/files'
import { expect, test } from 'vitest'
import { differences } from '../../../stand-ins/test/call.ts'
import { Random } from '../../../stand-ins/test/generate/random.ts'
import { generateTemplate } from './generate.ts'
import { convert, effectOf, runScript, runTemplate, SPECS } from './support.ts'

const SEEDS = Number(process.env.CROSSWEAVE_SEEDS ?? 80)

test('a generated template and its script give the same', { timeout: 3_600_000 }, async () => {
  const counts = { compared: 0, refused: 0 }
  const faults: { size: number; text: string }[] = []
  for (let seed = 0; seed < SEEDS; seed++) {
    const template = generateTemplate(new Random(seed))
    const fault = (problem: string) =>
      faults.push({ size: template.length, text: `seed ${seed}: ${problem}\n${template}` })
    let script: string
    try {
      script = convert(template, { hasXrd: seed % 4 > 0 }).script
    } catch (error) {
      if (!(error instanceof InputError)) fault(String((error as Error).stack))
      counts.refused++
      continue
    }
    for (const [at, spec] of SPECS.entries()) {
      const expected = effectOf(await runTemplate(template, spec))
      // Where the template writes broken YAML, or gives a function the wrong type, the script may well work.
      if (expected === 'fails') continue
      const outcome = await runScript(script, spec)
      counts.compared++
      const problem = outcome.fatal ?? differences(effectOf(outcome), expected).join('\n')
      if (!problem) continue
      fault(`spec ${at}: ${problem}\n${script}`)
      break
    }
  }
  const smallest = faults.sort((a, b) => a.size - b.size).slice(0, 3)
  expect(smallest.map(({ text }) => text).join('\n')).toBe('')
  expect(counts.compared).toBeGreaterThan(SEEDS * 2)
  expect(counts.refused).toBeLessThan(SEEDS / 20)
})
