import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { isSecret } from '../host/store.ts'
import { isObject, objectAt } from '../json.ts'

const SENSITIVE_NAME = /(password|passwd|passphrase|token|secret|(private|api|access|secret)[-_]?key|credentials?)$/i

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'

/**
 * Whether the place of a value shows it to be a secret, wherever it came from: it is a Secret's data, also of a Secret
 * inside another resource, or it is a field or a variable with a name such as `password`.
 */
export function isSecretPlace(object: JsonObject, path: FieldPath): boolean {
  if (SENSITIVE_NAME.test(String(path.findLast((segment) => typeof segment === 'string')))) return true
  return path.some((segment, depth) => {
    const parent = objectAt(object, path.slice(0, depth))
    if (segment === 'value') return SENSITIVE_NAME.test(String(parent.name))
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
  if (!SENSITIVE_NAME.test(key) && !/(key|pass|pw)$/i.test(key)) return undefined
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
