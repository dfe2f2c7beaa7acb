import type * as ES from 'estree'
import { endOf, isFunction, isLoop, type Syntax, startOf } from './syntax.ts'

export type Range = readonly [start: number, end: number]

/**
 * Where control can leave a statement other than at its end. What follows `if (x) return` runs only when `x` is false,
 * so it is as much a branch as the `return` is.
 */
export class Jumps {
  /** For each statement that can be left, how far the code that is then skipped reaches. */
  readonly #skipped = new Map<ES.Node, Range>()
  readonly #continued = new Set<ES.Node>()
  readonly #broken = new Set<ES.Node>()

  constructor(private readonly syntax: Syntax) {
    for (const node of syntax.nodes) {
      const target = this.#targetOf(node)
      if (target === undefined) continue
      ;(node.type === 'ContinueStatement' ? this.#continued : this.#broken).add(target)
      const crossed: ES.Node[] = []
      for (const ancestor of syntax.ancestorsOf(node)) {
        if (ancestor === target) break
        crossed.push(ancestor)
      }
      // Leaving a loop also skips later rounds of the code above the jump.
      let loop = isLoop(target) && node.type === 'BreakStatement' ? target : undefined
      for (const statement of crossed.reverse()) {
        if (isLoop(statement)) loop ??= statement
        const [start, end] = this.#skipped.get(statement) ?? [Infinity, 0]
        this.#skipped.set(statement, [Math.min(start, startOf(loop ?? statement)), Math.max(end, endOf(target))])
      }
    }
  }

  canLeave(statement: ES.Node): boolean {
    return this.#skipped.has(statement)
  }

  /** The code whose running depends on a test of `statement`. */
  governedBy(statement: ES.Node): Range {
    return this.#skipped.get(statement) ?? [startOf(statement), endOf(statement)]
  }

  /** Whether a branch can cut one round of `loop` short, but never decides about later rounds. */
  onlyContinues(loop: ES.Node): boolean {
    return this.#continued.has(loop) && !this.#broken.has(loop) && !this.canLeave(loop)
  }

  #targetOf(node: ES.Node): ES.Node | undefined {
    if (!/^(Break|Continue|Return|Throw)Statement$|^YieldExpression$/.test(node.type)) return undefined
    let child: ES.Node = node
    for (const ancestor of this.syntax.ancestorsOf(node)) {
      if (node.type === 'BreakStatement' || node.type === 'ContinueStatement') {
        if (node.label) {
          if (ancestor.type === 'LabeledStatement' && ancestor.label.name === node.label.name) return labelled(ancestor)
        } else if (isLoop(ancestor) || (ancestor.type === 'SwitchStatement' && node.type === 'BreakStatement')) {
          return ancestor
        }
      } else if (node.type === 'ThrowStatement') {
        // An error that nothing here catches most likely fails the step, so what follows it is no alternative.
        if (isFunction(ancestor)) return undefined
        if (ancestor.type === 'TryStatement' && ancestor.block === child && ancestor.handler) return ancestor
      } else if (isFunction(ancestor) || ancestor.type === 'Program') {
        return ancestor
      }
      child = ancestor
    }
    return undefined
  }
}

function labelled(statement: ES.LabeledStatement): ES.Node {
  let body: ES.Node = statement.body
  while (body.type === 'LabeledStatement') body = body.body
  return isLoop(body) ? body : statement
}
