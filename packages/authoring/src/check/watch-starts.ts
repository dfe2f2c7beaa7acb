// A response does not show that a key was started twice. So each start first notes what its resource holds by then.
import { isDeepStrictEqual } from 'node:util'
import type { RunFunction } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import type * as ES from 'estree'
import type { Start } from './flow/effects.ts'
import type { Trace } from './flow/trace.ts'
import { ANY } from './flow/values.ts'
import type { Call } from './recorder.ts'
import { watch } from './watch.ts'

export interface Restart {
  key: string
  /** Where the key is written, each time. */
  first: ES.Node
  second: ES.Node
}

/** `held` is the resource as JSON, just before the start at `site` or, with no site, when the script has ended. */
type Note = { key: string; site?: number; held?: string }

const NOTE = `function crossweaveNote(site, subject) {
  const key = typeof subject === 'function' ? subject.name : String(subject)
  const resources = crossweaveComposite.resources
  crossweaveNotes.push({ key, site, held: key in resources ? known(JSON.stringify(resources[key].desired)) : undefined })
  return subject
}`
const NOTE_ALL = 'for (const key of new Set(crossweaveNotes.map((note) => note.key))) crossweaveNote(undefined, key)'

/** The starts that dropped something in one call of a step. */
export async function watchStarts(trace: Trace, call: Call, run: RunFunction): Promise<Restart[]> {
  const starts = trace.effects.filter((effect) => effect.type === 'start')
  const keys = starts.map(({ key }) => key)
  if (!keys.includes(ANY) && new Set(keys).size === keys.length) return []

  const sites = [...new Map(starts.map((start) => [start.node, start])).values()]
  const watcher = { sites: sites.map(({ subject }) => subject), code: NOTE, atEnd: NOTE_ALL }
  const notes = (await watch(trace.program, watcher, call, run)) as Note[]
  const last = new Map(notes.map(({ key, held }) => [key, held]))
  const earlier = new Map<string, ES.Node[]>()
  return notes.flatMap(({ key, site = -1, held }) => {
    const node = sites[site]?.node
    if (!node) return []
    const before = earlier.get(key) ?? []
    const fitting = starts.filter((start) => start.node === node && mayStart(start, key))
    const spellings = [...new Set(fitting.map(({ spelling }) => spelling))]
    // If several calls of a helper may give this key, only the helper's own line is sure to be right.
    const isSure = spellings.length === 1 || fitting.every((start) => start.key === key)
    const second = (isSure && (spellings[before.length] ?? spellings.at(-1))) || node
    earlier.set(key, [...before, second])
    const [first, kept] = [before.at(-1), last.get(key)]
    // A helper that composes the same thing whenever it is called loses nothing.
    return first && held && kept && !isPartOf(JSON.parse(held), JSON.parse(kept)) ? { key, first, second } : []
  })
}

function mayStart({ key, node, spelling }: Start, actual: string): boolean {
  if (key !== ANY) return key === actual
  const [given] = spelling !== node && spelling.type === 'CallExpression' ? spelling.arguments : []
  return given?.type !== 'TemplateLiteral' || actual.startsWith(given.quasis[0]?.value.cooked ?? '')
}

function isPartOf(part: JsonValue, whole: JsonValue | undefined): boolean {
  if (!isObject(part)) return isDeepStrictEqual(part, whole)
  return Object.entries(part).every(([key, value]) => isPartOf(value, isObject(whole) ? whole[key] : undefined))
}
