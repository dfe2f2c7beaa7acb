import {
  executeTemplate,
  fromBytes,
  GoMap,
  type Limits,
  parseTemplate,
  TemplateError,
  toBytes,
} from '@crossweave/go-text'
import { Failure } from './failure.ts'
import { memoize } from './memoize.ts'
import type { Groups } from './model.ts'

// Templates run on the server's only thread, so a runaway one must end soon. Real messages are far below these.
const LIMITS: Limits = { depth: 200, steps: 1_000_000, bytesPerStep: 4, mebibytes: 1 }

export const compileTemplate = memoize((source) => orFailure(() => parseTemplate(source)), {
  entries: 1000,
  size: 500_000,
})

/** Fills in a message. When nothing was captured the Go function leaves the text as it is, braces and all. */
export function renderMessage(source: string, groups: Groups): string {
  if (groups.size === 0) return source
  const template = compileTemplate(source)
  if (template instanceof Failure) throw template.during('cannot parse template')
  const entries = Array.from(groups, ([name, value]) => [toBytes(name), toBytes(value)] as const)
  const bytes = orFailure(() => executeTemplate(template, new GoMap(entries, 'string'), { limits: LIMITS }))
  if (bytes instanceof Failure) throw bytes.during('cannot execute template')
  return fromBytes(bytes)
}

function orFailure<T>(run: () => T): T | Failure {
  try {
    return run()
  } catch (error) {
    if (error instanceof TemplateError) return new Failure(error.message, { cause: error })
    throw error
  }
}
