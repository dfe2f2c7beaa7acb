// The only places where a user's text becomes source code.
import { isIdentifier } from './names.ts'
import type { Primitive } from './syntax.ts'

/** What would end a line, or hide or reorder code in an editor. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu
const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }
/** Comments that a tool would obey. */
const DIRECTIVE = /^\s*(@ts-|[#@]\s*source(Mapping)?URL|biome-ignore|prettier-ignore|crossweave-ignore)/

export function printPrimitive(value: Primitive): string {
  return typeof value === 'string' ? quote(value) : Object.is(value, -0) ? '-0' : String(value).replace('e+', 'e')
}

export function quote(text: string): string {
  const mark = text.split("'").length > text.split('"').length ? '"' : "'"
  return mark + visible(text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`)) + mark
}

/** A line of the text of a template literal. */
export function printTemplateText(text: string): string {
  return visible(text.replace(/\\|`|\$(?=\{)/g, '\\$&'))
}

export function printRegExp(pattern: string, flags: string): string {
  // `source` escapes slashes and line ends, and the constructor refuses what is not a regular expression.
  return `/${new RegExp(pattern, flags).source}/${flags}`
}

export function printIdentifier(name: string): string {
  if (!isIdentifier(name)) throw new Error(`${JSON.stringify(name)} is not an identifier`)
  return name
}

export function commentLines(comments: readonly string[]): string[] {
  return comments
    .flatMap((each) => each.split(/\r\n|[\n\r\u2028\u2029]/))
    .map((line) => visible(line.replaceAll('\t', '  ').trimEnd()))
    .map((line) => `// ${DIRECTIVE.test(line) ? `(${line.trim()})` : line}`.trimEnd())
}

function visible(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const code = (character.codePointAt(0) as number).toString(16)
    return ESCAPES[character] ?? (code.length > 4 ? `\\u{${code}}` : `\\u${code.padStart(4, '0')}`)
  })
}
