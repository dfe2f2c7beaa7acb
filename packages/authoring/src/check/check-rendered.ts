import { findCycles } from '@crossweave/graph'
import { PipelineError } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import { apiGroup, formatFieldPath, parseFieldPath } from '@crossweave/resource'
import type { Path } from '../json.ts'
import { METADATA } from '../schema/machinery.ts'
import { type Schema, TEXT, withFields } from '../schema/schema.ts'
import { type Violation, validate } from '../schema/validate.ts'
import { fileReference, scriptStepsOf } from '../steps.ts'
import { didYouMean, suggest } from '../suggest.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { locate } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import { placeOfOffset } from './sources.ts'
import type { Subject } from './subject.ts'

/** What is wrong with what a Composition made of one XR. */
export function checkRendered(rehearsal: Rehearsal, subject: Subject): Finding[] {
  return [...failures(rehearsal, subject), ...cycles(rehearsal, subject), ...misfits(rehearsal, subject)]
}

/** The schema of a whole object of a kind. */
export function wholeObject(schema: Schema): Schema {
  return withFields(schema, { apiVersion: TEXT, kind: TEXT, metadata: METADATA })
}

function failures({ failure, origin, xr }: Rehearsal, { manifest, sources }: Subject): Finding[] {
  if (!failure || origin === 'made up') return []
  const report = origin === 'given' ? errorAt : warningAt
  if (!(failure instanceof PipelineError))
    return [report(failure.place ?? manifest.placeOf(), 'render', failure.reason)]

  const step = scriptStepsOf(manifest.value).find(({ name }) => name === failure.step?.name)
  const [, file = '', line, column] =
    /([^\s(]+):(\d+):(\d+)/.exec(failure.message) ?? /()line (\d+), column (\d+)/.exec(failure.message) ?? []
  const named = sources.find(({ isInline, path }) => !isInline && path.endsWith(`/${file.replace(/^(\.\.\/)+/, '')}`))
  const inline =
    step && !fileReference(step.composite) ? sources.find((s) => s.isInline && s.step.name === step.name) : undefined
  const exact = line ? (named ?? inline)?.placeAt(Number(line), Number(column)) : undefined
  const message = failure.message.replace(/^pipeline step ".*?" returned a fatal result: /, '').split('\n')[0]
  return [
    report(
      exact ?? manifest.placeOf(step?.compositePath ?? ['spec', 'pipeline']),
      'render',
      `with ${xr.file}: ${message}`,
    ),
  ]
}

function cycles({ edges, held }: Rehearsal, subject: Subject): Finding[] {
  return findCycles(edges).map((keys) => {
    const links = keys.map((by, index) => {
      const of = keys[(index + 1) % keys.length]
      const [field] =
        edges.find((edge) => edge.by === by && 'resource' in edge.of && edge.of.resource === of)?.fields ?? []
      return {
        to: field?.to,
        text: field?.to ? `${by} ${field.to} reads ${of} ${field.from}` : `${by} waits for ${of}`,
      }
    })
    const route = `cycle ${[...keys, keys[0]].join(' → ')} (${links.map(({ text }) => text).join('; ')})`
    const place = placeOf(subject, keys[0], links[0]?.to ? parseFieldPath(links[0].to) : [])
    return keys.every((key) => held.includes(key))
      ? errorAt(place, 'cycle', `${route}: none of them can ever be created`)
      : warningAt(place, 'cycle', `${route}: Usages cannot order their deletion`)
  })
}

function* misfits(rehearsal: Rehearsal, subject: Subject): Iterable<Finding> {
  const { catalog, composite, sources } = subject
  for (const [key, object] of Object.entries(rehearsal.resources)) {
    const definition = catalog.find(object.apiVersion, object.kind)
    if (!definition) yield* unknownKind(key, String(object.apiVersion), String(object.kind), subject)
    // Whatever the kind, Kubernetes refuses a label that is not a string.
    const schema = wholeObject(definition?.schema ?? { rest: {} })
    const flowing = rehearsal.edges.filter(({ by }) => by === key).flatMap(({ fields }) => fields.map(({ to }) => to))
    for (const violation of validate({ ...object, status: null }, withFields(schema, { status: {} }))) {
      const field = formatFieldPath(violation.path)
      if (
        isProven(
          violation,
          flowing.some((to) => field.startsWith(to)),
        )
      )
        yield toFinding(violation, key, `${key} (${object.kind})`)
    }
  }
  const status = composite?.schema.properties?.get('status')
  for (const violation of status ? validate(rehearsal.status ?? null, status, ['status']) : []) {
    if (isProven(violation, true)) yield toFinding(violation, undefined, 'the XR')
  }

  /** A value that was made up, for the XR or by a simulated provider, says nothing about the script. */
  function isProven({ rule, value }: Violation, mayBeFromProvider: boolean): boolean {
    if (rule === 'unknown') return true
    if (rule === 'missing') return !mayBeFromProvider && rehearsal.origin !== 'made up'
    const isTyped = rule === 'type' && composite !== undefined
    if (!mayBeFromProvider && (rehearsal.origin !== 'made up' || isTyped)) return true
    const literals = typeof value === 'string' ? [`'${value}'`, `"${value}"`] : []
    return sources.some(({ text }) => literals.some((literal) => text.includes(literal)))
  }

  function toFinding({ rule, path, message, suggestion }: Violation, key: string | undefined, owner: string): Finding {
    const place = placeOf(subject, key, rule === 'missing' ? [] : path)
    // A step that was not run may fill the field in.
    const report = rule === 'missing' && subject.hasUnseenSteps ? warningAt : errorAt
    return report(place, 'schema', `${owner}: ${message}`, suggestion)
  }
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
  const place = source ? placeOfOffset(source, source.text.search(quoted)) : placeOf(subject, key, [])
  yield warningAt(
    place,
    'schema',
    `${key}: ${apiVersion} has no known kind ${kind}${didYouMean(suggestion)}`,
    suggestion,
  )
}

function placeOf({ sources, manifest }: Subject, key: string | undefined, path: Path): Place {
  return locate(sources, key, path) ?? manifest.placeOf(scriptStepsOf(manifest.value)[0]?.compositePath)
}
