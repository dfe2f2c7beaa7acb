import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Failure } from '../../src/failure.ts'
import { renderMessage } from '../../src/message.ts'
import { compilePattern } from '../../src/pattern.ts'

// The answers were printed by Go 1.26's text/template and regexp.
const { values, templates, regexes } = JSON.parse(readFileSync(new URL('go-text.json', import.meta.url), 'utf8'))

test.each(templates)('template $template', ({ template, output, fails }) => {
  const render = () => renderMessage(template, new Map(Object.entries(values)))
  if (fails) expect(render).toThrow(Failure)
  else expect(render()).toBe(output)
})

test.each(regexes)('pattern $pattern', ({ pattern: source, text, matches, groups = {}, fails }) => {
  const pattern = compilePattern(source)
  expect(pattern instanceof Failure).toBe(Boolean(fails))
  if (fails) return
  expect(pattern.test(text)).toBe(matches)
  if (matches) expect(Object.fromEntries([...pattern.capture(text)].filter(([name]) => name))).toEqual(groups)
})
