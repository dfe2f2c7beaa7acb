import { isUsage } from '@crossweave/graph'
import { checkWritten, nameProblem, restsOn, scopeProblem } from '@crossweave/pipeline/schemas'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { apiGroup, formatFieldPath, metadataOf } from '@crossweave/resource'
import { checkObject, checkStatus, didYouMean, suggest, type Violation } from '@crossweave/schemas'
import { stepsOf } from '../steps.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { placeOfField } from './locate.ts'
import type { Example, Rehearsal } from './rehearse.ts'
import { placeOfOffset } from './sources.ts'
import type { Subject } from './subject.ts'

interface Context {
  /** What the type check found. One mistake gets one finding, so these may be added to. */
  typeErrors: readonly Finding[]
  onNote(note: string): void
}

const MAX_NAMED = 8

/** Where the resources and the status that were rendered for one XR do not fit their schemas. */
export function* checkSchemas(rehearsal: Rehearsal, subject: Subject, context: Context): Iterable<Finding> {
  const { catalog, composite, manifest } = subject
  const isXrNamespaced = composite?.isNamespaced ?? (metadataOf(rehearsal.xr.value).namespace ? true : undefined)
  const isServerSide = stepsOf(manifest.value).length > 0
  const judge = judgeFor(rehearsal, subject, context)
  const note = (kind: unknown, unchecked: string[]) => {
    for (const what of unchecked) context.onNote(`${kind}: could not check ${what}`)
  }
  const unknown = new Set<string>()
  for (const [key, object] of Object.entries(rehearsal.resources)) {
    const kind = catalog.schemaOf(object.apiVersion, object.kind)
    const owner = `${key} (${object.kind})`
    const unserved = !kind && catalog.whyUnserved({ apiVersion: String(object.apiVersion), kind: String(object.kind) })
    if (unserved) {
      yield errorAt(placeOfField(subject, key, ['apiVersion']), 'schema', `${key}: ${unserved}`)
      continue
    }
    // Usages are seldom the author's own, so nobody should be sent to look for their CRD.
    if (!kind && !isUsage(object)) unknown.add(String(object.kind))
    if (!kind) yield* unknownKind(key, String(object.apiVersion), String(object.kind), subject)
    const scope = scopeProblem(object, kind, isXrNamespaced)
    if (scope) yield errorAt(placeOfField(subject, key, []), 'schema', `${owner}: ${scope}`)

    const { violations, unchecked } = checkObject(object, kind, { isServerSide })
    note(object.kind, unchecked)
    const fed = rehearsal.edges.filter(({ by }) => by === key).flatMap(({ fields }) => fields.map(({ to }) => to))
    for (const violation of withNameProblem(violations, object)) {
      const isFed = fed.some((to) => to !== '' && formatFieldPath(violation.path).startsWith(to))
      yield* judge(violation, isFed || restsOn(violation.value, rehearsal.madeUp), key, owner)
    }
  }
  if (composite && rehearsal.status) {
    const { violations, unchecked } = checkStatus({ status: rehearsal.status }, composite, { isServerSide })
    note(composite.kind, unchecked)
    for (const violation of violations) yield* judge(violation, true, undefined, 'the XR')
  }
  if (unknown.size === 0) return
  const names = [...[...unknown].sort().slice(0, MAX_NAMED), ...(unknown.size > MAX_NAMED ? ['…'] : [])].join(', ')
  context.onNote(
    `${manifest.file} composes kinds with no schema here, whose fields were not checked: ${names}; pass --crd`,
  )
}

/** Where an example XR or claim does not fit its XRD. */
export function checkExample({ xr, origin }: Example, { catalog }: Subject, onNote: Context['onNote']): Finding[] {
  const kind = catalog.find(xr.value.apiVersion, xr.value.kind)
  if (!kind) return []
  const { mistakes, unchecked } = checkWritten(xr, kind)
  for (const what of unchecked) onNote(`${kind.kind}: could not check ${what}`)
  const report = origin === 'given' ? errorAt : warningAt
  return mistakes.map(({ place, message, suggestion }) => report(place, 'schema', message, suggestion))
}

/** A value that was made up, by a simulated provider or for the XR, says little about the Composition. */
function judgeFor({ origin }: Rehearsal, subject: Subject, { typeErrors }: Context) {
  const { composite, sources, manifest, hasUnseenSteps } = subject
  const isMadeUp = origin === 'made up'
  const texts = sources.length > 0 ? sources.map(({ text }) => text) : [JSON.stringify(manifest.value.spec)]
  return (violation: Violation, mayBeFromProvider: boolean, key: string | undefined, owner: string): Finding[] => {
    const { rule, path, value, message, suggestion } = violation
    const isWritten = rule === 'unknown' || (rule !== 'rule' && texts.some((text) => holdsLiteral(text, value)))
    const restsOnXr = rule === 'value' || rule === 'rule' || !composite
    if (!isWritten && (mayBeFromProvider || (isMadeUp && restsOnXr))) return []
    const place = placeOfField(subject, key, rule === 'missing' ? [] : path)
    const typeError =
      violation.showsInTypes && typeErrors.find(({ file, line }) => file === place.file && line === place.line)
    // TypeScript names the two types, and not the field.
    if (typeError && rule === 'type' && /not assignable.*'\.$/.test(typeError.message))
      typeError.message += ` In ${owner}, ${message}`
    if (typeError) return []
    // A real XR may do better, and a step that was not run may fill a field in.
    const isCertain = isWritten || (!isMadeUp && !(hasUnseenSteps && (rule === 'missing' || rule === 'rule')))
    // Resources mode applies with plain patches, from which the API server drops what it does not know.
    const isDropped = rule === 'unknown' && stepsOf(manifest.value).length === 0
    return [(isCertain && !isDropped ? errorAt : warningAt)(place, 'schema', `${owner}: ${message}`, suggestion)]
  }
}

function holdsLiteral(text: string, value: JsonValue | undefined): boolean {
  // Providers and made-up XRs give small numbers, which any script holds too.
  if (typeof value === 'number') return value > 9 && new RegExp(`[=:]\\s*${value}\\b`).test(text)
  return typeof value === 'string' && [`'${value}'`, `"${value}"`].some((literal) => text.includes(literal))
}

/** Crossplane has a rule of its own for names, which is stricter than the API server's for a few kinds. */
function withNameProblem(violations: Violation[], object: JsonObject): Violation[] {
  const says = violations.some(({ path }) => path.join('.') === 'metadata.name') ? undefined : nameProblem(object)
  const { name } = metadataOf(object)
  return says ? [...violations, { rule: 'value', path: ['metadata', 'name'], value: name, message: says }] : violations
}

/** A kind with no schema is fine, unless it is a near miss for one that has. */
function* unknownKind(key: string, apiVersion: string, kind: string, subject: Subject): Iterable<Finding> {
  const { kinds } = subject.catalog
  const siblings = kinds.filter((known) => apiGroup(known.apiVersion) === apiGroup(apiVersion))
  // `v1` for a Deployment is as common a slip as any.
  const moved = apiVersion === 'v1' ? kinds.find((known) => known.kind === kind) : undefined
  const version = (siblings.find((known) => known.kind === kind) ?? moved)?.apiVersion
  const near = suggest(
    kind,
    siblings.map((known) => known.kind),
  )
  const suggestion = version ?? (near && Math.abs(near.length - kind.length) <= 1 ? near : undefined)
  if (!suggestion) return
  const quoted = new RegExp(`['"\`]${(version && !moved ? apiVersion : kind).replace(/[^\w]/g, '\\$&')}['"\`]`)
  const source = subject.sources.find(({ text }) => quoted.test(text))
  const place = source ? placeOfOffset(source, source.text.search(quoted)) : placeOfField(subject, key, [])
  const message = `${key}: ${apiVersion} has no known kind ${kind}${didYouMean(suggestion)}`
  yield warningAt(place, 'schema', message, suggestion)
}
