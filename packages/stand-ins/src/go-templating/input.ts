import type { MissingKey } from '@crossweave/go-text'
import type { FunctionRequest } from '@crossweave/proto'
import * as z from 'zod/mini'
import { ENVIRONMENT_KEY } from '../context.ts'
import { InvalidInput } from '../errors.ts'
import { inputOf, need, needOneOf, readInput, struct, text } from '../input.ts'
import { Refusal } from '../refusal.ts'

const texts = z.nullish(z.array(text))
const schema = inputOf({
  source: text,
  inline: struct({ template: text, templates: texts }),
  environment: struct({ key: text }),
  fileSystem: struct({ dirPath: text }),
  delims: struct({ left: text, right: text }),
  options: texts,
  ttl: text,
})

const SEPARATOR = '\n---\n'
const OPTIONS: Record<string, MissingKey> = {
  'missingkey=default': 'invalid',
  'missingkey=invalid': 'invalid',
  'missingkey=zero': 'zero',
  'missingkey=error': 'error',
}

export interface TemplateInput {
  source: string
  /** Names a line of `source` as its author finds it: `line 3 of inline.templates[1]`. */
  nameLine(line: number): string
  delimiters: { left?: string; right?: string }
  missingKey: MissingKey | undefined
  ttl: string
}

export function readTemplateInput(request: FunctionRequest): TemplateInput {
  const input = readInput(request, schema)
  const parts = readParts(input, request)
  const options = input.options ?? []
  for (const [at, option] of options.entries()) needOneOf(option, Object.keys(OPTIONS), ['options', at])
  const { left, right } = input.delims ?? {}
  return {
    source: parts.map(({ source }) => source).join(SEPARATOR),
    nameLine: (line) => nameLine(parts, line),
    // One delimiter without the other is ignored.
    delimiters: typeof left === 'string' && typeof right === 'string' ? { left, right } : {},
    missingKey: OPTIONS[options.at(-1) ?? ''],
    ttl: input.ttl ?? '',
  }
}

interface Part {
  name: string
  source: string
}

function readParts(
  { source, inline, environment, fileSystem }: z.infer<typeof schema>,
  request: FunctionRequest,
): Part[] {
  needOneOf(source, ['Inline', 'Environment', 'FileSystem'], ['source'])
  if (source === 'FileSystem') {
    need(fileSystem?.dirPath || undefined, ['fileSystem', 'dirPath'])
    throw new Refusal("the source FileSystem, whose files are in the function's image")
  }
  if (source === 'Environment') {
    const key = need(environment?.key || undefined, ['environment', 'key'])
    const found = request.context?.structAt(ENVIRONMENT_KEY)?.get(key)
    if (typeof found === 'string') return [{ name: `the environment's ${key}`, source: found }]
    throw new Error(`cannot read the template: the environment has no text under ${JSON.stringify(key)}`)
  }
  if (inline?.template) return [{ name: 'inline.template', source: inline.template }]
  if (!inline?.templates?.length) throw new InvalidInput(['inline'], 'needs a template or templates')
  return inline.templates.map((part, at) => ({ name: `inline.templates[${at}]`, source: part ?? '' }))
}

function nameLine(parts: Part[], line: number): string {
  let remaining = line
  for (const [at, { name, source }] of parts.entries()) {
    const lines = source.split('\n').length + 1
    if (remaining <= lines || at === parts.length - 1) return `line ${remaining} of ${name}`
    remaining -= lines
  }
  return `line ${line}`
}
