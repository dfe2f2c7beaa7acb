import { expect, test } from 'vitest'
import { recordingLogger } from './support.ts'

test('each message is one line of JSON, whose heading no field can replace', () => {
  const { logs, logger } = recordingLogger()
  logger.warn('two\nlines', { count: 2, level: 'forged', absent: undefined })
  expect(logs).toEqual([{ level: 'warn', time: expect.stringMatching(/^\d{4}-.*Z$/), msg: 'two\nlines', count: 2 }])
})

test.each([true, false])('debug lines follow the debug option (%s)', (debug) => {
  const { logs, logger } = recordingLogger(debug)
  logger.debug('detail')
  expect([logger.debugEnabled, logs.length]).toEqual([debug, debug ? 1 : 0])
})

test('what JSON cannot hold is logged as text', () => {
  const { logs, logger } = recordingLogger()
  const cycle = {}
  cycle.self = cycle
  logger.info('odd', { cycle, big: 10n })
  expect(logs).toMatchObject([{ cycle: expect.stringContaining('Circular'), big: '10n' }])
})
