import { randomBytes, randomInt, randomUUID } from 'node:crypto'
import { decodeRunes, toBytes } from '../bytes.ts'
import { fail, refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'

const PRINTABLE = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at))

export const RANDOM = {
  randAlphaNum: randomText(/[a-z\d]/i),
  randAlpha: randomText(/[a-z]/i),
  randNumeric: randomText(/\d/),
  randAscii: randomText(/./),
  randBytes: func(['int'], (count) => {
    if (count < 0) fail('the length is negative')
    spend(count)
    return randomBytes(count).toString('base64')
  }),
  randInt: func(['int', 'int'], (least, limit) => {
    if (!Number.isSafeInteger(least) || !Number.isSafeInteger(limit)) refuse('a bound beyond 2^53')
    if (limit <= least) fail('the upper bound is not above the lower')
    return BigInt(least) + (randomBytes(8).readBigUInt64BE() % (BigInt(limit) - BigInt(least)))
  }),
  uuidv4: func([], () => randomUUID()),
  shuffle: func(['string'], (text) => {
    spend(text.length * 4)
    const drawn = Array.from(decodeRunes(text), (character) => ({ character, rank: Math.random() }))
    return toBytes(
      drawn
        .sort((a, b) => a.rank - b.rank)
        .map(({ character }) => character)
        .join(''),
    )
  }),
}

function randomText(allowed: RegExp) {
  const alphabet = PRINTABLE.filter((character) => allowed.test(character))
  return func(['int'], (length) => {
    spend(Math.max(0, length))
    return Array.from({ length }, () => alphabet[randomInt(alphabet.length)]).join('')
  })
}
