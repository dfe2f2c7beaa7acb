import { callBuiltin } from './builtins.ts'
import { fromBytes, toBytes } from './bytes.ts'
import { TemplateError } from './error.ts'
import { formatValue } from './format-value.ts'
import { bounded, MAX_DEPTH, MAX_WORK } from './limits.ts'
import type { Block, Command, Node, Operand, Pipeline, Template } from './syntax.ts'
import { asInteger, Byte, isMap, isTrue, typeName, type Value } from './values.ts'

type Jump = 'break' | 'continue' | undefined
type Variable = { name: string; value: Value }

/** Runs a template as Go would over a `map[string]string`. Throws a `TemplateError` that gives the line. */
export function executeTemplate(template: Template, values: ReadonlyMap<string, string>): string {
  const entries = Array.from(values, ([name, value]) => [toBytes(name), toBytes(value)] as const)
  // Go prints a map, and ranges over it, in the order of its keys.
  entries.sort(([a], [b]) => (a < b ? -1 : 1))
  const execution = new Execution(template)
  try {
    execution.invoke('', new Map(entries))
    return fromBytes(execution.output)
  } catch (error) {
    throw error instanceof TemplateError ? new TemplateError(fromBytes(error.message), execution.line) : error
  }
}

class Execution {
  output = ''
  line = 1
  #variables: Variable[] = []
  #depth = 0
  #work = 0

  constructor(private readonly template: Template) {}

  invoke(name: string, dot: Value): void {
    const body = this.template.get(name)
    if (!body) throw new TemplateError(`template "${name}" not defined`)
    const outer = this.#variables
    this.#variables = [{ name: '$', value: dot }]
    this.#run(body, dot)
    this.#variables = outer
  }

  #run(body: readonly Node[], dot: Value): Jump {
    if (++this.#depth > MAX_DEPTH) throw new TemplateError(`nested more than ${MAX_DEPTH} deep`)
    this.#spend(1 + body.length)
    let jump: Jump
    for (const node of body) {
      jump = this.#step(node, dot)
      if (jump) break
    }
    this.#depth--
    return jump
  }

  #step(node: Node, dot: Value): Jump {
    this.line = node.line
    switch (node.kind) {
      case 'text':
        this.output = bounded(this.output + node.bytes)
        return
      case 'action': {
        const value = this.#pipeline(node.pipeline, dot)
        if (node.pipeline.variables.length > 0) return
        this.output = bounded(this.output + (value === undefined ? '<no value>' : formatValue(value)))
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

  #branch({ kind, pipeline, body, otherwise }: Block, dot: Value): Jump {
    const value = this.#pipeline(pipeline, dot)
    return isTrue(value) ? this.#run(body, kind === 'with' ? value : dot) : this.#run(otherwise, dot)
  }

  #range({ pipeline, body, otherwise }: Block, dot: Value): Jump {
    const items = iterate(this.#pipeline(pipeline, dot), pipeline.variables.length)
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

  #pipeline({ commands, variables, assigns }: Pipeline, dot: Value): Value {
    let piped: Value[] = []
    for (const command of commands) piped = [this.#command(command, dot, piped)]
    const [value] = piped
    for (const name of variables) {
      if (assigns) this.#variable(name).value = value
      else this.#variables.push({ name, value })
    }
    return value
  }

  #command([head, ...args]: Command, dot: Value, piped: Value[]): Value {
    this.#spend(1)
    if (head.kind === 'function') return this.#call(head.name, args, dot, piped)
    if (head.kind === 'nil') throw new TemplateError('nil is not a command')
    const hasArguments = args.length + piped.length > 0
    if (head.kind === 'field') return readField(this.#operand(head.of, dot), head.name, hasArguments)
    if (hasArguments) throw new TemplateError("can't give argument to non-function")
    if (head.kind === 'pipeline') return this.#pipeline(head, dot)
    if (head.kind === 'variable') return this.#variable(head.name).value
    return head.kind === 'dot' ? dot : head.value
  }

  #operand(operand: Operand, dot: Value): Value {
    return operand.kind === 'nil' ? undefined : this.#command([operand], dot, [])
  }

  #call(name: string, operands: Operand[], dot: Value, piped: Value[]): Value {
    const args: Value[] = []
    for (const operand of operands) {
      const value = this.#operand(operand, dot)
      if ((name === 'and' && !isTrue(value)) || (name === 'or' && isTrue(value))) return value
      args.push(value)
    }
    args.push(...piped)
    for (const value of args) this.#spend(costOf(value))
    const result = callBuiltin(name, args)
    this.#spend(costOf(result))
    return typeof result === 'string' ? bounded(result) : result
  }

  #variable(name: string): Variable {
    const variable = this.#variables.findLast((candidate) => candidate.name === name)
    if (!variable) throw new TemplateError(`undefined variable: ${toBytes(name)}`)
    return variable
  }

  #spend(work: number): void {
    this.#work += work
    if (this.#work > MAX_WORK) throw new TemplateError(`stopped after ${MAX_WORK} steps`)
  }
}

function readField(receiver: Value, name: string, hasArguments: boolean): Value {
  if (receiver === undefined) return undefined
  if (!isMap(receiver)) throw new TemplateError(`can't evaluate field ${name} in type ${typeName(receiver)}`)
  if (hasArguments) throw new TemplateError(`${name} is not a method but has arguments`)
  return receiver.get(name)
}

function* iterate(value: Value, variables: number): Iterable<readonly [key: Value, element: Value]> {
  if (value === undefined) return
  if (isMap(value)) return yield* value
  const count = asInteger(value)
  if (count === undefined) throw new TemplateError(`range can't iterate over ${formatValue(value)}`)
  if (variables > 1) throw new TemplateError(`can't use ${count} to iterate over more than one variable`)
  for (let index = 0n; index < count; index++) yield [undefined, value instanceof Byte ? new Byte(index) : index]
}

/** Four bytes of text take about as long as a step. */
function costOf(value: Value): number {
  if (isMap(value)) return [...value.values()].reduce((sum, text) => sum + costOf(text), 0)
  return typeof value === 'string' ? value.length / 4 : 0
}
