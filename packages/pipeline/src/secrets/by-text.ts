import { leavesOf } from './paths.ts'
import { parseJson } from './scramble.ts'

/** Shorter texts, such as a port, turn up by chance inside other text, and count only where they stand alone. */
const MIN_EMBEDDED = 6

/** A shorter text, such as a user's name, is in another case as likely a plain word. */
const MIN_ANY_CASE = 9

/** Shorter lines of a secret, such as `server:`, are in harmless text too. */
const MIN_LINE = 16

/** A private key, or a URL with a password. */
const LOOKS_SECRET = /-----BEGIN [A-Z ]*PRIVATE KEY|:\/\/[^\s/:@]*:[^\s/@]+@/

/** The texts of known secrets, to search for in values of which no step says where they came from. */
export class SecretTexts {
  readonly #texts = new Set<string>()

  /** Adds a secret with its parts, each in the usual encodings. */
  add(secret: string): void {
    for (const part of [secret, ...partsOf(secret)]) {
      const plain = Buffer.from(part)
      for (const text of [plain.toString(), plain.toString('base64')]) {
        for (const form of [text, text.trim(), JSON.stringify(text).slice(1, -1), encodeURIComponent(text)]) {
          if (form) this.#texts.add(form)
        }
      }
    }
  }

  /** The secrets' texts that `value` holds, as it is or in base64. */
  foundIn(value: unknown): string[] {
    if (typeof value !== 'string') return []
    const forms = [value, decoded(value)]
    return [...this.#texts].filter((text) =>
      forms.some((form) => (text.length < MIN_EMBEDDED ? form === text : form.includes(text))),
    )
  }

  /** Longest first, so that no end of a secret is left when another lies inside it. */
  replaceIn(message: string, mask: string): string {
    const found = [...this.foundIn(message), ...this.#inOtherCase(message)].sort((a, b) => b.length - a.length)
    return found.reduce((masked, text) => masked.replaceAll(text, mask), message)
  }

  /** The secrets as the message spells them, if a step has changed their case. */
  #inOtherCase(message: string): string[] {
    const lower = message.toLowerCase()
    return [...this.#texts]
      .filter((text) => text.length >= MIN_ANY_CASE && lower.includes(text.toLowerCase()))
      .flatMap((text) => message.match(new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi')) ?? [])
  }
}

/** Whether a text is plainly a secret, although the run has not seen that secret. */
export function looksSecret(value: unknown): value is string {
  return typeof value === 'string' && (LOOKS_SECRET.test(value) || LOOKS_SECRET.test(decoded(value)))
}

/** The fields of a secret that is JSON, or else its lines, which stay whole when YAML indents it. */
export function partsOf(secret: string): string[] {
  const fields = /^\s*[{[]/.test(secret) ? leavesOf(parseJson(secret)) : []
  if (fields.length > 0)
    return fields.flatMap(([, field]) => (typeof field === 'string' ? [field, ...partsOf(field)] : []))
  const lines = secret.split('\n').map((line) => line.trim())
  return lines.filter((line) => line.length >= MIN_LINE && !line.startsWith('-----'))
}

function decoded(text: string): string {
  return /^[\w+/]{8,}=*$/.test(text) ? Buffer.from(text, 'base64').toString() : ''
}
