import type { Wait } from '@crossweave/graph'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { scalarFor } from '@crossweave/schemas'
import type { Step } from '../host/steps.ts'
import { objectAt, objectsAt, textAt } from '../json.ts'

/** A field of a composed resource that patch-and-transform reads. Unlike a script, it does not say when one is missing. */
export type PatchRead = Wait & {
  of: { resource: string }
  /** The value is copied as it is. */
  copied?: true
  /** The only value that will do. */
  expected?: JsonValue
}

const TO_XR = ['ToCompositeFieldPath', 'CombineToComposite']
const TO_ENVIRONMENT = ['ToEnvironmentFieldPath', 'CombineToEnvironment']
const known = new WeakMap<Step, PatchRead[]>()

/** What a step's patches, connection details and readiness checks read of what providers report. */
export function patchReadsOf(step: Step): PatchRead[] {
  const reads = known.get(step) ?? (step.input?.kind === 'Resources' ? readsOfInput(step.input) : [])
  known.set(step, reads)
  return reads
}

function readsOfInput(input: JsonObject): PatchRead[] {
  const sets = new Map(objectsAt(input, 'patchSets').map((set) => [set.name, objectsAt(set, 'patches')]))
  return objectsAt(input, 'resources').flatMap((template) => {
    const patches = objectsAt(template, 'patches').flatMap((patch): JsonObject[] =>
      patch.type === 'PatchSet' ? (sets.get(patch.patchSetName) ?? []) : [patch],
    )
    return [
      ...withMatches(patches.flatMap(readsOfPatch), String(template.name)),
      ...objectsAt(template, 'connectionDetails').flatMap(readsOfDetail),
      ...objectsAt(template, 'readinessChecks').flatMap(readsOfCheck),
    ]
      .filter(({ from }) => /^(status|connection)\./.test(from))
      .map((read) => ({ ...read, of: { resource: String(template.name) } }))
  })
}

type Read = Omit<PatchRead, 'of'> & { pattern?: string }

/** A field that Regexp transforms take apart must match them all. A pattern with its gaps filled in usually does. */
function withMatches(reads: readonly Read[], key: string): Omit<PatchRead, 'of'>[] {
  return reads.map(({ pattern, ...read }) => {
    if (pattern === undefined) return read
    const patterns = reads.flatMap((each) => (each.from === read.from && each.pattern) || [])
    const filled = patterns.map((each) =>
      each
        .replace(/(\\d|\[0-9\])([+*]|\{12\})/g, '123456789012')
        .replace(/(\.|\\w|\[[^\]]+\])[+*]\??/g, () => key)
        .replace(/\\(.)|[()^$]/g, '$1'),
    )
    const allOf = patterns.map((each) => ({ pattern: each }))
    return { ...read, expected: scalarFor({ type: 'string', pattern: patterns[0], allOf }, filled) }
  })
}

function readsOfPatch(patch: JsonObject): Read[] {
  const type = String(patch.type)
  if (![...TO_XR, ...TO_ENVIRONMENT].includes(type)) return []
  const from = textAt(patch, 'fromFieldPath')
  const target = TO_XR.includes(type) ? (textAt(patch, 'toFieldPath') ?? from) : undefined
  const to = target === undefined ? {} : { to: target }
  if (from === undefined) {
    return objectsAt(patch, 'combine.variables').map(({ fromFieldPath }) => ({ from: String(fromFieldPath), ...to }))
  }
  const [first] = objectsAt(patch, 'transforms')
  if (!first) return [{ from, ...to, copied: true }]
  // Any other value would make the transform fail.
  if (first.type === 'map') return [{ from, ...to, expected: Object.keys(objectAt(first, 'map'))[0] }]
  if (first.type === 'math') return [{ from, ...to, usedAs: 'number' }]
  const pattern = getField(first, 'string.type') === 'Regexp' ? textAt(first, 'string.regexp.match') : undefined
  if (pattern) return [{ from, ...to, pattern }]
  if (getField(first, 'string.type') === 'Join') return [{ from, ...to, usedAs: 'list' }]
  return [{ from, ...to }]
}

function readsOfDetail(detail: JsonObject): Read[] {
  const key = textAt(detail, 'fromConnectionSecretKey')
  const from = key === undefined ? textAt(detail, 'fromFieldPath') : `connection.${key}`
  return from === undefined ? [] : [{ from, to: `connection.${detail.name ?? key}` }]
}

function readsOfCheck(check: JsonObject): Read[] {
  if (check.type === 'MatchCondition') {
    const { type = 'Ready', status = 'True' } = objectAt(check, 'matchCondition')
    return [{ from: 'status.conditions', expected: { type, status, reason: 'Available' } }]
  }
  const from = textAt(check, 'fieldPath')
  const values: Record<string, JsonValue | undefined> = {
    MatchString: check.matchString,
    MatchInteger: check.matchInteger,
    MatchTrue: true,
    MatchFalse: false,
  }
  return from === undefined || check.type === 'None' ? [] : [{ from, expected: values[String(check.type)] }]
}
