// Some mistakes show in no output, or only for an XR that nobody has written yet. To find them, a script is walked as
// it would run, but with no XR: into every call of its own functions, through every arm, and twice round every loop.
// The walk serves warnings, so where it cannot tell, it takes the script to be right.
import type { Effect } from './effects.ts'
import { evaluate } from './expressions.ts'
import { construct, invoke, newFrame } from './functions.ts'
import type { Program } from './program.ts'
import { State } from './state.ts'
import { execute, executeAll } from './statements.ts'
import { type Member, OPAQUE, thingValue } from './values.ts'
import type { Walk } from './walk.ts'

/** What a step's script may do. */
export interface Trace {
  program: Program
  effects: readonly Effect[]
}

/** Calls within loops within calls multiply, so the walk gives up after this many expressions and effects. */
const MAX_WORK = 500_000

class TooLong extends Error {}

/** Gives nothing if the script is too long to walk. */
export function traceProgram(program: Program, isOptional: (member: Member) => boolean): Trace | undefined {
  const state = new State(isOptional)
  let expressions = 0
  const walk: Walk = {
    program,
    state,
    evaluate(node, frame) {
      if (++expressions + state.effects.length > MAX_WORK) throw new TooLong()
      return node ? state.narrow(evaluate(walk, node, frame)) : OPAQUE
    },
    execute: (node, frame) => execute(walk, node, frame),
    invoke: (callee, self, args, node) => invoke(walk, callee, self, args, node),
  }
  const { tree, entry } = program
  try {
    const frame = newFrame(undefined, OPAQUE)
    executeAll(walk, tree.body.filter(program.placeOf), frame)
    for (const type of walk.evaluate(entry, frame).things) {
      const self = thingValue(state.create({ isComposite: true, parent: type.prototype }))
      construct(walk, type, self, [], entry)
      walk.invoke(state.get(self, 'compose'), self, [], entry)
    }
  } catch (error) {
    // A `RangeError` is the stack's end, at an expression of thousands of terms.
    if (error instanceof TooLong || error instanceof RangeError) return undefined
    throw error
  }
  return { program, effects: state.effects }
}
