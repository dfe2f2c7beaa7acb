import { typed, typeOf, UNDEFINED } from '../../code/build.ts'
import type { Names } from '../../code/names.ts'
import type { Expression } from '../../code/syntax.ts'
import type { Conversion } from '../conversion.ts'
import { argumentsOf, pathOf, some } from './shapes.ts'
import { conjunctsOf, subjectOf } from './truth.ts'
import { present, UNPROVEN } from './types.ts'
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
  /** The reads that a test has found true, and whether TypeScript can follow that test. */
  readonly #facts: Map<string, boolean>

  constructor(
    readonly conversion: Conversion,
    readonly names: Names,
    public dot: Value,
    parent?: Scope,
  ) {
    this.#variables = new Map(parent ? parent.#variables : [['$', { value: dot }]])
    this.#facts = new Map(parent ? parent.#facts : [])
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

  /** Takes a test for true from here on. `mayChange` tells whether a variable is assigned to while it counts. */
  assume(test: Expression, mayChange = true): void {
    for (const conjunct of conjunctsOf(test)) {
      const subject = subjectOf(conjunct)
      if (mayChange && !this.isSteady(subject)) continue
      const isProven = argumentsOf(conjunct, 'nonEmpty') === undefined
      // What has a field that is true is true itself.
      for (let read = subject; pathOf(read); read = read.kind === 'member' ? read.object : UNDEFINED) {
        this.#facts.set(pathOf(read) as string, isProven || this.#facts.get(pathOf(read) as string) === true)
      }
    }
  }

  /** The body of a loop may become a callback, in which TypeScript forgets what it knew of fields. */
  enterLoop(): void {
    for (const fact of this.#facts.keys()) if (/[.[]/.test(fact)) this.#facts.delete(fact)
  }

  isTrue(value: Expression): boolean {
    return this.#facts.size > 0 && this.#facts.has(pathOf(value) ?? '')
  }

  /** The value, with what the tests around it have shown. */
  narrowed(value: Expression): Expression {
    if (!this.isTrue(value)) return value
    const type = present(typeOf(value))
    const filled =
      type.schema.type === 'array' ? { minItems: 1 } : type.schema.type === 'object' ? { minProperties: 1 } : {}
    const unproven = this.#facts.get(pathOf(value) ?? '') ? {} : { description: UNPROVEN }
    return typed(value, { ...type, schema: { ...type.schema, ...filled, ...unproven } })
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
