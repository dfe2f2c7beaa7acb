import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isSecret } from '../host/store.ts'
import { isObject, objectAt } from '../json.ts'

const SENSITIVE_WORD = /(password|passwd|passphrase|token|secret|(private|api|access|secret)[-_]?key|credentials?)$/i
/** A list or a map of secrets. Not `secrets`, which as a rule holds names. */
const SENSITIVE_PLURAL = /(password|passphrase|(?<!(max|min|num)[-_]?)token|(private|api|access|secret)[-_]?key)s$/i
/** As in `DB_PASS` and `dbPwd`, and not in `bypass`. */
const SENSITIVE_SHORT = /(^|[-_.])(pass|pwd?|PASS|PWD?)$|(Pass|Pwd)$/
/** A field that only wraps what its parent names, as in `password.value`. */
const WRAPPER = /^(values?|data|text|plain(text)?|literal|inline|raw|content|base64)$/i

function isSensitive(name: unknown): boolean {
  return [SENSITIVE_WORD, SENSITIVE_PLURAL, SENSITIVE_SHORT].some((pattern) => pattern.test(String(name)))
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

/**
 * Whether the place of a value shows it to be a secret, wherever it came from: it is a Secret's data, also of a Secret
 * inside another resource, or it is a field or a variable with a name such as `password`.
 */
export function isSecretPlace(object: JsonObject, path: FieldPath): boolean {
  const names = path.filter((segment) => typeof segment === 'string').filter((name) => !WRAPPER.test(name))
  if (isSensitive(names.at(-1)) || SENSITIVE_PLURAL.test(names.at(-2) ?? '')) return true
  return path.some((segment, depth) => {
    const parent = objectAt(object, path.slice(0, depth))
    if (segment === 'value') return isSensitive(parent.name)
    // kubectl apply leaves a copy of the data in an annotation.
    return isSecret(parent) && (segment === 'data' || segment === 'stringData' || path[depth + 2] === LAST_APPLIED)
  })
}

/**
 * The text of a value that a Secret or the connection details hold under a key such as `password` or `tls.key`.
 * Their other values, such as a user name or a port, are as a rule in plain sight elsewhere.
 */
export function passwordAt(outputs: JsonObject, path: FieldPath, value: string): string | undefined {
  const key = String(path.at(-1))
  if (!isSensitive(key) && !/(key|pass|pw)$/i.test(key)) return undefined
  if (path[0] === 'connection') return value
  if (!isSecret(objectAt(outputs, path.slice(0, -2)))) return undefined
  return path.at(-2) === 'data' ? Buffer.from(value, 'base64').toString() : value
}

/** The Secrets in `json`, at any depth: a provider-kubernetes Object has one as its manifest. */
export function secretsIn(json: JsonValue): JsonObject[] {
  const secrets: JsonObject[] = []
  const visit = (value: JsonValue | undefined) => {
    if (typeof value !== 'object' || value === null) return
    if (isObject(value) && isSecret(value)) secrets.push(value)
    else for (const inner of Object.values(value)) visit(inner)
  }
  visit(json)
  return secrets
}
