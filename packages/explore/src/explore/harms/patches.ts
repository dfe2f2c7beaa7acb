import type { PipelineEvent, Step } from '@crossweave/pipeline'
import type { JsonObject } from '@crossweave/proto'
import { objectsAt, textAt } from '@crossweave/resource'
import type { Sighting } from '../finding.ts'
import { gistOf, type Scene } from '../scene.ts'
import { hasPatches, linesOf } from '../source/lines.ts'

const HOLDS =
  /^(?:not adding new composed resource|cannot render FromComposite patches for composed resource) "([^"]+)"/
const LACKS = /(\S+): no such (?:field|element)/
const FROM_ELSEWHERE = /Environment/

/** Whether patches are held up, which they tell only in a warning. */
export function isPatchWarning({ message }: PipelineEvent): boolean {
  return HOLDS.test(message) || /^cannot (render ToComposite|check readiness)|^composed resource "/.test(message)
}

/** The resources that a patch keeps from being composed, for a reason that no provider could remove. */
export function judgePatchWarnings(scene: Scene, events: readonly PipelineEvent[]): Sighting[] {
  return events.flatMap(({ message, step = '' }): Sighting[] => {
    const key = HOLDS.exec(message)?.[1]
    if (key === undefined || FROM_ELSEWHERE.test(message)) return []
    const { owner } = scene.ownerOf(step)
    const patches = owner.steps.flatMap((each) => patchesOf(each, key))
    const lacking = LACKS.exec(message)?.[1]
    const sources = lacking ? [lacking] : sourcesOf(patches[Number(/at index (\d+)/.exec(message)?.[1])])
    const mayCome = (field: string) => field.startsWith('status') && (!lacking || mayWrite(owner.steps, field))
    if (sources.some(mayCome) || (lacking && mayWrite(owner.steps, lacking))) return []
    const path = owner.prefix + key
    const harm = lacking && !scene.live.has(path) ? 'never-ready' : 'fails'
    const details = [owner.prefix ? `in ${owner.prefix.slice(0, -1)}: ${message}` : message]
    return [{ harm, subjects: [`${key} ${gistOf(message)}`], details, resources: [path], place: scene.placeOf(path) }]
  })
}

/** With the patches of each set in its place, as messages count them. With no key, those of every resource. */
function patchesOf(step: Step, key?: string): JsonObject[] {
  const sets = objectsAt(step.input, 'patchSets')
  return (hasPatches(step) ? objectsAt(step.input, 'resources') : [])
    .filter(({ name }) => key === undefined || name === key)
    .flatMap((resource) => objectsAt(resource, 'patches'))
    .flatMap((patch): JsonObject[] =>
      patch.type === 'PatchSet'
        ? objectsAt(
            sets.findLast(({ name }) => name === patch.patchSetName),
            'patches',
          )
        : [patch],
    )
}

function sourcesOf(patch: JsonObject | undefined): string[] {
  return [patch, ...objectsAt(patch, 'combine.variables')].flatMap((each) => textAt(each, 'fromFieldPath') ?? [])
}

/** Whether any step could write this field of the XR. The message names only as much of the path as it could follow. */
function mayWrite(steps: readonly Step[], field: string): boolean {
  const overlaps = (to: string) =>
    `${to}.`.startsWith(`${field}.`) ||
    to.startsWith(`${field}[`) ||
    field.startsWith(`${to}.`) ||
    field.startsWith(`${to}[`)
  return steps.some((step) => {
    const written = [...patchesOf(step), ...objectsAt(step.input, 'environment.patches')].filter(({ type }) =>
      /ToComposite/.test(String(type)),
    )
    const isOther = field.startsWith('status') && linesOf(step).some(({ text }) => text.includes('status'))
    return (
      isOther || written.some((patch) => overlaps(textAt(patch, 'toFieldPath') ?? textAt(patch, 'fromFieldPath') ?? ''))
    )
  })
}
