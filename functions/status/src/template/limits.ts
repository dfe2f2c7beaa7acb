import { TemplateError } from './error.ts'

// Templates run on the server's only thread, so a runaway one must end soon. Real messages are far below these.
export const MAX_DEPTH = 200
export const MAX_WORK = 1_000_000
const MAX_BYTES = 1024 * 1024

export function bounded(text: string): string {
  if (text.length > MAX_BYTES) throw new TemplateError('the text is longer than 1 MiB')
  return text
}
