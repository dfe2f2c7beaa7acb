import { fromBytes, toBytes } from '../bytes.ts'
import { fail, TemplateError } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import { bounded, DEFAULT_LIMITS, type Limits, nested, spend, withLimits } from '../limits.ts'
import { isTrue, Scalar, Struct, type Value } from '../values.ts'
import { BUILTINS } from './builtins.ts'
import { call } from './call.ts'
import { type Held, iterate, type MissingKey, readField } from './data.ts'
import type { Argument, Functions, TemplateFunction } from './functions.ts'
import type { Block, Command, Node, Operand, Pipeline, Span, Template } from './syntax.ts'

export interface ExecuteOptions {
  /** The definition to run, instead of the template itself. */
  name?: string
  /** Besides Go's own, which they replace. */
  functions?: Functions
  missingKey?: MissingKey
  limits?: Limits
  /** Keeps the data out of the interpreter's errors, for data that may be secret. */
  discreet?: boolean
  /** Told of each node that writes, with the length of the output before it. */
  onWrite?: (node: Node, offset: number) => void
}

type Jump = 'break' | 'continue' | undefined
type Variable = { name: string; value: Held }

/** Runs a template as Go would, and gives its output as bytes. Throws a `TemplateError` that gives the line. */
export function executeTemplate(template: Template, data: Value, options: ExecuteOptions = {}): string {
  const execution = new Execution(template, options)
  try {
    withLimits(options.limits ?? DEFAULT_LIMITS, () => execution.invoke(options.name ?? template.name, data))
    return execution.output
  } catch (error) {
    const place = { template: template.name, line: execution.line, span: execution.span }
    // Calls and parentheses that are each within their limit can overflow the stack together.
    if (error instanceof RangeError && error.message.includes('call stack')) {
      throw new TemplateError('nested too deep', { place, overLimit: true })
    }
    throw error instanceof TemplateError && !error.place ? error.with(fromBytes(error.problem), place) : error
  }
}

class Execution {
  output = ''
  line = 1
  span: Span | undefined
  #variables: Variable[] = []

  constructor(
    private readonly template: Template,
    private readonly options: ExecuteOptions,
  ) {}

  invoke(name: string, dot: Value): void {
    const body = this.template.definitions.get(name) ?? fail(`template "${name}" not defined`)
    const outer = this.#variables
    this.#variables = [{ name: '$', value: dot }]
    this.#run(body, dot)
    this.#variables = outer
  }

  #run(body: readonly Node[], dot: Held): Jump {
    return nested(() => {
      spend(body.length)
      for (const node of body) {
        const jump = this.#step(node, dot)
        if (jump) return jump
      }
      return undefined
    })
  }

  #step(node: Node, dot: Held): Jump {
    this.line = node.line
    this.span = undefined
    switch (node.kind) {
      case 'comment':
        return
      case 'text':
        this.#write(node, node.bytes)
        return
      case 'action': {
        const value = this.#pipeline(node.pipeline, dot)
        if (node.pipeline.variables.length > 0) return
        this.#write(node, value === undefined ? '<no value>' : formatValue(value))
        return
      }
      case 'template':
        this.invoke(node.name, node.pipeline && this.#pipeline(node.pipeline, dot))
        return
      case 'break':
      case 'continue':
        return node.kind
      default: {
        const scope = this.#variables.length
        const jump = node.kind === 'range' ? this.#range(node, dot) : this.#branch(node, dot)
        this.#variables.length = scope
        return jump
      }
    }
  }

  #write(node: Node, bytes: string): void {
    if (bytes) this.options.onWrite?.(node, this.output.length)
    this.output = bounded(this.output + bytes)
  }

  #branch({ kind, pipeline, body, otherwise }: Block, dot: Held): Jump {
    const value = this.#pipeline(pipeline, dot)
    return isTrue(value) ? this.#run(body, kind === 'with' ? value : dot) : this.#run(otherwise, dot)
  }

  #range({ pipeline, body, otherwise }: Block, dot: Held): Jump {
    const items = iterate(this.#pipeline(pipeline, dot), pipeline.variables.length, this.options.discreet)
    const scope = this.#variables.length
    const [element, key] = pipeline.variables
      .toReversed()
      .map((name, fromTop) => (pipeline.assigns ? this.#variable(name) : this.#variables[scope - 1 - fromTop]))
    let empty = true
    for (const item of items) {
      empty = false
      if (key) key.value = item[0]
      if (element) element.value = item[1]
      if (this.#run(body, item[1]) === 'break') break
      this.#variables.length = scope
    }
    // As in Go, a `break` in the `else` ends this loop only, while a `continue` reaches the enclosing one.
    return empty && this.#run(otherwise, dot) === 'continue' ? 'continue' : undefined
  }

  #pipeline({ commands, variables, assigns }: Pipeline, dot: Held): Value {
    let piped: Argument[] = []
    let value: Value
    for (const command of commands) {
      value = this.#command(command, dot, piped) ?? undefined
      piped = [{ value, isConstant: false }]
    }
    for (const name of variables) {
      if (assigns) this.#variable(name).value = value
      else this.#variables.push({ name, value })
    }
    return value
  }

  #command([head, ...operands]: Command, dot: Held, piped: Argument[]): Held {
    spend(1)
    this.span = head
    if (head.kind === 'nil') fail('nil is not a command')
    const hasArguments = operands.length + piped.length > 0
    if (head.kind === 'function') return this.#call(head, undefined, operands, dot, piped)
    if (head.kind === 'field') {
      const receiver = this.#operand(head.of, dot)
      this.span = head
      const method = receiver instanceof Struct || receiver instanceof Scalar ? receiver.method(head.name) : undefined
      if (method) return this.#call(head, method, operands, dot, piped)
      return readField(receiver, head.name, hasArguments, this.options.missingKey)
    }
    if (hasArguments) fail("can't give argument to non-function")
    if (head.kind === 'pipeline') return this.#pipeline(head, dot)
    if (head.kind === 'variable') return this.#variable(head.name).value
    return head.kind === 'dot' ? dot : head.value
  }

  #operand(operand: Operand, dot: Held): Held {
    return operand.kind === 'nil' ? undefined : this.#command([operand], dot, [])
  }

  #call(
    head: Span & { name: string },
    method: TemplateFunction | undefined,
    operands: Operand[],
    dot: Held,
    piped: Argument[],
  ): Held {
    const { name } = head
    const own = method ?? this.options.functions?.get(name)
    const stopsAt = own || (name !== 'and' && name !== 'or') ? undefined : name === 'or'
    const args: Argument[] = []
    for (const operand of operands) {
      const value = this.#operand(operand, dot)
      if (stopsAt !== undefined && isTrue(value ?? undefined) === stopsAt) return value
      args.push({ value, isConstant: operand.kind === 'constant' })
    }
    this.span = { start: head.start, end: (operands.at(-1) ?? head).end }
    return call(name, own ?? BUILTINS.get(name) ?? fail(`function "${name}" not defined`), [...args, ...piped])
  }

  #variable(name: string): Variable {
    return (
      this.#variables.findLast((variable) => variable.name === name) ?? fail(`undefined variable: ${toBytes(name)}`)
    )
  }
}
