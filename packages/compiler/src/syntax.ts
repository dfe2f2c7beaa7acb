import { analyze, type Scope, type ScopeManager } from 'eslint-scope'
import type * as ES from 'estree'
import type { Parsed } from './parse.ts'

export type Variable = ReturnType<ScopeManager['getDeclaredVariables']>[number]
export type FunctionNode = ES.FunctionDeclaration | ES.FunctionExpression | ES.ArrowFunctionExpression
export type Loop = ES.ForStatement | ES.ForInStatement | ES.ForOfStatement | ES.WhileStatement | ES.DoWhileStatement

/** A program with its parents and variables worked out. */
export class Syntax {
  /** Every node, in source order. */
  readonly nodes: ES.Node[] = []
  readonly #parents = new Map<ES.Node, ES.Node>()
  /** For each node, its index in `nodes` and the index after its last descendant. */
  readonly #spans = new Map<ES.Node, [number, number]>()
  readonly #variables = new Map<object, Variable>()
  readonly #scopes: ScopeManager

  constructor({ program, format }: Pick<Parsed, 'program' | 'format'>) {
    this.#index(program)
    this.#scopes = analyze(program, { ecmaVersion: 2025, sourceType: format, ignoreEval: true, fallback: 'iteration' })
    for (const scope of this.#scopes.scopes) {
      for (const { identifier, resolved } of scope.references) if (resolved) this.#variables.set(identifier, resolved)
      // A name that is declared with no value has no reference there.
      for (const variable of scope.variables) {
        for (const name of variable.identifiers) if (!this.#variables.has(name)) this.#variables.set(name, variable)
      }
    }
  }

  parentOf(node: ES.Node): ES.Node | undefined {
    return this.#parents.get(node)
  }

  *ancestorsOf(node: ES.Node): Iterable<ES.Node> {
    for (let parent = this.parentOf(node); parent !== undefined; parent = this.parentOf(parent)) yield parent
  }

  indexOf(node: ES.Node): number {
    return this.#spans.get(node)?.[0] ?? -1
  }

  /** `node` and all its descendants. */
  within(node: ES.Node): ES.Node[] {
    return this.nodes.slice(...(this.#spans.get(node) ?? [0, 0]))
  }

  contains(outer: ES.Node, node: ES.Node): boolean {
    const [start, end] = this.#spans.get(outer) ?? [0, 0]
    return start <= this.indexOf(node) && this.indexOf(node) < end
  }

  topVariables(): Variable[] {
    return this.#scopes.scopes.flatMap(({ block, variables }) =>
      block.type === 'Program' ? (variables as Variable[]) : [],
    )
  }

  /** Whether a function is declared in a block of code that is not strict. */
  isSloppyInBlock(node: ES.FunctionDeclaration): boolean {
    const scope = this.declaredBy(node)[0]?.scope
    return scope !== undefined && !scope.isStrict && scope !== scope.variableScope
  }

  /** What an identifier refers to, unless that is a global. */
  variableOf(node: ES.Node): Variable | undefined {
    return this.#variables.get(node)
  }

  declaredBy(node: ES.Node): Variable[] {
    return this.#scopes.getDeclaredVariables(node)
  }

  /** What `name` means at `node`. */
  lookUp(name: string, node: ES.Node): Variable | undefined {
    let scope: Scope | null = null
    for (const ancestor of this.ancestorsOf(node)) {
      scope = this.#scopes.acquire(ancestor, true)
      if (scope !== null) break
    }
    while (scope !== null && !scope.set.has(name)) scope = scope.upper
    return scope?.set.get(name) as Variable | undefined
  }

  usesArguments(node: FunctionNode): boolean {
    return (this.#scopes.acquire(node, true)?.set.get('arguments')?.references.length ?? 0) > 0
  }

  #index(node: ES.Node): void {
    const start = this.nodes.push(node) - 1
    for (const value of Object.values(node)) {
      for (const child of Array.isArray(value) ? value : [value]) {
        if (typeof child?.type !== 'string') continue
        this.#parents.set(child, node)
        this.#index(child)
      }
    }
    this.#spans.set(node, [start, this.nodes.length])
  }
}

export function startOf(node: ES.Node): number {
  return (node.range as [number, number])[0]
}

export function isFunction(node: ES.Node | null | undefined): node is FunctionNode {
  return (
    node?.type === 'FunctionDeclaration' ||
    node?.type === 'FunctionExpression' ||
    node?.type === 'ArrowFunctionExpression'
  )
}

export function isLoop(node: ES.Node): node is Loop {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)
}

/** The name of a member, where the source spells it out. */
export function staticKey(key: ES.Node, computed: boolean): string | undefined {
  if (key.type === 'Literal')
    return typeof key.value === 'string' || typeof key.value === 'number' ? String(key.value) : undefined
  return key.type === 'Identifier' && !computed ? key.name : undefined
}

/** `a.b.c` for a chain of plain names. */
export function dottedName(node: ES.Node): string | undefined {
  if (node.type === 'Identifier') return node.name
  if (node.type === 'ThisExpression') return 'this'
  if (node.type !== 'MemberExpression') return undefined
  const object = dottedName(node.object)
  const key = staticKey(node.property, node.computed)
  return object === undefined || key === undefined ? undefined : `${object}.${key}`
}

/** A name in an import or an export, which may be written as a string. */
export function exportedName(node: ES.Identifier | ES.Literal): string {
  return node.type === 'Identifier' ? node.name : String(node.value)
}
