import { isDeepStrictEqual } from 'node:util'
import { comparable, differencesBetween, fieldChanges, MASK } from '@crossweave/pipeline/review'
import { type JsonObject, type JsonValue, RESERVED_CONDITION_TYPES } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, getField, type KubeObject, objectAt, objectsAt } from '@crossweave/resource'
import type { Difference } from './model.ts'
import type { State } from './side.ts'

/** Crossplane's own conditions, and the one in which a script says what it waits for. */
const NOT_COMPARED = [...RESERVED_CONDITION_TYPES, 'ResourcesComposed']
const SECRET_REFERENCE = ['spec', 'writeConnectionSecretToRef']

/** All that differs between two states. Secrets are not hidden yet. */
export function differencesOf(before: State, after: State, when: Difference['when'] = 'settled'): Difference[] {
  const of = (part: Difference['part'], first: JsonValue | undefined, second: JsonValue | undefined, at: FieldPath) =>
    fieldChanges(first, second, at).map((change) => ({ when, part, ...change }))
  const hasDetails = Object.keys({ ...before.connection, ...after.connection }).length > 0
  const destination = ({ xr }: State) => (hasDetails ? getField(xr, SECRET_REFERENCE) : undefined)
  return [
    ...resourceDifferences(before, after, when),
    // The API server stores no null in a status.
    ...of('status', statusOf(before), statusOf(after), ['status']).filter(
      (each) => (each.before ?? each.after ?? null) !== null,
    ),
    ...of('condition', conditionsOf(before), conditionsOf(after), []),
    ...of('connection', before.connection, after.connection, ['connection']),
    ...of('connection', destination(before), destination(after), SECRET_REFERENCE),
    ...of('readiness', before.isReady, after.isReady, []),
  ]
}

export function resourceDifferences(before: State, after: State, when: Difference['when']): Difference[] {
  return [...new Set([...before.resources.keys(), ...after.resources.keys()])].flatMap((resource): Difference[] => {
    const [first, second] = [before.resources.get(resource), after.resources.get(resource)]
    const common = { when, resource, kind: (first ?? second)?.kind }
    if (first && second)
      return differencesBetween(first, second).map((change) => ({ ...common, part: 'field', ...change }))
    return [{ ...common, part: 'resource', path: [], ...(first ? { before: first.kind } : { after: second?.kind }) }]
  })
}

/** Neither nothing, nor what a template prints for nothing. */
export function isRealValue(value: Difference['before']): boolean {
  return value !== undefined && value !== null && value !== '' && !/<no value>|<nil>|%!/.test(JSON.stringify(value))
}

/** Whether there is such a value anywhere in it. To lose an empty map is to lose nothing. */
export function holdsRealValue(value: Difference['before']): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).some(holdsRealValue) : isRealValue(value)
}

/** Tells one place from any other, within one XR. */
export function placeOf({ part, resource = '', path }: Difference): string {
  return [part, resource, formatFieldPath(path)].join(' ')
}

/** The same for differences that are likely to have one cause. Keys and indexes vary with the XR. */
export function signatureOf({ when, part, kind, path, before, after }: Difference): string {
  const steps = path.map((step) => (typeof step === 'number' ? '*' : step))
  const isWhole = part === 'resource' || part === 'outcome'
  return JSON.stringify([when, part, kind, steps.slice(0, 3), isWhole && [before === undefined, after === undefined]])
}

/** A value that is a secret on either side is hidden on both, and so is a key that was made of one. */
export function withoutSecrets(differences: readonly Difference[], ...states: [State, State]): Difference[] {
  const shownObjects = new Map<string | undefined, (JsonObject | undefined)[][]>()
  const objectsOf = (key: string | undefined) => {
    const pairs =
      shownObjects.get(key) ??
      states.map(({ xr, resources, hide }) => {
        const resource = key === undefined ? undefined : resources.get(key)
        const plain = key === undefined ? xr : resource && comparable(resource)
        return [plain, plain && hide(plain, key)]
      })
    shownObjects.set(key, pairs)
    return pairs
  }
  return differences.map((difference) => {
    const { part, resource, path } = difference
    if (part === 'connection' && path[0] === 'connection') return masked(difference, path)
    if (part === 'condition') {
      const [before, after] = states.map(({ xr, hide }) => getField(conditionsOf({ xr: hide(xr) }), path))
      return { ...difference, ...(before !== undefined && { before }), ...(after !== undefined && { after }) }
    }
    if (part !== 'field' && part !== 'status') return difference
    const pairs = objectsOf(resource)
    const lost = path.findIndex((_, depth) => {
      const at = path.slice(0, depth + 1)
      return pairs.some(([plain, shown]) => getField(plain, at) !== undefined && getField(shown, at) === undefined)
    })
    if (lost >= 0) return masked(difference, [...path.slice(0, lost), MASK])
    const [before, after] = pairs.map(([, shown]) => getField(shown, path))
    const isPlain = isDeepStrictEqual([before, after], [difference.before, difference.after])
    return isPlain ? difference : masked(difference, path)
  })
}

function masked(difference: Difference, path: FieldPath): Difference {
  const { before, after } = difference
  return {
    ...difference,
    path,
    ...(before !== undefined && { before: MASK }),
    ...(after !== undefined && { after: MASK }),
  }
}

function statusOf({ xr }: State): JsonObject {
  const { conditions, connectionDetails, ...own } = objectAt(xr, 'status')
  return own
}

function conditionsOf({ xr }: { xr: KubeObject }): JsonObject {
  const own = objectsAt(xr, 'status.conditions').filter(({ type }) => !NOT_COMPARED.includes(String(type)))
  return Object.fromEntries(
    own.map(({ type, status, reason, message }) => [type, [status, reason, message].filter(Boolean).join(' ')]),
  )
}
