import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { isObject, listAt, textAt } from '@crossweave/resource'
import { describeEvent, type Event, type History } from '../histories/events.ts'
import { distinct } from '../seen.ts'
import { type Exploration, findingOf } from './explore.ts'
import type { Explorer } from './explorer.ts'
import { HARMS } from './finding.ts'

export type Replayed = Pick<Exploration, 'findings' | 'refusals' | 'unchecked'>

const hasResource = (event: JsonObject) => typeof event.resource === 'string'
const always = () => true
/** For each type of event, whether one has all that it needs. */
const IS_WHOLE: Record<Event['type'], (event: JsonObject) => boolean> = {
  create: always,
  slow: always,
  restore: always,
  wait: always,
  recover: (event) => event.resource === undefined || hasResource(event),
  stall: (event) => hasResource(event) && ['silent', 'creating', 'unready', 'hollow'].includes(String(event.at)),
  fail: hasResource,
  flap: hasResource,
  delete: hasResource,
  'lose-status': hasResource,
  'lose-connection': hasResource,
  withhold: ({ object }) => ['apiVersion', 'kind', 'name'].every((field) => textAt(object, [field])),
  edit: ({ spec }) => isObject(spec),
}

/** Plays one history, and gives all the harm that it does. */
export async function replay(explorer: Explorer, history: History): Promise<Replayed> {
  const wrong = history.events.find((event) => !isEvent(event as JsonValue))
  if (wrong !== undefined) throw new InputError(`${JSON.stringify(wrong)} is no event`)
  const { stage, verdict } = await explorer.play(history)
  const { sightings, isBlocked, ...notes } = verdict
  notes.unchecked.push(
    ...stage.passedOver.map((event) => `what follows when ${describeEvent(event)}, which could not happen`),
  )
  const harms = distinct(sightings, ({ harm, subjects }) => `${harm} ${subjects[0]}`)
  return { findings: harms.map((each) => findingOf(each, history)), ...notes }
}

/** Plays the histories of earlier findings, and gives those of the findings that are still there. */
export async function replayAll(
  explorer: Explorer,
  earlier: readonly (History & { harm?: string })[],
): Promise<Exploration> {
  if (earlier.length > 0 && !earlier.some(({ xr }) => explorer.xrs.accepts(xr))) {
    throw new InputError('no finding could be replayed, as the XRD refuses the XR of each')
  }
  const all: Replayed[] = []
  for (const { xr, events, harm } of earlier) {
    if (!explorer.xrs.accepts(xr)) {
      all.push({ findings: [], refusals: [], unchecked: [`finding ${all.length + 1}, as the XRD refuses its XR`] })
      continue
    }
    const { findings, ...notes } = await replay(explorer, { xr, events })
    const same = findings.filter((each) => harm === undefined || each.harm === harm)
    // A pipeline that now fails does no other harm, and is not mended either.
    all.push({ findings: same.length > 0 ? same : findings.filter((each) => each.harm === 'fails'), ...notes })
  }
  const once = <T>(items: T[]) => distinct(items, (item) => JSON.stringify(item))
  return {
    findings: once(all.flatMap(({ findings }) => findings)),
    omitted: 0,
    xrs: once(earlier.map(({ xr }) => xr)).length,
    histories: earlier.length,
    neverVaried: [],
    refusals: once(all.flatMap(({ refusals }) => refusals)),
    unchecked: once(all.flatMap(({ unchecked }) => unchecked)),
  }
}

/** The histories in a file that holds a search's JSON, or single findings. */
export function readHistories(manifests: readonly Manifest[]): (History & { harm?: string })[] {
  if (manifests.length === 0) throw new InputError('the file to replay is empty')
  return manifests.flatMap((manifest) => {
    const { value } = manifest
    const paths = Array.isArray(value.findings) ? value.findings.map((_, index) => ['findings', index]) : [[]]
    return paths.map((path) => {
      const found = path.length > 0 ? listAt(value, ['findings'])[Number(path[1])] : value
      if (!isObject(found) || !isObject(found.xr) || !Array.isArray(found.events)) {
        throw new InputError(
          'expected what explore --json prints, or an object with xr and events',
          manifest.placeOf(path),
        )
      }
      const wrong = found.events.findIndex((event) => !isEvent(event))
      if (wrong >= 0) throw new InputError('this is no event', manifest.placeOf([...path, 'events', wrong]))
      if (found.harm !== undefined && !Object.hasOwn(HARMS, String(found.harm))) {
        throw new InputError(
          `the harm must be one of ${Object.keys(HARMS).join(', ')}`,
          manifest.placeOf([...path, 'harm']),
        )
      }
      return { xr: found.xr, events: found.events as Event[], harm: textAt(found, ['harm']) }
    })
  })
}

function isEvent(value: JsonValue): boolean {
  return isObject(value) && Object.hasOwn(IS_WHOLE, String(value.type)) && IS_WHOLE[value.type as Event['type']](value)
}
