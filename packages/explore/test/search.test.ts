import { setTimeout as sleep } from 'node:timers/promises'
import { search } from '@crossweave/explore'
import { expect, test } from 'vitest'

/** Trial N has N % 3 + 1 histories, and every seventh has a fault of one of three kinds. */
function searcher(delayOf: (index: number) => number, failsAt = -1) {
  return {
    async trial(index: number) {
      await sleep(delayOf(index))
      if (index === failsAt) throw new Error('broken')
      const faults = index % 7 === 6 ? [{ id: `kind ${index % 3}`, index }] : []
      return Array.from({ length: (index % 3) + 1 }, () => ({ faults, facts: index }))
    },
    shrink: async (fault) => (fault.id === 'kind 2' ? undefined : fault),
  }
}

test('the result is the same however many searchers there are, and however slow', async () => {
  const run = async (searchers) => {
    const seen: number[] = []
    return { ...(await search(searchers, { runs: 80, onOutcome: ({ facts }) => seen.push(facts) })), seen }
  }
  const alone = await run([searcher(() => 0)])
  expect(alone).toMatchObject({
    histories: 80,
    faults: [
      { id: 'kind 0', index: 6 },
      { id: 'kind 1', index: 13 },
    ],
  })
  const late = sleep(5).then(() => searcher((index) => index % 2))
  expect(await run([searcher((index) => (index === 0 ? 40 : 0)), searcher((index) => index % 5), late])).toEqual(alone)
})

test('an error counts only if its trial does', async () => {
  const pair = () => [searcher((index) => (index === 0 ? 20 : 0), 4), searcher(() => 0, 4)]
  await expect(search(pair(), { runs: 3 })).resolves.toMatchObject({ histories: 3 })
  await expect(search(pair(), { runs: 30 })).rejects.toThrow('broken')
})

test('a search with no time left tries one trial, and waits for no searcher that has yet to start', async () => {
  await expect(search([searcher(() => 0), new Promise(() => {})], { seconds: 0 })).resolves.toMatchObject({
    histories: 1,
  })
})

test('a search ends when its trials hold no more histories', async () => {
  const empty = { trial: async () => [], shrink: async () => undefined }
  await expect(search([empty], { runs: 10 })).resolves.toMatchObject({ histories: 0 })
})
