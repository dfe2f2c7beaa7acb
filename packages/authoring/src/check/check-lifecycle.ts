import type { RunFunction } from '@crossweave/pipeline'
import type { JsonObject } from '@crossweave/proto'
import {
  EXTERNAL_NAME_ANNOTATION,
  type FieldPath,
  formatFieldPath,
  getField,
  parseFieldPath,
  textAt,
} from '@crossweave/resource'
import { didYouMean, fitOf, nearestPath, shapeOf, wholeObject } from '@crossweave/schemas'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { type Origin, overlaps } from './flow/values.ts'
import type { Rehearsal } from './rehearse.ts'
import type { Subject } from './subject.ts'
import { type GivenPath, watchPaths } from './watch-paths.ts'

type Use = GivenPath & { path: FieldPath; object: JsonObject }

/** A longer or shorter name, as `imagePullPolicy` beside `image`, may well be a field that is not written. */
const MAX_SLIP = 2

/** Paths of `ignoreChanges` and `replaceOn` that would do nothing, and replacements that would be refused. */
export async function checkLifecycle(rehearsals: Rehearsal[], subject: Subject, run: RunFunction): Promise<Finding[]> {
  const uses: Use[] = []
  for (const { calls, resources } of rehearsals) {
    for (const call of calls) {
      const trace = subject.traces.get(call.step.name)
      for (const given of trace ? await watchPaths(trace.program, call, run) : []) {
        const object = resources[given.key]
        if (object) uses.push({ ...given, path: parseFieldPath(given.text), object })
      }
    }
  }
  // A loop gives one path to many resources, of which only some may write it.
  const groups = new Map<string, [Use, ...Use[]]>()
  for (const use of uses) {
    const id = JSON.stringify([use.place, use.text, use.object.apiVersion, use.object.kind])
    if (!groups.get(id)?.push(use)) groups.set(id, [use])
  }
  return [...groups.values()].flatMap((group) => wrongPath(group, subject) ?? collision(group[0], uses, subject) ?? [])
}

function wrongPath(group: [Use, ...Use[]], { catalog }: Subject): Finding | undefined {
  const [{ method, text, path, place, object }] = group
  const schema = wholeObject(catalog.schemaOf(object.apiVersion, object.kind)?.schema ?? { rest: {} }, {
    apiVersion: String(object.apiVersion),
    kind: String(object.kind),
  })
  const fit = fitOf(schema, path)
  if (fit === 'lacking') {
    const near = nearestPath(schema, path)
    const suggestion = near && formatFieldPath(near)
    const message = `${object.kind} has no field ${text}, so ${method} does nothing for it${didYouMean(suggestion)}`
    return errorAt(place, 'lifecycle', message, suggestion)
  }

  const written = shapeOf(...group.map((use) => use.object))
  const near = fit === 'open' && fitOf(written, path) === 'lacking' ? nearestPath(written, path) : undefined
  const isSlip = (step: string | number, index: number) =>
    Math.abs(String(step).length - String(near?.at(index - path.length)).length) <= MAX_SLIP
  if (!near || !(near.length > path.length ? near.at(-1) === path.at(-1) : path.every(isSlip))) return undefined
  const suggestion = formatFieldPath(near)
  const message = `${method} has ${text}, which is never written to this ${object.kind}${didYouMean(suggestion)}`
  return warningAt(place, 'lifecycle', message, suggestion)
}

const NAMES = [
  { path: ['metadata', 'name'], member: 'name', what: 'metadata.name' },
  { path: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION], member: 'externalName', what: 'external name' },
]

/** A name that stays as it is when a field of `replaceOn` changes. */
function collision({ method, key, text, path, place, object }: Use, uses: Use[], subject: Subject) {
  if (method !== 'replaceOn' || path[0] === 'kind' || path[0] === 'metadata') return undefined
  const fieldOrigins = originsAt(subject, key, path)
  const value = getField(object, path)
  const follows = (origin: Origin) =>
    origin.type !== 'read' ||
    fieldOrigins.some((other) => other.type === 'read' && overlaps(origin.member, other.member))
  const isNamed = textAt(object, ['metadata', 'generateName']) === undefined
  const fixed = NAMES.slice(isNamed ? 0 : 1).find((name) => {
    const given = textAt(object, name.path)
    if (given === undefined || given.includes(String(value))) return false
    const origins = [...originsAt(subject, key, name.path), ...originsAt(subject, key, [name.member])]
    return !origins.some((origin) => origin.type !== 'turn' && origin.type !== 'text' && follows(origin))
  })
  // Whoever lists the name too means to change both at once.
  const isListed = uses.some((use) => use.key === key && use.method === method && use.text === 'metadata.name')
  if (!fixed || (isListed && fixed.member === 'name')) return undefined
  const message = `${key} cannot be replaced for ${text}, as its ${fixed.what} would stay the same: make that from ${text}, or leave it out`
  return warningAt(place, 'lifecycle', message)
}

function originsAt({ traces }: Subject, key: string, path: FieldPath): Origin[] {
  const member = ['resources', key, ...path]
  return [...traces.values()]
    .flatMap(({ effects }) => effects)
    .flatMap((effect) => (effect.type === 'write' && overlaps(effect.member, member) ? effect.origins : []))
}
