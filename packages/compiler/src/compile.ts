import vm from 'node:vm'
import { Emitter } from './emit/emitter.ts'
import { program } from './emit/program.ts'
import { type Format, parse } from './parse.ts'
import { extractOrigins } from './positions.ts'
import { type Place, ScriptError } from './script-error.ts'
import { Outline } from './survey/outline.ts'

export interface CompileOptions {
  /** Shown in errors. Its extension tells JavaScript from TypeScript, which is the default. */
  filename?: string
  /** By default, what the syntax says. */
  format?: Format
  /** Keeps the source's text out of errors. */
  secret?: boolean
}

export interface Compiled {
  readonly script: vm.Script
  /** What stack traces call the generated code. */
  readonly stackName: string
  readonly format: Format
  /** It has a top-level `await`. */
  readonly awaits: boolean
  readonly secret: boolean
  /** The author's place for a column of the generated code. */
  locate(column: number): Place
  outline(): Outline
}

let compilations = 0

/** Rewrites a module so that its operators, tests, templates and calls respect unknown values. */
export function compile(
  source: string,
  { filename = 'script', format, secret = false }: CompileOptions = {},
): Compiled {
  try {
    const parsed = parse(source, filename, format)
    const generated = program(new Emitter(parsed, secret))
    const { code, offsetAt } = extractOrigins(generated.code)
    const stackName = `crossweave-module-${++compilations}`
    const script = new vm.Script(code, { filename: stackName })
    return {
      script,
      stackName,
      format: parsed.format,
      awaits: generated.awaits,
      secret,
      locate: locator(parsed.locate, offsetAt),
      outline: outliner(parsed.code, parsed.format, parsed.locate),
    }
  } catch (error) {
    if (error instanceof ScriptError) throw secret ? new ScriptError('The module does not parse', error) : error
    // What is left is syntax that this version of Node lacks, or nesting too deep for the stack.
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error
    const cause = error.name === 'RangeError' ? 'The code is nested too deeply' : error.message
    throw new ScriptError(secret ? 'The module does not parse' : cause, { file: filename, line: 1, column: 1 })
  }
}

// These are apart from `compile`, so that the cached closures do not keep the syntax tree alive.
function locator(locate: (offset: number) => Place, offsetAt: (column: number) => number): Compiled['locate'] {
  return (column) => locate(offsetAt(column))
}

function outliner(code: string, format: Format, locate: (offset: number) => Place): Compiled['outline'] {
  let outline: Outline | undefined
  return () => {
    outline ??= new Outline(code, format, locate)
    return outline
  }
}
