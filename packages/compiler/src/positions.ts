import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping'
import { getLineInfo } from 'acorn'
import type { Place } from './script-error.ts'

export function placeAt(text: string, offset: number, file: string): Place {
  const { line, column } = getLineInfo(text, offset)
  return { file, line, column: column + 1 }
}

/** Follows a source map. A place that it does not cover, or a broken map, leaves the place as it is. */
export function originalPlace(place: Place, sourceMap: string | undefined): Place {
  if (sourceMap === undefined) return place
  try {
    const found = originalPositionFor(new TraceMap(sourceMap), { line: place.line, column: place.column - 1 })
    return found.line === null
      ? place
      : { file: found.source ?? place.file, line: found.line, column: found.column + 1 }
  } catch {
    return place
  }
}

/** Ends the name of the function that reads an export. Its errors belong to the place of the read, a frame further out. */
export const BINDING_NAME = '$binding'

/** Marks the generated code that follows as coming from `offset`. Generated code holds no other NUL. */
export function origin(offset: number): string {
  return `\0${offset}\0`
}

/** Takes the marks out of generated code, which is one line, and gives the way back from a column to an offset. */
export function extractOrigins(marked: string): { code: string; offsetAt(column: number): number } {
  const parts = marked.split('\0')
  const columns = new Uint32Array(parts.length >> 1)
  const offsets = new Uint32Array(parts.length >> 1)
  let length = 0
  for (let index = 0; index < columns.length; index++) {
    length += (parts[2 * index] as string).length
    columns[index] = length
    offsets[index] = Number(parts[2 * index + 1])
    parts[2 * index + 1] = ''
  }
  return {
    code: parts.join(''),
    offsetAt: (column) => offsets[columns.findLastIndex((start) => start < column)] ?? 0,
  }
}
