import type { Operand, Pipeline } from '@crossweave/go-text'
import type { Expression } from '../../code/syntax.ts'
import type { Scope } from '../values/scope.ts'
import { codeOf, type Value } from '../values/value.ts'

/** Gives what a definition writes. */
export type Includer = (definition: string, dot: Value, scope: Scope) => Value

export interface Call {
  /** Without `must`, where that makes no difference. */
  name: string
  /** What is piped in comes last. */
  args: Value[]
  /** The arguments as they were written. */
  operands: Operand[]
  /** The pipeline that the call is a part of. */
  pipeline: Pipeline
  scope: Scope
  include: Includer
}

/** Makes plain code of a call. Where it gives nothing, the script calls Sprig's own function. */
export type Translation = (call: Call) => Value | undefined
export type Translations = Record<string, Translation>

/** A translation that needs only its arguments, as code. Their number has been checked. */
export function fromArguments(translate: (...args: Expression[]) => Value | undefined): Translation {
  return ({ args }) => translate(...args.map(codeOf))
}

export function pairOf<T>(args: readonly T[]): [T, T] {
  return args as [T, T]
}
