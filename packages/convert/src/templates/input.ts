import { InputError, type Place } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from '@crossweave/resource'
import type { Step } from '../front-end.ts'

const SEPARATOR = '\n---\n'
const MISSING_KEY = /^missingkey=(default|invalid|zero|error)$/

export interface TemplateInput {
  /** All the templates, joined as the function joins them. */
  source: string
  placeOf(line: number): Place
  delimiters: { left?: string; right?: string }
  /** Whether a missing key fails the step. */
  isStrict: boolean
  ttl: string | undefined
}

interface Part {
  text: string
  placeOf(line: number): Place
}

export function readInput(step: Step): TemplateInput {
  const at = (...path: FieldPath) => getField(step.input, path) as JsonValue | undefined
  const parts = readParts(step)
  const options = at('options') ?? []
  if (!Array.isArray(options) || !options.every((option) => MISSING_KEY.test(String(option)))) {
    fail(step, 'options must be a list of missingkey options', ['options'])
  }
  const [left, right, ttl] = [at('delims', 'left'), at('delims', 'right'), at('ttl')]
  return {
    source: parts.map(({ text }) => text).join(SEPARATOR),
    placeOf: (line) => placeOf(parts, line),
    // One delimiter without the other is ignored.
    delimiters: typeof left === 'string' && typeof right === 'string' ? { left, right } : {},
    isStrict: options.at(-1) === 'missingkey=error',
    ttl: typeof ttl === 'string' ? ttl : undefined,
  }
}

function readParts(step: Step): Part[] {
  const { source } = step.input
  if (source === 'FileSystem' || source === 'Environment') {
    const where = source === 'FileSystem' ? "the function's image" : 'the environment, and may differ for each XR'
    fail(step, `The template is in ${where}. Copy it to inline.templates, with source: Inline`, ['source'])
  }
  if (source !== 'Inline') fail(step, 'source must be Inline, FileSystem or Environment', ['source'])
  const templates = getField(step.input, ['inline', 'templates'])
  const paths: FieldPath[] = getField(step.input, ['inline', 'template'])
    ? [['inline', 'template']]
    : (Array.isArray(templates) ? templates : []).map((_, index) => ['inline', 'templates', index])
  if (paths.length === 0) fail(step, 'inline needs a template or templates', ['inline'])
  return paths.map((path) => {
    const text = getField(step.input, path) ?? ''
    if (typeof text !== 'string') fail(step, 'A template must be text', path)
    return { text, placeOf: (line) => step.source.placeInText(path, line) }
  })
}

function placeOf([part, ...others]: Part[], line: number): Place {
  const { text, placeOf: placeInPart } = part as Part
  const lines = text.split('\n').length
  return line <= lines + 1 || others.length === 0
    ? placeInPart(Math.min(line, lines))
    : placeOf(others, line - lines - 1)
}

function fail(step: Step, reason: string, path: FieldPath): never {
  throw new InputError(reason, step.source.placeOf(path))
}
