import { typed, typeOf } from '../../code/build.ts'
import type { Names } from '../../code/names.ts'
import type { Expression } from '../../code/syntax.ts'
import type { Conversion } from '../conversion.ts'
import { pathOf, some } from './shapes.ts'
import { conjunctsOf, subjectOf } from './truth.ts'
import { present } from './types.ts'
import type { Value } from './value.ts'

export interface Variable {
  value: Value
  /** For one that is assigned again: what `declarationOf` gives. */
  declaration?: string
}

/** What is known at one place of a template. */
export class Scope {
  line = 1
  readonly #variables: Map<string, Variable>
  /** The reads that a test has found true. */
  readonly #facts: Set<string>

  constructor(
    readonly conversion: Conversion,
    readonly names: Names,
    public dot: Value,
    parent?: Scope,
  ) {
    this.#variables = new Map(parent ? parent.#variables : [['$', { value: dot }]])
    this.#facts = new Set(parent ? parent.#facts : [])
    this.line = parent?.line ?? 1
  }

  child(names = this.names.child()): Scope {
    return new Scope(this.conversion, names, this.dot, this)
  }

  /** The parser has refused any that is not declared. */
  variable(name: string): Variable {
    return this.#variables.get(name) as Variable
  }

  bind(name: string, variable: Variable): void {
    this.#variables.set(name, variable)
  }

  /** Whether an expression has the same value wherever it is evaluated. */
  isSteady(tree: unknown): boolean {
    if (this.conversion.usage.changesMaps) return !some(tree, (node) => node.kind === 'name' && isLocal(node))
    return !some(tree, (node) => node.kind === 'name' && CHANGING.has(node))
  }

  /** Takes a test for true from here on. */
  assume(test: Expression): void {
    for (const conjunct of conjunctsOf(test)) {
      const subject = subjectOf(conjunct)
      if (some(subject, (node) => node.kind === 'name' && CHANGING.has(node))) continue
      const fact = pathOf(subject)
      if (fact) this.#facts.add(fact)
    }
  }

  isTrue(value: Expression): boolean {
    return this.#facts.size > 0 && this.#facts.has(pathOf(value) ?? '')
  }

  /** The value, with what the tests around it have shown. */
  narrowed(value: Expression): Expression {
    if (!this.isTrue(value)) return value
    const type = present(typeOf(value))
    const isContainer = type.schema.type === 'array' || type.schema.type === 'object'
    const filled = isContainer ? { [type.schema.type === 'array' ? 'minItems' : 'minProperties']: 1 } : {}
    return typed(value, { ...type, schema: { ...type.schema, ...filled } })
  }
}

const CHANGING = new WeakSet<Expression>()

/** Marks a variable as one that is assigned again. */
export function changing(variable: Expression): Expression {
  CHANGING.add(variable)
  return variable
}

function isLocal(node: Expression & { kind: 'name' }): boolean {
  return !node.from && node.name !== 'this'
}
