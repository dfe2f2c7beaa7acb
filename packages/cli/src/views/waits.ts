import type { Wait } from '@crossweave/graph'
import { describeField, describeSource } from '@crossweave/pipeline'
import { firstFew } from '@crossweave/resource'
import type { Style } from '../terminal/style.ts'

const MAX_SOURCES = 5

/** What one resource waits for, a line for each source. */
export function waitLines(waits: readonly Wait[], { dim }: Style): string[] {
  const fields = new Map<string, Set<string>>()
  for (const wait of waits) {
    const source = describeSource(wait)
    fields.set(source, (fields.get(source) ?? new Set()).add(describeField(wait)))
  }
  const lines = [...fields].map(([source, paths], index) => {
    return `${dim(index === 0 ? 'waits for' : 'and')} ${source} ${dim([...paths].filter(Boolean).join(', '))}`
  })
  return firstFew(lines, MAX_SOURCES).map((line, index) => (index === 0 ? line : `      ${line}`))
}
