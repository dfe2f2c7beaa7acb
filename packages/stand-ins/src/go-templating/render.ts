import { executeTemplate, fromBytes, type Node, parseTemplate, type Template, TemplateError } from '@crossweave/go-text'
import type { FunctionRequest } from '@crossweave/proto'
import { Refusal } from '../refusal.ts'
import { FUNCTION_NAMES, functionsFor } from './functions.ts'
import type { TemplateInput } from './input.ts'
import { requestData } from './request-data.ts'

const LONGEST_EXCERPT = 80

export interface Rendered {
  /** UTF-8, one byte in each code unit. */
  bytes: string
  /** Names the line of the template that wrote the byte at an offset. */
  nameWriter(offset: number): string
}

export function render(input: TemplateInput, request: FunctionRequest): Rendered {
  const template = explaining('cannot parse the template', input, () => parse(input))
  const options = { missingKey: input.missingKey, discreet: true }
  // Two lists, as a loop may write millions of times.
  const writers: Node[] = []
  const offsets: number[] = []
  const bytes = explaining('cannot execute the template', input, () =>
    executeTemplate(template, requestData(request), {
      ...options,
      functions: functionsFor(template, options),
      onWrite: (node, offset) => {
        writers.push(node)
        offsets.push(offset)
      },
    }),
  )
  return {
    bytes,
    nameWriter(at) {
      const last = offsets.findLastIndex((offset) => offset <= at)
      const node = writers[last]
      const within = node?.kind === 'text' ? bytes.slice(offsets[last], at).split('\n').length - 1 : 0
      return input.nameLine((node?.line ?? 1) + within)
    },
  }
}

function parse({ source, delimiters }: TemplateInput): Template {
  return parseTemplate(source, { ...delimiters, name: 'manifests', functions: FUNCTION_NAMES })
}

function explaining<T>(action: string, { source, nameLine }: TemplateInput, run: () => T): T {
  try {
    return run()
  } catch (error) {
    if (!(error instanceof TemplateError && error.place)) throw error
    const { line, span } = error.place
    if (error.refused) throw new Refusal(`${fromBytes(error.refused)}, on ${nameLine(line)}`)
    const excerpt = span
      ? `, at <${source.slice(span.start, span.end).replace(/\s+/g, ' ').slice(0, LONGEST_EXCERPT)}>`
      : ''
    throw new Error(`${action}: ${nameLine(line)}${excerpt}: ${error.problem}`, { cause: error })
  }
}
