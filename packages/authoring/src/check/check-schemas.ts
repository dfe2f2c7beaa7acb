import { apiGroup, formatFieldPath } from '@crossweave/resource'
import {
  didYouMean,
  METADATA,
  type Schema,
  suggest,
  TEXT,
  type Violation,
  validate,
  withFields,
} from '@crossweave/schemas'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { placeOfField } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import { placeOfOffset } from './sources.ts'
import type { Subject } from './subject.ts'

/** Where the resources and the status that were rendered for one XR do not fit their schemas. */
export function* checkSchemas(rehearsal: Rehearsal, subject: Subject): Iterable<Finding> {
  const { catalog, composite, sources, hasUnseenSteps } = subject
  const isMadeUp = rehearsal.origin === 'made up'
  for (const [key, object] of Object.entries(rehearsal.resources)) {
    const definition = catalog.find(object.apiVersion, object.kind)
    if (!definition) yield* unknownKind(key, String(object.apiVersion), String(object.kind), subject)
    // Whatever the kind, Kubernetes refuses a label that is not a string.
    const schema = withFields(wholeObject(definition?.schema ?? { rest: {} }), { status: {} })
    const fed = rehearsal.edges.filter(({ by }) => by === key).flatMap(({ fields }) => fields.map(({ to }) => to))
    for (const violation of validate(object, schema)) {
      const isFed = fed.some((to) => to !== '' && formatFieldPath(violation.path).startsWith(to))
      yield* judge(violation, isFed, key, `${key} (${object.kind})`)
    }
  }
  const status = composite?.schema.properties?.get('status') ?? {}
  for (const violation of validate(rehearsal.status ?? null, status, ['status'])) {
    yield* judge(violation, true, undefined, 'the XR')
  }

  /** A value that was made up, by a simulated provider or for the XR, says little about the script. */
  function judge(violation: Violation, mayBeFromProvider: boolean, key: string | undefined, owner: string): Finding[] {
    const { rule, path, value, message, suggestion } = violation
    const literals = typeof value === 'string' ? [`'${value}'`, `"${value}"`] : []
    const isWritten = rule === 'unknown' || sources.some(({ text }) => literals.some((each) => text.includes(each)))
    if (!isWritten && (mayBeFromProvider || (isMadeUp && (rule === 'value' || !composite)))) return []
    // A real XR may do better, and a step that was not run may fill a field in.
    const isCertain = isWritten || (!isMadeUp && !(rule === 'missing' && hasUnseenSteps))
    const place = placeOfField(subject, key, rule === 'missing' ? [] : path)
    return [(isCertain ? errorAt : warningAt)(place, 'schema', `${owner}: ${message}`, suggestion)]
  }
}

/** The schema of a whole object of a kind. */
export function wholeObject(schema: Schema): Schema {
  return withFields(schema, { apiVersion: TEXT, kind: TEXT, metadata: METADATA })
}

/** A kind with no schema is fine, unless it is a near miss for one that has. */
function* unknownKind(key: string, apiVersion: string, kind: string, subject: Subject): Iterable<Finding> {
  const { kinds } = subject.catalog
  const siblings = kinds.filter((known) => apiGroup(known.apiVersion) === apiGroup(apiVersion))
  const version = siblings.find((known) => known.kind === kind)?.apiVersion
  const near = suggest(
    kind,
    siblings.map((known) => known.kind),
  )
  const suggestion = version ?? (near && Math.abs(near.length - kind.length) <= 1 ? near : undefined)
  if (!suggestion) return
  const quoted = new RegExp(`['"\`]${(version ? apiVersion : kind).replace(/[^\w]/g, '\\$&')}['"\`]`)
  const source = subject.sources.find(({ text }) => quoted.test(text))
  const place = source ? placeOfOffset(source, source.text.search(quoted)) : placeOfField(subject, key, [])
  yield warningAt(
    place,
    'schema',
    `${key}: ${apiVersion} has no known kind ${kind}${didYouMean(suggestion)}`,
    suggestion,
  )
}
