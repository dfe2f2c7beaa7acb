import { CST, Lexer } from 'yaml'

/** Each repair reads the document again, so a file cannot have many. */
const MAX_REPAIRS = 200
const MARKERS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]

/**
 * Kubernetes' parser lets a quoted text go on in lines that are not indented, which the standard forbids and public
 * Configurations do. This indents those lines. Their leading spaces are no part of the text, and no line moves.
 */
export function indentLooseQuotes(text: string): string {
  let repairs = 0
  const repair = (document: string): string => {
    const next = repairs < MAX_REPAIRS ? repairFirst(document) : undefined
    if (next === undefined) return document
    repairs++
    return repair(next)
  }
  return text
    .split(/^(?=---(?:\s|$))/m)
    .map(repair)
    .join('')
}

function repairFirst(text: string): string | undefined {
  let [offset, isPlain] = [0, false]
  for (const token of new Lexer().lex(text)) {
    if (!isPlain && (token[0] === '"' || token[0] === "'")) {
      const end = endOfQuoted(text, offset)
      if (end === undefined) return undefined
      if (end > offset + token.length) return indented(text, offset, end)
    }
    if (isPlain || !MARKERS.includes(token)) offset += token.length
    isPlain = !isPlain && token === CST.SCALAR
  }
  return undefined
}

function endOfQuoted(text: string, start: number): number | undefined {
  const quote = text[start]
  for (let at = start + 1; at < text.length; at++) {
    if (quote === '"' ? text[at] === '\\' : text.startsWith("''", at)) at++
    else if (text[at] === quote) return at + 1
  }
  return undefined
}

function indented(text: string, start: number, end: number): string | undefined {
  // With more text after it, this is the opening quote of another value, and the first one was never closed.
  if (!/^[ \t]*($|[\n#,\]}])/.test(text.slice(end, end + 200))) return undefined
  const margin = ' '.repeat(start - text.lastIndexOf('\n', start))
  return text.slice(0, start) + text.slice(start, end).replaceAll('\n', `\n${margin}`) + text.slice(end)
}
