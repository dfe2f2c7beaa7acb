import type { operations } from '@crossweave/tracking'
import type * as ES from 'estree'
import { Jumps } from '../jumps.ts'
import type { Parsed } from '../parse.ts'
import { origin } from '../positions.ts'
import { ScriptError } from '../script-error.ts'
import { dottedName, Syntax, startOf, staticKey, type Variable } from '../syntax.ts'

export type Operation = Exclude<keyof typeof operations, 'NULL'>

/** The function, or the like, that code is being generated for. */
export interface Frame {
  temps: string[]
  /** In an async function, the variable that keeps the label of its result. */
  resolution?: string
  awaits?: boolean
  /** In a function that returns early, the variable that keeps the flow that it began in. */
  entry?: string
  /** The function may be called with `new`. */
  constructs?: boolean
}

const MAX_NAME = 120

/** What all parts of code generation share. */
export class Emitter {
  readonly syntax: Syntax
  readonly jumps: Jumps
  /** Starts every name that we add, and none of the author's. */
  readonly prefix: string
  readonly tracker: string
  readonly flow: string
  /** The module's `ModuleSurveys`. */
  readonly module: string
  /** How to read each imported name. */
  readonly imports = new Map<Variable, string>()
  /** For each derived class, the variable that holds its parent. */
  readonly parents = new Map<ES.Node, string>()
  /** For each expression that a region may need the value of, the variable that keeps it. */
  readonly saved = new Map<ES.Node, string>()
  frame: Frame = { temps: [] }
  #names = 0

  constructor(
    readonly parsed: Parsed,
    /** Errors must not quote the source. */
    private readonly secret: boolean,
  ) {
    this.syntax = new Syntax(parsed)
    this.jumps = new Jumps(this.syntax)
    let prefix = '$ω'
    while (parsed.code.includes(prefix)) prefix += 'ω'
    this.prefix = prefix
    this.tracker = `${prefix}t`
    this.flow = `${this.tracker}.flow`
    this.module = `${prefix}s`
  }

  /** A call of an operation. Errors inside it point at `node`. */
  op(node: ES.Node, operation: Operation, ...args: (string | undefined)[]): string {
    while (args.length > 0 && args.at(-1) === undefined) args.pop()
    const rest = args.map((arg) => `,${arg ?? 'void 0'}`).join('')
    return `${origin(startOf(node))}${this.prefix}o.${operation}(${this.tracker}${rest})`
  }

  raw(value: string): string {
    return `${this.prefix}o.raw(${value})`
  }

  restore(flow: string): string {
    return `${this.tracker}.restore(${flow});`
  }

  name(): string {
    return `${this.prefix}${this.#names++}`
  }

  temp(): string {
    const name = this.name()
    this.frame.temps.push(name)
    return name
  }

  /** Generates code in a new frame, and returns it with the declaration of the frame's variables. */
  inFrame(frame: Frame, generate: () => string): { declarations: string; code: string } {
    const outer = this.frame
    this.frame = frame
    const code = generate()
    this.frame = outer
    return { declarations: frame.temps.length === 0 ? '' : `var ${frame.temps.join()};`, code }
  }

  /** How an error calls the value of `node`, as a string literal. */
  describe(node: ES.Node): string | undefined {
    const name = this.secret ? undefined : this.#spell(node, 0)
    return name === undefined || name.length > MAX_NAME ? undefined : quote(name)
  }

  refuse(node: ES.Node, message: string): never {
    throw new ScriptError(message, this.parsed.locate(startOf(node)))
  }

  /** Spells an expression out, with constants that only abbreviate a path replaced by that path. */
  #spell(node: ES.Node, depth: number): string | undefined {
    if (depth > 20) return undefined
    if (node.type === 'MemberExpression') {
      const object = this.#spell(node.object, depth + 1) ?? '…'
      const key = staticKey(node.property, node.computed)
      if (!node.computed) return `${object}.${key ?? '#…'}`
      return `${object}[${key === undefined ? (dottedName(node.property) ?? '…') : JSON.stringify((node.property as ES.Literal).value)}]`
    }
    if (node.type === 'CallExpression') return `${this.#spell(node.callee, depth + 1) ?? '…'}(…)`
    if (node.type === 'ChainExpression') return this.#spell(node.expression, depth)
    if (node.type !== 'Identifier') return dottedName(node)
    const [definition] = this.syntax.variableOf(node)?.defs ?? []
    if (definition?.type !== 'Variable' || definition.parent.kind !== 'const') return node.name
    const keys: string[] = []
    let part: ES.Node = definition.name
    for (let parent = this.syntax.parentOf(part); parent?.type === 'Property'; parent = this.syntax.parentOf(part)) {
      keys.unshift(`.${staticKey(parent.key, parent.computed) ?? '…'}`)
      part = this.syntax.parentOf(parent) as ES.Node
    }
    const { id, init } = definition.node as ES.VariableDeclarator
    const value = init?.type === 'ChainExpression' ? init.expression : init
    if (part !== id || !value || (dottedName(value) ?? 'undefined') === 'undefined') return node.name
    return `${this.#spell(value, depth + 1) ?? '…'}${keys.join('')}`
  }
}

/** A string literal on one line. */
export function quote(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')
}
