import type * as ES from 'estree'
import { isFunction, isLoop, type Syntax } from './syntax.ts'

/**
 * Where control can leave a statement other than at its end. What follows `if (x) return` runs only when `x` is false,
 * so it is as much a branch as the `return` is.
 */
export class Jumps {
  readonly #left = new Set<ES.Node>()
  readonly #continued = new Set<ES.Node>()
  readonly #broken = new Set<ES.Node>()
  readonly #returningEarly = new Set<ES.Node>()

  constructor(private readonly syntax: Syntax) {
    for (const node of syntax.nodes) {
      const target = this.#targetOf(node)
      if (target === undefined) continue
      ;(node.type === 'ContinueStatement' ? this.#continued : this.#broken).add(target)
      this.#left.add(node)
      for (const ancestor of syntax.ancestorsOf(node)) {
        if (ancestor === target) break
        this.#left.add(ancestor)
        if (isFunction(target) && ancestor.type !== 'BlockStatement') this.#returningEarly.add(target)
      }
    }
  }

  canLeave(statement: ES.Node): boolean {
    return this.#left.has(statement)
  }

  /** Whether one round of `loop` can keep the later ones from running. */
  canEndEarly(loop: ES.Node): boolean {
    return this.#broken.has(loop) || this.canLeave(loop)
  }

  /** Whether a branch can cut one round of `loop` short, but never decides about later rounds. */
  onlyContinues(loop: ES.Node): boolean {
    return this.#continued.has(loop) && !this.canEndEarly(loop)
  }

  /** Whether a test can bear on the rest of the function. */
  returnsEarly(node: ES.Node): boolean {
    return this.#returningEarly.has(node)
  }

  #targetOf(node: ES.Node): ES.Node | undefined {
    if (!/^(Break|Continue|Return|Throw)Statement$/.test(node.type)) return undefined
    let child: ES.Node = node
    for (const ancestor of this.syntax.ancestorsOf(node)) {
      if (node.type === 'BreakStatement' || node.type === 'ContinueStatement') {
        if (node.label) {
          if (ancestor.type === 'LabeledStatement' && ancestor.label.name === node.label.name) return labelled(ancestor)
        } else if (isLoop(ancestor) || (ancestor.type === 'SwitchStatement' && node.type === 'BreakStatement')) {
          return ancestor
        }
      } else if (node.type === 'ThrowStatement') {
        // An error that nothing catches fails the step, so what follows it is no alternative. A caller's `try` is a test.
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
