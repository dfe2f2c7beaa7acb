import { execFileSync, spawnSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { attempt, Failure } from '../src/failure.ts'
import { renderMessage } from '../src/message.ts'
import { compilePattern } from '../src/pattern.ts'
import { join, mostly, pick, sample, several, words } from './support/sample.ts'
import { templates, values } from './support/templates.ts'

// Go has no limit on a template's output, and we do.
const NEAR_SIZE_LIMIT = 1_000_000
const haveGo = spawnSync('go', ['version']).status === 0

function askGo(questions) {
  const oracle = fileURLToPath(new URL('support/oracle.go', import.meta.url))
  return JSON.parse(execFileSync('go', ['run', oracle], { input: JSON.stringify(questions), maxBuffer: 2 ** 30 }))
}

function differences(questions, theirs, answer) {
  return questions
    .map((question, index) => ({ question, go: theirs[index], ours: answer(question) }))
    .filter(({ go, ours }) => JSON.stringify(go) !== JSON.stringify(ours))
    .filter(({ go }) => !(go.output?.length > NEAR_SIZE_LIMIT))
    .sort((a, b) => JSON.stringify(a).length - JSON.stringify(b).length)
    .slice(0, 8)
}

const { pattern } = fc.letrec((tie) => ({
  pattern: several(
    join(
      fc.oneof(
        { maxDepth: 2 },
        words(String.raw`a a b K é 🚀 . . \d \w \s \W \b \B ^ $ \A \z [ab] [^a] [a-é] []a] [(?P<A>] [[:upper:]] [^[:alpha:]]
          \pL \p{Lu} \P{Greek} \Qa.(?P<A>\E \x61 \x{e9} \n \141 \. \( (?i) (?s) (?m) (?U) | |`),
        join(words('( (?: (?i: (?P<A> (?P<A> (?<B> (?P<__proto__> (?P<A_1>'), tie('pattern'), ')'),
      ),
      mostly(
        pick('', '', '', '*', '+', '?', '*?', '+?', '{2}', '{1,2}'),
        words(String.raw`( ) [ \ ** {1001} {,2} (?= (?<= \1 \Z`),
        30,
      ),
    ),
    4,
  ),
}))

describe.skipIf(!haveGo)(`against Go's own libraries${haveGo ? '' : ' (skipped: go is not on PATH)'}`, () => {
  test.each(Object.entries(templates))('%s templates give the same text, or fail at the same stage', (_, arbitrary) => {
    const questions = sample(arbitrary, 3000)
    const theirs = askGo(questions.map((template) => ({ template, values }))).map((answer) =>
      typeof answer === 'string' ? answer : { output: Buffer.from(answer.output, 'base64').toString() },
    )
    expect(theirs.filter(({ output }) => output).length).toBeGreaterThan(100)
    const render = (template) => {
      const output = attempt(() => renderMessage(template, new Map(Object.entries(values))))
      return output instanceof Failure ? output.message.split(' ', 2).join(' ') : { output }
    }
    expect(differences(questions, theirs, render)).toEqual([])
  })

  test('patterns compile, match and capture alike', () => {
    const text = several(pick(...'aaabbAK1 .\n(éÉ🚀\u212a'), 8)
    const questions = sample(fc.record({ pattern, text }), 5000)
    const theirs = askGo(questions)
    expect(theirs.filter(({ A }) => A).length).toBeGreaterThan(20)
    const match = ({ pattern: source, text }) => {
      const compiled = compilePattern(source)
      if (compiled instanceof Failure) return 'cannot compile'
      if (!compiled.test(text)) return 'no match'
      return Object.fromEntries([...compiled.capture(text)].sort(([a], [b]) => (a < b ? -1 : 1)))
    }
    expect(differences(questions, theirs, match)).toEqual([])
  })
})
