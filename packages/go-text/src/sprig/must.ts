import type { TemplateFunction } from '../template/functions.ts'

/** Adds `mustAppend` beside `append`, and so on. One returns an error where the other panics: a template stops either way. */
export function withMust(functions: Record<string, TemplateFunction>): Record<string, TemplateFunction> {
  const twins = Object.entries(functions).map(([name, run]) => [
    `must${name.replace(/^./, (c) => c.toUpperCase())}`,
    run,
  ])
  return { ...functions, ...Object.fromEntries(twins) }
}
