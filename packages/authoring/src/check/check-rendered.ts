import { findCycles } from '@crossweave/graph'
import { PipelineError } from '@crossweave/pipeline'
import type { Manifest, Place } from '@crossweave/pipeline/files'
import { parseFieldPath } from '@crossweave/resource'
import { scriptStepsOf } from '../steps.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { placeOfField } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import { placeInSources, placeOfOffset } from './sources.ts'
import type { Subject } from './subject.ts'

/** What is wrong with what a Composition made of one XR. */
export function checkRendered(rehearsal: Rehearsal, subject: Subject): Finding[] {
  return [failures, cycles, lostConnection].flatMap((check) => [...check(rehearsal, subject)])
}

function failures({ failure, origin, xr }: Rehearsal, { manifest, sources }: Subject): Finding[] {
  // A path that its resource cannot have is wrong for any XR.
  const isCertain = origin === 'given' || /\b(replaceOn|ignoreChanges) cannot take "/.test(failure?.message ?? '')
  if (!failure || (origin === 'made up' && !isCertain)) return []
  const report = isCertain ? errorAt : warningAt
  if (!(failure instanceof PipelineError))
    return [report(failure.place ?? manifest.placeOf(), 'render', failure.reason)]

  const step = scriptStepsOf(manifest.value).find(({ name }) => name === failure.step?.name)
  const [, file = '', line, column] = /([^\s(]+):(\d+):(\d+)/.exec(failure.message) ?? []
  const exact = line ? placeInSources(sources, step?.name, { file, line: +line, column: Number(column) }) : undefined
  const message = failure.message
    .replace(/^pipeline step ".*?" returned a fatal result: /, '')
    .split('\n')[0]
    ?.replace(exact ? /^\S+:\d+:\d+: / : '', '')
  return [
    report(
      exact ?? (step ? manifest.placeOf(step.compositePath) : placeOfStep(failure, manifest)),
      'render',
      `with ${xr.file}: ${message}`,
    ),
  ]
}

function placeOfStep({ step }: PipelineError, manifest: Manifest): Place {
  return step?.source.manifest.placeOf(step.source.path) ?? manifest.placeOf(['spec', 'pipeline'])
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
    const place = placeOfField(subject, keys[0], links[0]?.to ? parseFieldPath(links[0].to) : [])
    return keys.every((key) => held.includes(key))
      ? errorAt(place, 'cycle', `${route}: none of them can ever be created`)
      : warningAt(place, 'cycle', `${route}: Usages cannot order their deletion`)
  })
}

/** Crossplane publishes the connection details of a legacy XR, and drops those of a modern one without a word. */
function lostConnection({ hasConnection }: Rehearsal, { composite, manifest, sources }: Subject): Finding[] {
  const spec = composite?.schema.properties?.get('spec')?.properties
  const isNamed =
    spec?.has('writeConnectionSecretToRef') ||
    sources.some(({ text }) => /\bconnectionSecret\b/.test(text)) ||
    scriptStepsOf(manifest.value).some(({ input }) => input.writeConnectionSecretToRef)
  const source = sources.find(({ text }) => text.includes('this.connection'))
  if (!hasConnection || !spec || isNamed || !source) return []
  const message = 'these connection details go nowhere: set this.connectionSecret.name to publish them in a Secret'
  return [warningAt(placeOfOffset(source, source.text.indexOf('this.connection')), 'render', message)]
}
