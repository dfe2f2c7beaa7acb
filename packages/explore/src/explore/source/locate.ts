// Only a failure says where it happened. Any other line is found by the names in the source, and left out when in doubt.
import { basename } from 'node:path'
import type { PipelineError, Step } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import { type FieldPath, formatFieldPath, listAt, textAt } from '@crossweave/resource'
import { hasPatches, type Line, linesOf, placeInInput, wordPattern } from './lines.ts'

/** A resource of an XR or, with no key, the XR itself, and perhaps one of its fields. */
export interface Spot {
  key?: string
  kind?: string
  field?: FieldPath
}

const DECLARES = /composition-resource-name|setResourceNameAnnotation|(?<!observed\.)\bresources\s*[.[]/
const READS = /observed|getComposedResource/
const IN_FILE = /fatal result: (\S+\.\w+):(\d+):\d+: /
const MAX_HOPS = 3

/** The line that writes a field, or else the one that composes the resource. */
export function placeOf(steps: readonly Step[], spot: Spot): Place | undefined {
  for (const step of steps.toReversed()) {
    const place = hasPatches(step) ? placeInPatches(step, spot) : lineOf(step, spot)?.place()
    if (place?.line !== undefined) return place
  }
  return undefined
}

/** The innermost test or loop of a template that a resource is composed in, or else the line that composes it. */
export function placeOfGuard(steps: readonly Step[], spot: Spot): Place | undefined {
  for (const step of steps.toReversed()) {
    const lines = linesOf(step)
    const open: Line[] = []
    for (const line of lines.slice(0, Math.max(0, declarationIn(lines, spot)))) {
      for (const [, word] of line.text.matchAll(/\{\{-?\s*(if|with|range|define|block|end)\b/g)) {
        if (word === 'end') open.pop()
        else open.push(line)
      }
    }
    const guard = open.findLast((line) => readsStatus(step, line)) ?? open.at(-1)
    if (guard) return guard.place()
  }
  return placeOf(steps, spot)
}

export function lineOf(step: Step, spot: Spot): Line | undefined {
  const lines = linesOf(step)
  const at = spot.key === undefined ? -1 : declarationIn(lines, spot)
  if (spot.key !== undefined && at < 0) return undefined
  const isBorder = ({ text }: Line, index: number) => /^\s*---/.test(text) && index !== at
  const start = lines.findLastIndex((line, index) => index < at && isBorder(line, index))
  const end = lines.findIndex((line, index) => at >= 0 && index > at && isBorder(line, index))
  const near = [...lines.slice(Math.max(at, 0), end < 0 ? undefined : end), ...lines.slice(start + 1, Math.max(at, 0))]
  for (const name of (spot.field ?? [])
    .filter((each) => typeof each === 'string')
    .slice(-2)
    .reverse()) {
    const writes = new RegExp(`${wordPattern(name)}["'\\]]*\\s*(:|=(?!=))`)
    const line = near.find(({ text }) => writes.test(text))
    if (line) return line
  }
  return lines[at]
}

/** The line that a step's failure names. */
export function failingLine({ step, message }: PipelineError): Line | undefined {
  const [, inTemplate, part] = /\bline (\d+) of inline\.templates?(?:\[(\d+)\])?/.exec(message) ?? []
  const number = inTemplate ?? /(?:fatal result: (?:script|composite)|template: manifests):(\d+):/.exec(message)?.[1]
  const [, file, inFile] = IN_FILE.exec(message) ?? []
  if (step && file) {
    const isThere = ({ file: path, line }: Place) => line === Number(inFile) && basename(path) === basename(file)
    return linesOf(step).find((line) => isThere(line.place()))
  }
  const isMeant = (line: Line) => line.number === Number(number) && (!part || line.path.at(-1) === Number(part))
  return step && linesOf(step).findLast(isMeant)
}

export function placeOfFailure(steps: readonly Step[], error: PipelineError): Place | undefined {
  const { step, message } = error
  const [, key] = /resource "([^"]+)"/.exec(message) ?? /^ {2}- (\S+) \(/m.exec(message) ?? []
  if (!step) {
    const field = /^ {2}- (?:\S+ \(\w+\): )?(\w+(?:\.\w+)+)/m.exec(message)?.[1]?.split('.')
    return key === undefined && !field ? undefined : placeOf(steps, { key, field })
  }
  const { manifest, path } = step.source
  const [, file, line] = IN_FILE.exec(message) ?? []
  if (file) return { file: manifest.file.replace(/[^\\/]*$/, () => file), line: Number(line) }
  const patched = key !== undefined && hasPatches(step) ? placeInPatches(step, { key }) : undefined
  return patched ?? failingLine(error)?.place() ?? manifest.placeOf(path)
}

/** Whether a line reads what a composed resource reports, itself or through a few variables. */
export function readsStatus(step: Step, line: Line, hops = MAX_HOPS): boolean {
  if (
    /atProvider|onnectionDetails|\.connection\b|[.\s"]status\b(?!:)|observed\.resources|getComposed/.test(line.text)
  ) {
    return true
  }
  const names = new Set(line.text.match(/\$\w+|(?<![.\w$])[a-z]\w*(?=\s*[.,)[])/g))
  const defines = ({ text }: Line) =>
    [...text.matchAll(/([$\w]+)\s*:?=(?!=)/g)].some(([, name = '']) => names.has(name))
  return hops > 0 && linesOf(step).some((each) => each !== line && defines(each) && readsStatus(step, each, hops - 1))
}

/** The index of the line with a resource's key. A computed key is known by its start, or by the kind. */
function declarationIn(lines: readonly Line[], { key = '', kind }: Spot): number {
  const find = (pattern: string, also = /(?:)/) => {
    const wanted = new RegExp(pattern)
    return lines.findIndex(({ text }) => wanted.test(text) && also.test(text) && !READS.test(text))
  }
  const words = key.split(/(?<=[-_.])/)
  const starts = words.map((_, count) => words.slice(0, count).join('')).slice(1)
  const byKey = [
    find(wordPattern(key), DECLARES),
    ...starts.reverse().map((start) => find(`(?<![\\w-])${start.replace(/\W/g, '\\$&')}(\\{\\{|\\$\\{|%|['"] ?\\+)`)),
  ].find((index) => index >= 0)
  if (byKey !== undefined || !kind) return byKey ?? -1
  const named = new RegExp(`(kind: *["']?|["'])${kind.replace(/\W/g, '')}["']?(?!\\w)`)
  const ofKind = lines.flatMap(({ text }, index) => (named.test(text) ? index : []))
  return ofKind.length === 1 ? (ofKind[0] as number) : find(`["']${wordPattern(key)}["']`)
}

function placeInPatches(step: Step, { key, field }: Spot): Place | undefined {
  const target = field && formatFieldPath(field)
  for (const [index, resource] of listAt(step.input, 'resources').entries()) {
    if (key !== undefined && textAt(resource, 'name') !== key) continue
    const patch = listAt(resource, 'patches').findLastIndex((each) => {
      const to = textAt(each, 'toFieldPath') ?? textAt(each, 'fromFieldPath')
      return to && target?.startsWith(to) && /ToComposite/.test(textAt(each, 'type') ?? '') === (key === undefined)
    })
    if (patch >= 0) return placeInInput(step, ['resources', index, 'patches', patch])
    if (key !== undefined) return placeInInput(step, ['resources', index])
  }
  return undefined
}
