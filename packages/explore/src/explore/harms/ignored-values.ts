import { isDeepStrictEqual } from 'node:util'
import { wordsOf } from '@crossweave/pipeline'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, setField } from '@crossweave/resource'
import type { Sighting } from '../finding.ts'
import type { Scene } from '../scene.ts'
import { linesOf, wordPattern } from '../source/lines.ts'
import { desiredIn } from './edits.ts'

const FALLBACK = '(true|[1-9]\\d*)\\b(?![.\\w])'
/** Nobody means 0 by these, so a fallback is the best that can be done with it. */
const NEVER_ZERO = /\bport$|^(cpus?|cores|sockets|memory|storage|(storage|disk|volume) size)( [mg]i? ?b?)?$/

/**
 * `default 3` and `|| 3` take 0 and false for missing. Where a line does that to a field that this XR sets so, the XR is
 * brought up again with the fallback in its place. The same resources show that the XR's own value was lost.
 */
export async function judgeIgnoredValues(
  xr: JsonObject,
  scene: Scene,
  bringUp: (xr: JsonObject) => Promise<Scene | undefined>,
): Promise<Sighting[]> {
  const sightings: Sighting[] = []
  const lines = scene.xrs.flatMap(({ steps }) => steps.flatMap(linesOf))
  for (const [path, value] of emptiesIn(xr.spec, ['spec'])) {
    if (value === 0 && NEVER_ZERO.test(wordsOf(String(path.at(-1))))) continue
    const name = wordPattern(String(path.at(-1)))
    const forms = [`${name}[")\\s]*\\|(?:\\||\\s*default)\\s*`, `\\bor\\s+\\S*${name}\\s+`].map(
      (form) => form + FALLBACK,
    )
    const pattern = new RegExp([...forms, `\\bdefault\\s+${FALLBACK}\\s+\\S*${name}`].join('|'))
    const line = lines.find(({ text }) => pattern.test(text))
    const written = line && pattern.exec(line.text)?.slice(1).find(Boolean)
    if (!line || !written || typeof JSON.parse(written) !== typeof value) continue
    const outputWith = async (other: JsonValue) => {
      const twin = structuredClone(xr)
      setField(twin, path, other)
      const result = await bringUp(twin)
      return result && desiredIn(result)
    }
    const fallback = JSON.parse(written) as true | number
    const own = desiredIn(scene)
    if (own.size === 0 || !isDeepStrictEqual(await outputWith(fallback), own)) continue
    // This XR may have no use for the field at all.
    if (fallback !== true && isDeepStrictEqual(await outputWith(fallback + 1), own)) continue
    sightings.push({
      harm: 'ignored-value',
      subjects: [path.filter((segment) => typeof segment === 'string').join('.')],
      details: [`${formatFieldPath(path)} is ${value}, and the resources are the same as for ${fallback}`],
      resources: [],
      place: line.place(),
    })
  }
  return sightings
}

function emptiesIn(value: JsonValue | undefined, path: FieldPath): [FieldPath, JsonValue][] {
  if (value === 0 || value === false) return [[path, value]]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, each]) => emptiesIn(each, [...path, Array.isArray(value) ? +key : key]))
}
