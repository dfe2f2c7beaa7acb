import { isUsage } from '@crossweave/graph'
import { isManaged, type PipelineEvent } from '@crossweave/pipeline'
import { getField, hasLabels, isObject, type KubeObject, parseFieldPath } from '@crossweave/resource'
import type { Harm, Sighting, Verdict } from '../finding.ts'
import { gistOf, type Scene } from '../scene.ts'
import { linesOf } from '../source/lines.ts'
import { joined } from './losses.ts'
import { isPatchWarning, judgePatchWarnings } from './patches.ts'

/** Causes that no real provider could remove. */
const BY_CONSTRUCTION =
  /wait for each other|has no such field|nothing composes "|never writes that|only a legacy XR|connectionSecretKeys|no complete spec\.write|has no Composition|reports no readiness/
/** Sentences that only pass on another one's cause. */
const KNOCK_ON = /is held too|cannot be created$|is stuck too|has not got that|to be ready$/
const DELIBERATE = /\bprotect|is paused|Reconciliation is paused/

/** Judges why an XR that has come to rest, with nothing kept from it and no failure, is not done. */
export function judgeObstacles(scene: Scene, obstacles: readonly string[], events: readonly PipelineEvent[]): Verdict {
  const unpatched = judgePatchWarnings(scene, events)
  // One such warning is enough to explain all that is not ready.
  if (unpatched.length > 0) return { sightings: unpatched, unchecked: [], refusals: [] }
  const isHeldUp =
    events.some(isPatchWarning) || obstacles.some((sentence) => / waits? for |composed yet/.test(sentence))
  const verdict: Verdict = { sightings: [], unchecked: [], refusals: [] }
  const found = new Map<Harm, Sighting[]>()
  const others: string[] = []
  for (const sentence of obstacles) {
    const [, within, own = sentence] = /^in (\S+): ([\s\S]*)/.exec(sentence) ?? []
    const prefix = within ? `${within}/` : ''
    const key = /^(.*?),? (?:is|cannot|waits?|reads|has)\b/.exec(own)?.[1]?.split(', ')[0] ?? ''
    const path = prefix + key
    const harm = harmOf(scene, path, own, isHeldUp)
    if (!harm) {
      if (DELIBERATE.test(own)) verdict.refusals.push(sentence)
      else if (!KNOCK_ON.test(own)) others.push(sentence)
      continue
    }
    const kind = scene.ownerOf(path).owner.desired.get(key)?.kind
    const field = /is invalid: ([\w.[\]]+)/.exec(own)?.[1]
    const sighting: Sighting = {
      harm,
      subjects: [
        `${kind ? scene.familyOf(path, kind) : ''} ${field?.replace(/\d+/g, '') ?? gistOf(own.replace(key, ''))}`,
      ],
      details: [sentence],
      resources: kind ? [path] : [],
      place: scene.placeOf(path, field && /^\w+(\.\w+|\[\d+\])*$/.test(field) ? parseFieldPath(field) : undefined),
    }
    found.set(harm, [...(found.get(harm) ?? []), sighting])
  }
  const invalid = found.get('invalid') ?? []
  // What an invalid resource or an undecided one holds up says nothing more.
  if (invalid.length > 0) found.delete('never-ready')
  else verdict.unchecked.push(...others.map((sentence) => `whether the XR becomes Ready, as here ${sentence}`))
  found.delete('invalid')
  verdict.sightings.push(...invalid, ...[...found.values()].map(joined))
  return verdict
}

/** What would stay for ever if the XR were deleted now. Of a user outside the XR that was not supplied, nothing is known. */
export function judgeDeletion(scene: Scene): Sighting[] {
  if (![...scene.live.values()].some(({ object }) => isUsage(object))) return []
  const blocked = scene.run.overall.deletion.obstacles.flatMap((sentence) => {
    const [, path, users] = /^(.*) stays in use by (.*)$/.exec(sentence) ?? []
    return path && users ? { sentence, path, users: users.split(', ') } : []
  })
  const outsiders = scene.run.supplied.map(({ kind, name }) => `${kind} "${name}"`)
  const isWithin = (path: string, outer: string) => `${path}/`.startsWith(`${outer}/`)
  // A resource is wedged only while one of its users is, so the list is narrowed until it stays the same.
  let wedged = blocked
  let count: number
  const staysForEver = (user: string) =>
    outsiders.includes(user) || wedged.some(({ path }) => isWithin(path, user) || isWithin(user, path))
  do {
    count = wedged.length
    wedged = wedged.filter(({ users }) => users.some(staysForEver))
  } while (wedged.length < count)
  const sightings = wedged.map(
    ({ sentence, path }): Sighting => ({
      harm: 'deletion-wedges',
      subjects: [scene.familyOf(path)],
      details: [`once the XR is deleted, ${sentence}`],
      resources: [path],
      place: scene.placeOf([...scene.live.values()].find(({ object }) => isUsage(object))?.path ?? path),
    }),
  )
  return sightings.length > 0 ? [joined(sightings)] : []
}

/** `isHeldUp` says that some resource is not composed yet, and might be the one that a selector means. */
function harmOf(scene: Scene, path: string, sentence: string, isHeldUp: boolean): Harm | undefined {
  if (/ cannot be (created|updated): /.test(sentence)) return 'invalid'
  if (/a Usage that still is refuses|though nothing composes it/.test(sentence)) return 'deletion-wedges'
  if (BY_CONSTRUCTION.test(sentence)) return 'never-ready'
  const object = scene.live.get(path)?.object
  const [, source] = / for (\S+) connection\b.*does not report that/.exec(sentence) ?? []
  const writer = source && scene.live.get(scene.ownerOf(path).owner.prefix + source)?.object
  const isCertain =
    (writer && isManaged(writer) && !getField(writer, 'spec.writeConnectionSecretToRef.name')) ||
    (object && /no step marks it ready/.test(sentence) && !mayAwaitOtherStatus(scene, path, object)) ||
    (object && !isHeldUp && /cannot resolve references/.test(sentence) && selectsNoSibling(scene, object)) ||
    (object && !isHeldUp && isUsage(object) && /is not ready$/.test(sentence) && selectsNoSibling(scene, object)) ||
    (!isHeldUp && /sets the XR to not ready/.test(sentence) && !madeUpBeyondIds(scene, ''))
  return isCertain ? 'never-ready' : undefined
}

/** Whether a step decides readiness itself, from a status that the real controller may fill in otherwise. */
function mayAwaitOtherStatus(scene: Scene, path: string, object: KubeObject): boolean {
  const { owner, key } = scene.ownerOf(path)
  const decides = owner.steps.some((step) => linesOf(step).some(({ text }) => /\/ready\b|\bready\s*[=:]/i.test(text)))
  const hasChecks = owner.steps.some(({ input }) =>
    [input?.resources ?? []].flat().some((each) => isObject(each) && each.name === key && each.readinessChecks),
  )
  const isDeployment = object.apiVersion === 'apps/v1' && object.kind === 'Deployment'
  const hasUsualStatus = isManaged(object) || isDeployment || !object.status || scene.live.get(path)?.isNested
  return (decides || hasChecks) && (!hasUsualStatus || madeUpBeyondIds(scene, path))
}

function madeUpBeyondIds(scene: Scene, path: string): boolean {
  const telling = /(state|status|phase|health|ready|manifest\b.*)$/i
  return scene.run.overall.madeUp.some(({ key, field }) => key.startsWith(path) && telling.test(field))
}

/** Whether it has a selector that only a resource of the same XR can match, and that none of any kind does. */
function selectsNoSibling(scene: Scene, object: KubeObject): boolean {
  const siblings = [...scene.live.values()].map((each) => each.object).filter((each) => each !== object)
  const isHopeless = (value: unknown): boolean => {
    if (typeof value !== 'object' || value === null) return false
    const { matchControllerRef, matchLabels, policy } = value as Record<string, Record<string, string> | undefined>
    if (!matchControllerRef) return Object.values(value).some(isHopeless)
    return policy?.resolution !== 'Optional' && !siblings.some((each) => hasLabels(each, matchLabels))
  }
  return isHopeless(object.spec)
}
