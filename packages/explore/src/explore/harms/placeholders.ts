import { isUsage } from '@crossweave/graph'
import { restsOn, type XrView } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import type { Sighting } from '../finding.ts'
import { fieldPattern, type Scene } from '../scene.ts'
import { textOf } from '../source/lines.ts'
import { lineOf, placeOf, readsStatus } from '../source/locate.ts'

/** What Go writes for a value that is missing, or is not of the type that the author thought. */
const OF_GO =
  /<no value>|<nil>|%!\w?\((?:[^\s=)]*)|\bmap\[(?:[\w./-]+:|\])|(?<![\w.])\d(?:\.\d+)?e\+(?:0[6-9]|[12]\d)(?!\d)/
/** These may be meant, so they count only where the source does not have them too. */
const OF_OTHERS =
  /\[object \w+\]|\bundefined\b|\bNaN\b|(?<=[\w][-_.:@])null\b|(?<![\w/"])null(?=[-_.:@/]\w)|(?<=\w[-_/])(?:None|Undefined)\b/
const BASE64 = /^(?:[A-Za-z\d+/]{4})+(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/

/** A placeholder that was applied. */
export interface Placed {
  /** A resource's path, or an XR's prefix. */
  path: string
  field: FieldPath
  /** It may only be there because of how status was made up. */
  isDoubtful: boolean
  sighting: Sighting
}

export function hasPlaceholder(value: JsonValue | undefined): boolean {
  return value !== undefined && OF_GO.test(JSON.stringify(value))
}

/** The placeholders in the XRs and in the `written` resources. `given` is the text of the XR, whose own words are no placeholders. */
export function placeholdersIn(scene: Scene, written: readonly string[], given: string): Placed[] {
  const found: Placed[] = []
  const search = (owner: XrView, key: string | undefined, value: JsonValue) => {
    for (const { field, text, token } of tokensIn(value, [])) {
      if (!isAccidental(owner, token, text, given)) continue
      const path = owner.prefix + (key ?? '')
      const spot = { key, kind: key === undefined ? undefined : owner.desired.get(key)?.kind, field }
      const where = key === undefined ? path.slice(0, -1) || 'the XR' : path
      const family = key === undefined ? owner.xr.kind : scene.familyOf(path)
      const sighting: Sighting = {
        harm: 'placeholder',
        subjects: [`${family} ${fieldPattern(field)}`],
        details: [`${where} gets ${token.replace(/^%!.*/, '$&…)')} in ${formatFieldPath(field)}`],
        resources: key === undefined ? [] : [path],
        place: placeOf(owner.steps, spot),
      }
      const isFromStatus = owner.steps.some((step) => {
        const line = lineOf(step, spot)
        return line !== undefined && readsStatus(step, line)
      })
      // An id and an ARN are text with any provider.
      const madeUp = scene.run.overall.madeUp
        .filter((each) => !/\.(id|arn)$/.test(each.field))
        .map((each) => each.value)
      const argument = /%!\w\(\w+=([^)]*)/.exec(text)?.[1]
      const restsOnType = token.startsWith('map') ? isFromStatus : restsOn(argument, madeUp)
      const isLacking = /no value|nil/.test(token) && isFromStatus
      found.push({ path, field, isDoubtful: restsOnType || isLacking, sighting })
    }
  }
  for (const path of written) {
    const { owner } = scene.ownerOf(path)
    const key = path.slice(owner.prefix.length)
    const object = owner.desired.get(key)
    if (object && !isUsage(object)) search(owner, key, object)
  }
  for (const owner of scene.xrs.filter(({ error }) => !error)) {
    const { conditions, ...status } = (owner.xr.status ?? {}) as Record<string, JsonValue>
    const details = [...owner.connection].map(([name, bytes]) => [name, Buffer.from(bytes).toString()])
    search(owner, undefined, { status, connection: Object.fromEntries(details) })
  }
  return found
}

/** Whether a placeholder that was applied is there still. */
export function isStillThere(scene: Scene, { path, field }: Placed, given: string): boolean {
  return placeholdersIn(scene, [path], given).some((each) => each.path === path && `${each.field}` === `${field}`)
}

function* tokensIn(value: JsonValue, field: FieldPath): Iterable<{ field: FieldPath; text: string; token: string }> {
  if (typeof value === 'object' && value !== null) {
    for (const [name, each] of Object.entries(value)) {
      if (!Array.isArray(value)) yield* tokensIn(name, field)
      yield* tokensIn(each, [...field, Array.isArray(value) ? Number(name) : name])
    }
  }
  if (typeof value !== 'string') return
  const mayBeEncoded = field.includes('data') || field[0] === 'connection' || /base64|data$/i.test(String(field.at(-1)))
  for (const text of mayBeEncoded && BASE64.test(value) ? [value, Buffer.from(value, 'base64').toString()] : [value]) {
    const token = (OF_GO.exec(text) ?? OF_OTHERS.exec(text))?.[0]
    if (token) yield { field, text, token }
  }
}

function isAccidental({ steps }: XrView, token: string, text: string, given: string): boolean {
  if (/\de\+/.test(token)) return !given.includes(token) && !textOf(steps).includes(token)
  if (given.includes(token) && token !== 'null') return false
  if (/^(<n|%!)/.test(token)) return true
  // Code in a ConfigMap, or a value such as "undefined" in quotes, is there on purpose.
  const line = text.split('\n').find((each) => each.includes(token)) ?? text
  const at = line.indexOf(token)
  const around = line.slice(Math.max(0, at - 3), at + token.length + 3)
  const written = line.trim() === token ? [`'${token}'`, `"${token}"`, `: ${token}\n`] : [around.trim()]
  return !written.some((each) => `${textOf(steps)}\n${given}`.includes(each))
}
