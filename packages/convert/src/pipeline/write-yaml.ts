import { toYaml } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'

export interface WrittenStep {
  step: JsonObject
  comments: readonly string[]
}

/** `head` is all of the Composition but its pipeline. */
export function compositionYaml(
  { spec = {}, ...head }: JsonObject,
  comments: readonly string[],
  steps: readonly WrittenStep[],
): string {
  const pipeline = steps
    .map((each) => commentsOf(each.comments) + toYaml([each.step], { sortKeys: false, isFlow }))
    .join('')
  // Indenting the lines of a block of text leaves it as it is, but for the empty ones.
  return `${commentsOf(comments)}${toYaml({ ...head, spec }, { sortKeys: false, isFlow })}  pipeline:\n${pipeline.replace(/^(?=[^\n])/gm, '  ')}`
}

/** References go on one line, as in the docs. */
function isFlow(key: string): boolean {
  return key.endsWith('Ref')
}

export function plainYaml(value: JsonObject | JsonObject[]): string {
  return toYaml(value, { sortKeys: false })
}

function commentsOf(comments: readonly string[]): string {
  // YAML 1.1 ends a line at more characters than the parser that found these comments did.
  return comments.map((text) => `${`# ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}`.trimEnd()}\n`).join('')
}
