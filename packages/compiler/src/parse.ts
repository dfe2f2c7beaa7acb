import { type Options, parse as parseJavaScript } from 'acorn'
import type { Program } from 'estree'
import { transform } from 'sucrase'
import { originalPlace, placeAt } from './positions.ts'
import { type Place, ScriptError } from './script-error.ts'

export type Format = 'module' | 'commonjs'

export interface Parsed {
  program: Program
  format: Format
  /** The JavaScript that the offsets in `program` refer to. */
  code: string
  /** Where an offset of `code` is in the author's source. */
  locate(offset: number): Place
}

const TYPESCRIPT = { transforms: ['typescript' as const], disableESTransforms: true }

/** Parses JavaScript or, unless the name says that it is JavaScript, TypeScript. */
export function parse(text: string, file: string, format: Format | undefined): Parsed {
  const source = text.replace(/^\uFEFF/, '')
  const typed = !/\.[cm]?js$/.test(file)
  const inSource = (place: Place) => originalPlace(place, inlineSourceMap(source))
  const code = typed ? stripTypes(source, file, inSource) : source
  const locate = (offset: number): Place => {
    const place = placeAt(code, offset, file)
    if (code === source) return inSource(place)
    // Only an error needs the map.
    const { sourceMap } = transform(source, {
      ...TYPESCRIPT,
      filePath: file,
      sourceMapOptions: { compiledFilename: file },
    })
    return inSource({ ...originalPlace(place, JSON.stringify(sourceMap)), file })
  }

  const chosen = format ?? (/\.c[jt]s$/.test(file) ? 'commonjs' : undefined)
  try {
    return { ...parseAs(code, chosen), code, locate }
  } catch (error) {
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error
    throw new ScriptError(withoutPosition(error.message), locate(Number(error.pos)))
  }
}

export function parseAs(code: string, format: Format | undefined): { program: Program; format: Format } {
  const options: Options = { ecmaVersion: 2025, ranges: true, allowHashBang: true }
  const asModule = () => ({
    program: parseJavaScript(code, { ...options, sourceType: 'module' }) as Program,
    format: 'module' as const,
  })
  if (format === 'module') return asModule()
  try {
    const program = parseJavaScript(code, { ...options, allowReturnOutsideFunction: true }) as Program
    return { program, format: 'commonjs' }
  } catch (error) {
    // As in Node, a file of no stated format is a module when it only parses as one.
    if (format === 'commonjs') throw error
    return asModule()
  }
}

function stripTypes(source: string, file: string, inSource: (place: Place) => Place): string {
  let code: string
  try {
    code = transform(source, TYPESCRIPT).code
  } catch (error) {
    if (!(error instanceof SyntaxError && 'pos' in error)) throw error
    throw new ScriptError(withoutPosition(error.message), inSource(placeAt(source, Number(error.pos), file)))
  }
  // Sucrase drops a namespace, and the values in it, without a word. It keeps lines, so one that is gone was code.
  for (const match of source.matchAll(/(?<!\bdeclare\s+)\b(?:namespace|module)[ \t]+[\w$.]+\s*\{/g)) {
    const place = placeAt(source, match.index, file)
    if (!code.split('\n')[place.line - 1]?.includes(match[0].split('\n')[0] as string)) {
      throw new ScriptError('TypeScript namespaces are not supported: use an object or a module', inSource(place))
    }
  }
  return code
}

function withoutPosition(message: string): string {
  return message.replace(/ \(\d+:\d+\)$/, '')
}

function inlineSourceMap(source: string): string | undefined {
  const encoded = /\/\/# sourceMappingURL=data:application\/json;(?:charset=utf-8;)?base64,(\S+)\s*$/.exec(source)?.[1]
  return encoded === undefined ? undefined : Buffer.from(encoded, 'base64').toString()
}
