import { SourceMap, type SourceMapping } from 'node:module'
import { dirname, join } from 'node:path'
import type { Step } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'

/** A line of a script, a template or other source text in a step's input. */
export interface Line {
  text: string
  /** From 1, within its text. */
  number: number
  /** Where that text is in the step's input. */
  path: FieldPath
  place(): Place
}

const SOURCE_MAP = /^\/\/# sourceMappingURL=data:.*base64,(\S+)\s*$/m
const known = new WeakMap<Step, Line[]>()

/** Patches have no source text. */
export function linesOf(step: Step): Line[] {
  const lines = known.get(step) ?? (hasPatches(step) ? [] : textsIn(step.input).flatMap((each) => split(step, each)))
  known.set(step, lines)
  return lines
}

export function hasPatches({ input }: Step): boolean {
  return input?.kind === 'Resources'
}

/** The place of a field of a step's input. Resources mode has its fields directly in the Composition's spec. */
export function placeInInput({ source, standIn }: Step, path: FieldPath): Place {
  return source.manifest.placeOf(standIn === 'Resources mode' ? ['spec', ...path] : [...source.path, 'input', ...path])
}

const texts = new WeakMap<readonly Step[], string>()

/** All of the steps' input as one text, to search. */
export function textOf(steps: readonly Step[]): string {
  const inputs = () => steps.flatMap(({ input }) => textsIn(input).map(({ text }) => text.replace(SOURCE_MAP, '')))
  const text = texts.get(steps) ?? inputs().join('\n')
  texts.set(steps, text)
  return text
}

/** A pattern for a name, where it is not part of a longer one. */
export function wordPattern(name: string): string {
  return `(?<![\\w-])${name.replace(/[^\w]/g, '\\$&')}(?![\\w-])`
}

function textsIn(value: JsonValue | undefined, path: FieldPath = []): { text: string; path: FieldPath }[] {
  if (typeof value === 'string') return [{ text: value, path }]
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, each]) => textsIn(each, [...path, Array.isArray(value) ? +key : key]))
}

function split({ source: { manifest, path: at } }: Step, { text, path }: { text: string; path: FieldPath }): Line[] {
  if (path.length === 1 && ['apiVersion', 'kind', 'source'].includes(String(path[0]))) return []
  const encodedMap = SOURCE_MAP.exec(text)?.[1]
  const map = encodedMap && new SourceMap(JSON.parse(Buffer.from(encodedMap, 'base64').toString()))
  const lines = text.replace(SOURCE_MAP, '').split('\n')
  return lines.map((line, index) => ({
    text: line,
    number: index + 1,
    path,
    place() {
      const column = Math.max(0, line.search(/\S/))
      const original = map && originalPlace(map, index, column, manifest.file)
      return original || manifest.placeInString([...at, 'input', ...path], index + 1, column + 1)
    },
  }))
}

/** Where a line of a bundle was written. */
function originalPlace(map: SourceMap, line: number, column: number, composition: string): Place | undefined {
  const { originalSource, originalLine } = map.findEntry(line, column) as Partial<SourceMapping>
  if (!originalSource || originalLine === undefined) return undefined
  return /\.\w+$/.test(originalSource)
    ? { file: join(dirname(composition), originalSource), line: originalLine + 1 }
    : { file: composition }
}
