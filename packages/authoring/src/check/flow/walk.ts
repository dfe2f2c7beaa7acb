import type * as ES from 'estree'
import type { Program } from './program.ts'
import type { State } from './state.ts'
import type { Frame, Jump, Value } from './values.ts'

/** Expressions, statements and calls contain each other. Their modules reach each other through this. */
export interface Walk {
  program: Program
  state: State
  evaluate(node: ES.Node | null | undefined, frame: Frame): Value
  /** Gives the jump that the statement is sure to end in, if any. */
  execute(node: ES.Node, frame: Frame): Jump | undefined
  /** Calls each of the script's functions that `callee` may be. */
  invoke(callee: Value, self: Value, args: Value[], node: ES.Node): Value
}
