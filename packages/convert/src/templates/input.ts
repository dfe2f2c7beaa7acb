import type { Place } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, getField } from '@crossweave/resource'
import type { Step } from '../front-end.ts'
import { fail, type TemplateText, templatesOf } from './sources.ts'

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

export function readInput(step: Step): TemplateInput {
  const at = (...path: FieldPath) => getField(step.input, path) as JsonValue | undefined
  const parts = templatesOf(step)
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

function placeOf([part, ...others]: TemplateText[], line: number): Place {
  const { text, placeOf: placeInPart } = part as TemplateText
  const lines = text.split('\n').length
  return line <= lines + 1 || others.length === 0
    ? placeInPart(Math.min(line, lines))
    : placeOf(others, line - lines - 1)
}
