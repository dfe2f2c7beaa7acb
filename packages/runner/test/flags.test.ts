import { expect, test } from 'vitest'
import { parseFlags } from '../src/flags.ts'

const flags = {
  debug: { type: 'boolean', short: 'd' },
  maxSize: { type: 'number', default: 64, min: 1, integer: true },
  timeout: { type: 'number' },
  address: { type: 'string', default: ':1', env: 'LISTEN' },
  watch: { type: 'strings', choices: ['a', 'b', 'c'] },
}
const defaults = { debug: false, maxSize: 64, timeout: undefined, address: ':1', watch: [] }

test.each([
  [[], {}, {}],
  [['-d'], {}, { debug: true }],
  [['--debug=true'], {}, { debug: true }],
  [['--debug=false'], { CROSSWEAVE_DEBUG: '1' }, { debug: false }],
  [[], { CROSSWEAVE_DEBUG: 'True\n' }, { debug: true }],
  [['--max-size', '8', '--max-size=9'], { CROSSWEAVE_MAX_SIZE: '7' }, { maxSize: 9 }],
  [[], { CROSSWEAVE_MAX_SIZE: '7' }, { maxSize: 7 }],
  [[], { CROSSWEAVE_MAX_SIZE: '', CROSSWEAVE_DEBUG: '' }, {}],
  [['--timeout=0.5'], {}, { timeout: 0.5 }],
  [[], { LISTEN: '' }, { address: '' }],
  [['--address', ''], {}, { address: '' }],
  [['--watch=a', '--watch', 'b,c'], {}, { watch: ['a', 'b', 'c'] }],
  [[], { CROSSWEAVE_WATCH: 'a, b,' }, { watch: ['a', 'b'] }],
])('%j with %j gives %j', (argv, env, changed) => {
  expect(parseFlags(flags, argv, env)).toEqual({ ...defaults, ...changed })
})

test.each([
  [['--max-size=64Mi'], {}, '--max-size must be a whole number of 1 or more, not "64Mi"'],
  [['--max-size=0'], {}, '--max-size must be a whole number of 1 or more, not "0"'],
  [[], { CROSSWEAVE_MAX_SIZE: '1.5' }, 'CROSSWEAVE_MAX_SIZE must be a whole number of 1 or more, not "1.5"'],
  [['--debug=maybe'], {}, '--debug must be true or false, not "maybe"'],
  [['--watch=d'], {}, '--watch must be one of a, b, c, not "d"'],
  [['--constructor'], {}, "Unknown option '--constructor'"],
  [['--address'], {}, 'argument missing'],
  [['--debug', 'false'], {}, "Unexpected argument 'false'"],
])('%j with %j is refused', (argv, env, message) => {
  expect(() => parseFlags(flags, argv, env)).toThrow(message)
})
