import type { JsonObject, JsonValue } from '@crossweave/proto'
import { connectionDetailsOf, type FieldPath } from '@crossweave/resource'
import type { FieldChange } from '../changes.ts'
import type { Connection } from '../host/connection.ts'
import { asStored, isSecret } from '../host/store.ts'
import { isObject, objectAt } from '../json.ts'

const MASK = '(secret)'

const SENSITIVE_NAME = /(password|passwd|passphrase|token|secret|(private|api|access|secret)[-_]?key|credentials?)$/i
// Shorter values, such as a port, turn up by chance inside other text, and are hidden only where they stand alone.
const MIN_EMBEDDED = 6

/** Hides Secrets' data, values under names such as `password`, and any value that contains a known secret. */
export function secretMasker(objects: readonly JsonObject[], connections: readonly Connection[]) {
  const details = [...objects.filter(isSecret).map((secret) => connectionDetailsOf(asStored(secret))), ...connections]
  const secrets = details
    .flatMap((each) => [...each.values()].map((bytes) => Buffer.from(bytes)))
    .flatMap((bytes) => [bytes.toString(), bytes.toString('base64')])
    .flatMap((text) => [text, text.trim(), JSON.stringify(text).slice(1, -1), encodeURIComponent(text)])
    .filter(Boolean)
  const embedded = [...new Set(secrets)]
    .filter(({ length }) => length >= MIN_EMBEDDED)
    .sort((a, b) => b.length - a.length)
  const reveals = (text: string) => secrets.includes(text) || embedded.some((secret) => text.includes(secret))

  function value(json: JsonValue, name: string, hidden: boolean): JsonValue {
    if (Array.isArray(json)) return json.map((item) => value(item, name, hidden))
    if (isObject(json)) {
      return Object.fromEntries(
        Object.entries(json).map(([key, field]) => [key, value(field, key, hidden || hides(json, key))]),
      )
    }
    if (typeof json === 'boolean' || json === null) return json
    const text = String(json)
    return hidden ||
      SENSITIVE_NAME.test(name) ||
      (typeof json === 'string' && (reveals(text) || reveals(decoded(text))))
      ? MASK
      : json
  }

  return {
    text: (text: string) => embedded.reduce((masked, secret) => masked.replaceAll(secret, MASK), text),
    fields(object: JsonObject, changes: readonly FieldChange[]): FieldChange[] {
      return changes.map(({ path, before, after }) => {
        const name = String(path.findLast((segment) => typeof segment === 'string'))
        const hidden = isHiddenPath(object, path)
        // A secret that has been rotated is no longer known, so its old value goes by its new one.
        const masked = after === undefined ? undefined : value(after, name, hidden)
        const wasSecret = hidden || JSON.stringify(masked ?? '').includes(MASK)
        return {
          path,
          ...(before !== undefined && { before: value(before, name, wasSecret) }),
          ...(masked !== undefined && { after: masked }),
        }
      })
    },
  }
}

function isHiddenPath(object: JsonObject, path: FieldPath): boolean {
  return path.some((segment, depth) => hides(objectAt(object, path.slice(0, depth)), String(segment)))
}

/** The data of a Secret, also of one inside another resource, and the value of a variable with a telling name. */
function hides(parent: JsonObject, key: string): boolean {
  if (key === 'value') return SENSITIVE_NAME.test(String(parent.name))
  return isSecret(parent) && (key === 'data' || key === 'stringData')
}

function decoded(text: string): string {
  return /^[\w+/]{8,}=*$/.test(text) ? Buffer.from(text, 'base64').toString() : ''
}
