import { fromBytes, type Node, type Operand, type Pipeline, parseTemplate, TemplateError } from '@crossweave/go-text'

/** A step on the way into a request. A key that is computed is a pattern. */
export type Segment = string | number | RegExp

export interface TemplateRead {
  path: Segment[]
  /** The text that the value is compared with. */
  compared?: string
}

/** A part of the request, or a key into one. */
type Known = { path: Segment[] } | { key: Segment } | undefined

interface Scope {
  dot: Known
  variables: Map<string, Known>
}

const ANY_KEY = /(?:)/
const ROOT: Known = { path: [] }
const MAX_CALLS = 1000

/** The parts of the request that any branch of a Go template reads. Its step reports a template that does not parse. */
export function templateReads(source: string, delimiters: { left?: string; right?: string }): TemplateRead[] {
  try {
    const { name, definitions } = parseTemplate(source, { ...delimiters, functions: { has: () => true } })
    const reader = new Reader(definitions)
    reader.call(name, ROOT)
    return reader.reads
  } catch (error) {
    if (error instanceof TemplateError) return []
    throw error
  }
}

class Reader {
  readonly reads: TemplateRead[] = []
  readonly #definitions: ReadonlyMap<string, readonly Node[]>
  readonly #calling = new Set<string>()
  #calls = 0

  constructor(definitions: ReadonlyMap<string, readonly Node[]>) {
    this.#definitions = definitions
  }

  call(name: string, dot: Known): undefined {
    if (this.#calling.has(name) || ++this.#calls > MAX_CALLS) return
    this.#calling.add(name)
    this.#walk(this.#definitions.get(name) ?? [], { dot, variables: new Map([['$', dot]]) })
    this.#calling.delete(name)
  }

  #walk(nodes: readonly Node[], scope: Scope): void {
    for (const node of nodes) {
      if (node.kind === 'action') this.#pipeline(node.pipeline, scope)
      if (node.kind === 'template') this.call(node.name, node.pipeline && this.#pipeline(node.pipeline, scope))
      if (!('body' in node)) continue
      const value = this.#pipeline(node.pipeline, scope)
      const dot = node.kind === 'if' ? scope.dot : node.kind === 'with' ? value : itemOf(value)
      if (node.kind === 'range') {
        for (const [index, name] of node.pipeline.variables.toReversed().entries())
          scope.variables.set(name, index === 0 ? dot : undefined)
      }
      this.#walk(node.body, { ...scope, dot })
      this.#walk(node.otherwise, scope)
    }
  }

  #pipeline({ commands, variables, assigns }: Pipeline, scope: Scope): Known {
    let value: Known
    for (const [index, [head, ...operands]] of commands.entries()) {
      const args = [...operands.map((operand) => this.#operand(operand, scope)), ...(index > 0 ? [value] : [])]
      value = head.kind === 'function' ? this.#apply(head.name, args) : this.#operand(head, scope)
    }
    // Any branch may run, so a variable goes on standing for the part of the request that it was once given.
    for (const name of variables) if (!assigns || (value && 'path' in value)) scope.variables.set(name, value)
    return value
  }

  #operand(operand: Operand, scope: Scope): Known {
    switch (operand.kind) {
      case 'constant':
        return { key: typeof operand.value === 'string' ? fromBytes(operand.value) : Number(operand.value) }
      case 'dot':
        return this.#read(scope.dot)
      case 'variable':
        return this.#read(scope.variables.get(operand.name))
      case 'field':
        return this.#read(this.#operand(operand.of, scope), { key: fromBytes(operand.name) })
      case 'pipeline':
        return this.#pipeline(operand, scope)
      default:
        return undefined
    }
  }

  #apply(name: string, args: Known[]): Known {
    const [first, second] = args
    const text = args.map((arg) => (arg && 'key' in arg ? arg.key : undefined)).find((key) => typeof key === 'string')
    const part = args.findLast((arg) => arg && 'path' in arg)
    switch (name) {
      case 'index':
      case 'get':
      case 'hasKey':
        return this.#read(first, ...args.slice(1))
      case 'dig':
        return this.#read(args.at(-1), ...args.slice(0, -2))
      case 'first':
      case 'last':
        return this.#read(first, { key: 0 })
      case 'getComposedResource':
        return this.#read(first, { key: 'observed' }, { key: 'resources' }, second, { key: 'resource' })
      case 'getComposedConnectionDetails':
        return this.#read(first, { key: 'observed' }, { key: 'resources' }, second, { key: 'connectionDetails' })
      case 'include':
        return this.call(text ?? '', second)
      case 'printf':
        return text ? { key: new RegExp(`^${text.replace(/[^\w%]/g, '\\$&').replace(/%\d*\w/g, '.*')}$`) } : undefined
      case 'eq':
      case 'ne':
        if (part && 'path' in part) this.reads.push({ path: part.path, compared: text })
        return undefined
      case 'default':
      case 'or':
      case 'and':
      case 'coalesce':
      case 'deepCopy':
        return part
      default:
        return undefined
    }
  }

  #read(of: Known, ...keys: Known[]): Known {
    if (!of || !('path' in of)) return keys.length > 0 ? undefined : of
    const path = [...of.path, ...keys.map((each) => (each && 'key' in each ? each.key : ANY_KEY))]
    this.reads.push({ path })
    return { path }
  }
}

function itemOf(list: Known): Known {
  if (!list || !('path' in list)) return undefined
  return {
    path: [
      ...list.path,
      /^(resources|connectionDetails|tags|labels|annotations)$/.test(String(list.path.at(-1))) ? ANY_KEY : 0,
    ],
  }
}
