import { attempt, Failure } from './failure.ts'
import { memoize } from './memoize.ts'
import type { Groups } from './model.ts'
import { executeTemplate } from './template/execute.ts'
import { parseTemplate } from './template/parse.ts'

export const compileTemplate = memoize((source) => attempt(() => parseTemplate(source)), {
  entries: 1000,
  size: 500_000,
})

/** Fills in a message. When nothing was captured the Go function leaves the text as it is, braces and all. */
export function renderMessage(source: string, groups: Groups): string {
  if (groups.size === 0) return source
  const template = compileTemplate(source)
  if (template instanceof Failure) throw template.during('cannot parse template')
  const text = attempt(() => executeTemplate(template, groups))
  if (text instanceof Failure) throw text.during('cannot execute template')
  return text
}
