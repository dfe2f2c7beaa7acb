import { createHash } from 'node:crypto'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, type FieldPath, getField } from '@crossweave/resource'

const HASHES = ['md5', 'sha1', 'sha256', 'sha512']
/** A shorter piece of a secret or of its digest turns up by chance. */
const MIN_PIECE = 6
const MIN_RANDOM_KEY = 24
const DIGEST_NAME = /checksum|hash|digest|hmac|fingerprint|(^|[^a-z])(sha|md5|crc)/i
/** As in `$2a$10$…` and `{SHA}…`. */
const CRYPT = /\$(\d[a-z]?|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$|\{S?(SHA|MD5)\d*\}/

/** The fields that name an object, and so are in plain sight. */
const IDENTIFIERS = [
  ['metadata', 'name'],
  ['metadata', 'uid'],
  ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
  ['status', 'atProvider', 'id'],
  ['status', 'atProvider', 'arn'],
]

/**
 * Tells the live values that may have been computed from a secret. A cluster does not record that, and the secret may
 * be one that the new pipeline never reads. So a value that looks random counts, unless that part is in plain sight.
 */
export class ComputedValues {
  readonly #secrets: string[]
  readonly #digests: string[]
  readonly #findPlain: () => Set<string>
  #plain: Set<string> | undefined

  constructor(secrets: Iterable<string>, objects: Iterable<JsonObject>, plain: () => JsonValue[]) {
    const all = [...new Set(secrets)].filter(Boolean)
    this.#secrets = all.filter((secret) => secret.length >= MIN_PIECE).map((secret) => secret.toLowerCase())
    this.#digests = all.flatMap(digestsOf)
    this.#findPlain = () => {
      const identifiers = [...objects].flatMap((object) => IDENTIFIERS.map((path) => getField(object, path) ?? ''))
      return new Set([...identifiers, ...plain()].flatMap((value) => randomParts(String(value))))
    }
  }

  #isPlain(part: string): boolean {
    this.#plain ??= this.#findPlain()
    return this.#plain.has(part)
  }

  /** Most keys are the names of fields, which may well be a piece of a secret, or look odd. So this asks for more. */
  includesKey(key: string): boolean {
    const lower = key.toLowerCase()
    return (
      this.#secrets.includes(lower) ||
      randomParts(key).some((part) => part.length >= MIN_RANDOM_KEY && /\d/.test(part) && !this.#isPlain(part))
    )
  }

  /** A word of a message, with any punctuation around it. */
  includesWord(word: string): boolean {
    return this.includes([], word.replace(/^["'([{]+|["')\]}.,:;]+$/g, ''))
  }

  /** `successor` is the plain value that takes its place, if one does. */
  includes(path: FieldPath, value: JsonValue, successor?: JsonValue): boolean {
    if (typeof value !== 'string' && typeof value !== 'number') return false
    const text = String(value)
    const lower = text.toLowerCase()
    if (CRYPT.test(text) || this.#digests.some((start) => lower.includes(start))) return true
    const isPiece = (secret: string) => lower.includes(secret) || (lower.length >= MIN_PIECE && secret.includes(lower))
    if (this.#secrets.some(isPiece)) return true
    if (/^[0-9a-f]{32,}$/.test(lower) && !this.#isPlain(text)) return true
    // An image's tag or a machine image's id is followed by another of its form.
    if (successor !== undefined && formOf(String(successor)) === formOf(text)) return false
    if (successor === undefined && DIGEST_NAME.test(String(path.findLast((key) => typeof key === 'string'))))
      return true
    return randomParts(text).some((part) => !this.#isPlain(part))
  }
}

/** The start of each usual digest, which is what is left when one is cut short. */
function digestsOf(secret: string): string[] {
  const forms = [secret, Buffer.from(secret).toString('base64'), JSON.stringify(secret)]
  return forms.flatMap((form) =>
    HASHES.flatMap((hash) => {
      const digest = createHash(hash).update(form).digest()
      return [digest.toString('hex'), digest.toString('base64').toLowerCase()].map((text) => text.slice(0, MIN_PIECE))
    }),
  )
}

function randomParts(text: string): string[] {
  const words = text.match(/[A-Za-z0-9]{8,}/g) ?? []
  return words.filter(looksRandom)
}

function formOf(text: string): string {
  return text.replace(/[A-Za-z0-9]{8,}/g, (word) => (looksRandom(word) ? `<${word.length}>` : word))
}

/** Hexadecimal, or with more changes between digits, small letters and capitals than a name has. */
function looksRandom(word: string): boolean {
  if (/^v\d+(alpha|beta)\d+$/.test(word)) return false
  // A round number, such as a size in bytes, is no digest.
  if (/^\d+$/.test(word)) return !/000$/.test(word) && Number(word) % 1024 !== 0
  if (/^[0-9a-f]+$/i.test(word)) return true
  const runs = word.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []
  return runs.length >= 4 && word.length / runs.length < 3.5
}
