import { fieldChanges } from '@crossweave/pipeline'
import { formatPlace, toYaml } from '@crossweave/pipeline/files'
import { firstFew, formatFieldPath } from '@crossweave/resource'
import { describeEvent, type Event, type History } from '../histories/events.ts'
import { type Finding, HARMS } from './finding.ts'
import { brief } from './scene.ts'

const MAX_DETAILS = 5

export function headlineOf({ harm, place }: Finding): string {
  return `${place ? `${formatPlace(place)}: ` : ''}${HARMS[harm]}`
}

/** The lines under a finding's headline: its XR, what happens, and the harm. */
export function storyOf(finding: Finding): string[] {
  const { xr, details } = finding
  const section = (title: string, lines: string[]) =>
    lines.flatMap((line) => line.split('\n')).map((line, index) => `${(index === 0 ? title : '').padEnd(7)}${line}`)
  return [
    ...section('Given', [toYaml(xr, { sortKeys: false }).trimEnd()]),
    ...section('When', stepsOf(finding)),
    ...section('Then', firstFew(details, MAX_DETAILS)),
  ]
}

/** What happens in a history, one clause for each event. */
export function stepsOf({ xr, events }: History): string[] {
  const all: Event[] = events.some(({ type }) => type === 'create') ? events : [{ type: 'create' }, ...events]
  let { spec } = xr
  return all.map((event, index) => {
    if (event.type === 'create' && index === 0 && all.length > 1) return 'the XR is created, and comes up'
    if (event.type !== 'edit') return describeEvent(event)
    const changes = fieldChanges(spec, event.spec, ['spec']).map(
      ({ path, after }) => `${formatFieldPath(path)} ${after === undefined ? 'is removed' : `becomes ${brief(after)}`}`,
    )
    spec = event.spec
    return `${describeEvent(event)}: ${changes.join(', ')}`
  })
}
