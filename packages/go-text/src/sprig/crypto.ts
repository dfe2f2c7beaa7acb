import {
  createCipheriv,
  createDecipheriv,
  createHash,
  createHmac,
  generateKeyPairSync,
  randomBytes,
  scryptSync,
} from 'node:crypto'
import { fromBytes, isUtf8 } from '../bytes.ts'
import { decodeBase64 } from '../encoding/base64.ts'
import { fail, refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { adler32 } from '../patches/adler32.ts'
import { func } from '../template/functions.ts'
import loadBcrypt from './load-bcrypt.cts'

const BLOCK = 16
/** What a slow key costs, so that a loop over them ends too. */
const SLOW = 500_000

// The Master Password algorithm's patterns, and the characters for each of their letters.
const PASSWORD_PATTERNS = new Map(
  Object.entries({
    maximum: 'anoxxxxxxxxxxxxxxxxx axxxxxxxxxxxxxxxxxno',
    long: `CvcvnoCvcvCvcv CvcvCvcvnoCvcv CvcvCvcvCvcvno CvccnoCvcvCvcv CvccCvcvnoCvcv CvccCvcvCvcvno CvcvnoCvccCvcv
      CvcvCvccnoCvcv CvcvCvccCvcvno CvcvnoCvcvCvcc CvcvCvcvnoCvcc CvcvCvcvCvccno CvccnoCvccCvcv CvccCvccnoCvcv
      CvccCvccCvcvno CvcvnoCvccCvcc CvcvCvccnoCvcc CvcvCvccCvccno CvccnoCvcvCvcc CvccCvcvnoCvcc CvccCvcvCvccno`,
    medium: 'CvcnoCvc CvcCvcno',
    short: 'Cvcn',
    basic: 'aaanaaan aannaaan aaannaaa',
    pin: 'nnnn',
  }),
)
const LETTERS = 'AEIOUaeiouBCDFGHJKLMNPQRSTVWXYZbcdfghjklmnpqrstvwxyz'
const PASSWORD_CHARACTERS: Record<string, string> = {
  C: 'BCDFGHJKLMNPQRSTVWXYZ',
  v: 'aeiou',
  c: 'bcdfghjklmnpqrstvwxyz',
  a: LETTERS,
  n: '0123456789',
  o: "@&%?,=[]_:-+*$#!'^~;()/.",
  x: `${LETTERS}0123456789!@#$%^&*()`,
}

export const CRYPTO = {
  sha1sum: digest('sha1'),
  sha256sum: digest('sha256'),
  sha512sum: digest('sha512'),
  adler32sum: func(['string'], (bytes) => String(adler32(Buffer.from(bytes, 'latin1')))),
  bcrypt: func(['string'], bcrypt),
  htpasswd: func(['string', 'string'], (user, password) =>
    user.includes(':') ? `invalid username: ${user}` : `${user}:${bcrypt(password)}`,
  ),
  encryptAES: func(['string', 'string'], (password, text) => {
    if (text === '') return ''
    const vector = randomBytes(BLOCK)
    const cipher = createCipheriv('aes-256-cbc', keyOf(password), vector)
    return Buffer.concat([vector, cipher.update(text, 'latin1'), cipher.final()]).toString('base64')
  }),
  decryptAES: func(['string', 'string'], decrypt),
  derivePassword: func(['uint32', 'string', 'string', 'string', 'string'], derivePassword),
  genPrivateKey: func(['string'], generateKey),
}

function digest(algorithm: string) {
  return func(['string'], (text) => createHash(algorithm).update(text, 'latin1').digest('hex'))
}

/** Whether `bcrypt` may have given this hash. Only its own cost is tried, as a greater one could take days. */
export function isHashOf(password: string, hash: string): boolean {
  const { compareSync } = loadBcrypt()
  return /^\$2a\$10\$[./\w]{53}$/.test(hash) && Buffer.byteLength(password) <= 72 && compareSync(password, hash)
}

function bcrypt(password: string): string {
  if (password.length > 72) return 'failed to encrypt string with bcrypt: bcrypt: password length exceeds 72 bytes'
  if (!isUtf8(password)) refuse('bcrypt of text that is not UTF-8')
  spend(SLOW / 4)
  const { genSaltSync, hashSync } = loadBcrypt()
  // Go marks its hashes with the older revision, which for these lengths is the same algorithm.
  return hashSync(fromBytes(password), genSaltSync(10).replace('$2b$', '$2a$'))
}

function keyOf(password: string): Buffer {
  return Buffer.from(password.padEnd(32, '\0').slice(0, 32), 'latin1')
}

function decrypt(password: string, text: string): string {
  if (text === '') return ''
  const { bytes, errorAt } = decodeBase64(text)
  if (errorAt !== undefined) fail(`illegal base64 data at input byte ${errorAt}`)
  if (bytes.length <= BLOCK || bytes.length % BLOCK !== 0) fail('the input is not full blocks')
  const data = Buffer.from(bytes, 'latin1')
  // Sprig trusts the last byte, and does not check the rest of the padding.
  const cipher = createDecipheriv('aes-256-cbc', keyOf(password), data.subarray(0, BLOCK)).setAutoPadding(false)
  const plain = cipher.update(data.subarray(BLOCK))
  const length = plain.length - (plain.at(-1) ?? 0)
  return length < 0 ? fail('the padding is wrong') : plain.toString('latin1', 0, length)
}

function derivePassword(counter: number, type: string, password: string, user: string, site: string): string {
  const patterns = PASSWORD_PATTERNS.get(type)?.split(/\s+/)
  if (!patterns) return `cannot find password template ${type}`
  spend(SLOW)
  const word = (number: number) => Buffer.from((number >>> 0).toString(16).padStart(8, '0'), 'hex')
  const scoped = (name: string) => [
    Buffer.from('com.lyndir.masterpassword'),
    word(name.length),
    Buffer.from(name, 'latin1'),
  ]
  const cost = { N: 32768, r: 8, p: 2, maxmem: 2 ** 26 }
  const key = scryptSync(Buffer.from(password, 'latin1'), Buffer.concat(scoped(user)), 64, cost)
  const seed = createHmac('sha256', key)
    .update(Buffer.concat([...scoped(site), word(counter)]))
    .digest()
  const choose = (choices: ArrayLike<string>, at: number) => choices[(seed[at] ?? 0) % choices.length] ?? ''
  return Array.from(choose(patterns, 0), (letter, at) => choose(PASSWORD_CHARACTERS[letter] ?? '', at + 1)).join('')
}

function generateKey(type: string): string {
  if (type === 'dsa') refuse('a DSA key')
  if (!['', 'rsa', 'ecdsa', 'ed25519'].includes(type)) return `Unknown type ${type}`
  spend(SLOW)
  const format = 'pem'
  if (type === 'ed25519') return String(generateKeyPairSync(type).privateKey.export({ type: 'pkcs8', format }))
  if (type === 'ecdsa')
    return String(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'sec1', format }))
  spend(SLOW)
  return String(generateKeyPairSync('rsa', { modulusLength: 4096 }).privateKey.export({ type: 'pkcs1', format }))
}
