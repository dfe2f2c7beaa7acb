import type * as ES from 'estree'
import { type Effect, effectsOf, type Run, type Write } from './effects.ts'
import type { Range } from './jumps.ts'
import { aliasesOf, isVariable, ownerOfThis, type Reference, referenceTo } from './references.ts'
import { endOf, type FunctionNode, isFunction, type Syntax, startOf, type Variable } from './syntax.ts'

export interface Written {
  writes: Write[]
  /** The code may write more than that. */
  incomplete: boolean
}

// Bounds on following writes through the functions of a large library.
const MAX_WRITES = 100
const MAX_PATH = 12

/** Finds what a stretch of code would write, so that a branch that is skipped on a guess can cast doubt on it. */
export class Writes {
  readonly #effects: Effect[]
  readonly #ofFunction = new Map<FunctionNode, Written>()

  constructor(private readonly syntax: Syntax) {
    this.#effects = effectsOf(syntax)
  }

  /** The writes in `range`, and in the functions that it runs, as they can be reached from `site`. */
  within(range: Range, site: ES.Node): Written {
    const { writes, incomplete } = this.#between(range)
    if (writes.length === 0) return { writes, incomplete }
    const self = ownerOfThis(this.syntax, site)
    const isVisible = (root: Reference['root']) => (isVariable(root) ? this.#isVisible(root, site) : root === self)
    // A key in a variable counts only if the variable has it already.
    const isFixed = (key: Variable) =>
      isVisible(key) && !writes.some(({ root, path }) => root === key && path.length === 0)
    return { writes: this.#reachable(writes, isVisible, isFixed), incomplete }
  }

  #between([start, end]: Range): Written {
    let low = 0
    for (let high = this.#effects.length; low < high; ) {
      const middle = (low + high) >> 1
      if ((this.#effects[middle] as Effect).at < start) low = middle + 1
      else high = middle
    }
    const writes = new Set<Write>()
    let incomplete = false
    for (let effect = this.#effects[low]; effect !== undefined && effect.at < end; effect = this.#effects[++low]) {
      const written =
        'run' in effect
          ? this.#ofRun(effect.run)
          : { writes: 'write' in effect ? [effect.write] : [], incomplete: 'unseen' in effect }
      for (const write of written.writes) writes.add(write)
      incomplete ||= written.incomplete
    }
    return { writes: [...writes], incomplete }
  }

  /** What a function writes, with its parameters and its `this` replaced by what the call gives it. */
  #ofRun({ callee, call }: Run): Written {
    const { writes, incomplete } = this.#outward(callee)
    const receiver = call?.callee.type === 'MemberExpression' ? call.callee.object : undefined
    const self = ownerOfThis(this.syntax, callee.body)
    const argumentFor = (variable: Variable) =>
      call?.arguments[callee.params.indexOf(variable.defs[0]?.name as ES.Pattern)]
    const replaced = writes.flatMap((write) => {
      const { root } = write
      const isGiven = isVariable(root) ? root.scope.block === callee : root === self && receiver !== undefined
      const given = isGiven
        ? referenceTo(this.syntax, isVariable(root) ? argumentFor(root) : receiver)
        : { root, path: [] }
      if (given === undefined) return []
      const path = write.path.map((step) =>
        typeof step === 'object' && step?.scope.block === callee
          ? (this.syntax.variableOf(argumentFor(step) as ES.Node) ?? null)
          : step,
      )
      return [{ root: given.root, path: [...given.path, ...path], how: write.how }]
    })
    return { writes: replaced, incomplete }
  }

  /** What a function writes outside itself, or through its parameters. */
  #outward(callee: FunctionNode): Written {
    let written = this.#ofFunction.get(callee)
    if (written === undefined) {
      // Ends recursion.
      this.#ofFunction.set(callee, { writes: [], incomplete: false })
      const all = this.#between([startOf(callee), endOf(callee)])
      const isParameter = (root: Reference['root']) =>
        isVariable(root) && callee.params.includes(root.defs[0]?.name as ES.Pattern)
      const isOutside = (root: Reference['root']) => {
        const owner = isVariable(root) ? (root.scope.block as ES.Node) : root
        return (
          startOf(owner) < startOf(callee) ||
          endOf(owner) > endOf(callee) ||
          owner.type === 'Program' ||
          root === callee
        )
      }
      const isShared = (root: Reference['root']) => isOutside(root) || isParameter(root)
      const writes = this.#reachable(all.writes, isShared, isShared).filter(
        ({ root, path, how }) => !isParameter(root) || path.length > 0 || how !== 'assigned',
      )
      written = { writes: writes.slice(0, MAX_WRITES), incomplete: all.incomplete || writes.length > MAX_WRITES }
      this.#ofFunction.set(callee, written)
    }
    return written
  }

  /** Restates writes by roots and keys that are `isInReach` and `isKey`, through aliases. Each comes once. */
  #reachable(
    writes: Write[],
    isInReach: (root: Reference['root']) => boolean,
    isKey: (key: Variable) => boolean,
  ): Write[] {
    const found = new Map<string, Write>()
    const add = ({ root, path, how }: Write, hops: number): void => {
      if (path.length > MAX_PATH || hops > MAX_PATH) return
      if (isInReach(root)) {
        const steps = path.map((step) => (typeof step === 'object' && step !== null && !isKey(step) ? null : step))
        const id = (part: Reference['root'] | string | null) =>
          typeof part !== 'object' || part === null
            ? part
            : startOf(isVariable(part) ? ((part.identifiers[0] ?? part.scope.block) as ES.Node) : part)
        found.set(JSON.stringify([how, isVariable(root), id(root), steps.map(id)]), { root, path: steps, how })
      } else if (isVariable(root) && (path.length > 0 || how !== 'assigned')) {
        for (const alias of aliasesOf(this.syntax, root))
          add({ root: alias.root, path: [...alias.path, ...path], how }, hops + 1)
      }
    }
    for (const write of writes) add(write, 0)
    return [...found.values()]
  }

  #isVisible(variable: Variable, site: ES.Node): boolean {
    if (this.syntax.lookUp(variable.name, site) !== variable) return false
    const [definition] = variable.defs
    if (definition?.type === 'ImportBinding') return false
    if (definition?.type !== 'Variable' || definition.parent.kind === 'var') return true
    if (endOf(definition.node) <= startOf(site)) return true
    const enclosing = [...this.syntax.ancestorsOf(site)].find(isFunction)
    return enclosing !== undefined && variable.scope.variableScope.block !== enclosing
  }
}
