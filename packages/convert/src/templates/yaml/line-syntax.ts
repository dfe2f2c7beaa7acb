// The little of YAML's syntax that tells what a line is. Values are left to go-text's reader.

const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'/y
const DASH = /^-(?:[ \t]+|$)/

/** What follows the dash of a list's item, and how far in it starts. */
export function splitDash(text: string): { rest: string; offset: number } | undefined {
  const dash = DASH.exec(text)?.[0]
  return dash === undefined ? undefined : { rest: text.slice(dash.length), offset: dash.length }
}

export function splitKey(text: string): { key: string; rest: string } | undefined {
  if (/^(?:[[{|>]|[-?](?:\s|$))/.test(text)) return undefined
  QUOTED.lastIndex = 0
  const from = /^["']/.test(text) ? QUOTED.exec(text)?.[0].length : 0
  const end = from === undefined ? undefined : /:(?:[ \t]|$)|[ \t]#/.exec(text.slice(from))
  if (from === undefined || !end?.[0].startsWith(':')) return undefined
  return { key: text.slice(0, from + end.index).trimEnd(), rest: text.slice(from + end.index + 1).trimStart() }
}

/** Parts a value from the comment after it. */
export function splitComment(text: string): { value: string; comment?: string } {
  const isPlain = !/^(?:[!&]\S*\s+)*["'[{]/.test(text)
  for (let at = 0; at < text.length; at++) {
    if (text[at] === '#' && (at === 0 || /\s/.test(text[at - 1] as string))) {
      return { value: text.slice(0, at).trimEnd(), comment: commentText(text.slice(at)) }
    }
    if (isPlain || !/["']/.test(text[at] as string) || /[^\s,:[{]/.test(text[at - 1] ?? ' ')) continue
    QUOTED.lastIndex = at
    // A quote that is not closed goes on over the next line.
    if (!QUOTED.test(text)) return { value: text }
    at = QUOTED.lastIndex - 1
  }
  return { value: text.trimEnd() }
}

export function commentText(text: string): string {
  return text.replace(/^#+ ?/, '').trimEnd()
}
