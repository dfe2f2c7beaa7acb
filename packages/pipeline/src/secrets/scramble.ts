import type { JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isSecret } from '../host/store.ts'
import { isObject, mapFields } from '../json.ts'
import type { PathSet } from './paths.ts'

/** A copy with other values at the `secret` paths, and in the data of every Secret that it holds. */
export function scrambleSecrets(json: JsonValue, secret: PathSet, path: FieldPath = []): JsonValue {
  if (secret.covers(path)) return scrambleValue(json)
  if (Array.isArray(json)) return json.map((item, index) => scrambleSecrets(item, secret, [...path, index]))
  if (!isObject(json)) return json
  const hasData = isSecret(json)
  return mapFields(json, (value, key) => {
    if (!hasData || !isObject(value) || (key !== 'data' && key !== 'stringData')) {
      return scrambleSecrets(value, secret, [...path, key])
    }
    if (key === 'stringData') return scrambleValue(value)
    return mapFields(value, (text) => scrambleBytes(Buffer.from(String(text), 'base64')).toString('base64'))
  })
}

export function scrambleBytes(bytes: Uint8Array): Buffer {
  return Buffer.from(scrambleText(Buffer.from(bytes).toString()))
}

function scrambleValue(json: JsonValue): JsonValue {
  if (typeof json === 'string') return scrambleText(json)
  if (typeof json === 'number') return json + 1
  if (Array.isArray(json)) return json.map(scrambleValue)
  return isObject(json) ? mapFields(json, scrambleValue) : json
}

/** Every letter and digit differs, but JSON and YAML keep their keys, so that a step can still parse the text. */
function scrambleText(text: string): string {
  const document = /^\s*[{[]/.test(text) ? parseJson(text) : undefined
  const scrambled =
    document === undefined
      ? text.replace(/^([ \t-]*[\w.-]+:(?: |$))?(.*)$/gm, (_, key = '', value) => key + value.replace(/\w/g, next))
      : JSON.stringify(scrambleValue(document))
  return scrambled === text && text ? `${text}x` : scrambled
}

const LAST_OF_CLASS: Record<string, string> = { z: 'a', Z: 'A', 9: '1', _: '_' }

function next(character: string): string {
  return LAST_OF_CLASS[character] ?? String.fromCharCode(character.charCodeAt(0) + 1)
}

export function parseJson(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
