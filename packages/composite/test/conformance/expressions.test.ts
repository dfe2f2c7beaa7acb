import { readFileSync } from 'node:fs'
import { test } from 'vitest'
import { expectThreeStates } from '../three-states.ts'

// Each expression is over `p`, the outputs of another resource. Node gives the answers.
const { atProvider, expressions } = JSON.parse(readFileSync(new URL('expressions.json', import.meta.url), 'utf8'))

test.each(expressions)('%s', (expression) => expectThreeStates(`return ${expression}`, atProvider))
