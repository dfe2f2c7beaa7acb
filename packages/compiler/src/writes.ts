import type * as ES from 'estree'
import type { Range } from './jumps.ts'
import {
  dottedName,
  endOf,
  type FunctionNode,
  isFunction,
  type Syntax,
  startOf,
  staticKey,
  type Variable,
} from './syntax.ts'

/** Something that code assigns or changes, as far as its text tells. */
export interface Write {
  /** A variable, or the class or function that gives `this` its meaning. */
  root: Variable | ES.Node
  /** Absent when the variable itself is assigned. */
  path?: string[]
  /** The object at `path` changes, rather than being replaced. */
  whole: boolean
}

type Effect = { at: number; write: Write } | { at: number; callee: FunctionNode }

const CHANGES_RECEIVER = /^(push|pop|shift|unshift|splice|sort|reverse|fill|set|add|delete|clear|append|update)$/

/** Finds what a stretch of code would write, so that a branch that is skipped on a guess can cast doubt on it. */
export class Writes {
  readonly #effects: Effect[] = []
  readonly #ofFunction = new Map<FunctionNode, Write[]>()

  constructor(private readonly syntax: Syntax) {
    for (const node of syntax.nodes) this.#collect(node)
    this.#effects.sort((a, b) => a.at - b.at)
  }

  /** The writes in `range`, and in the functions that it names, to things that can be reached from `site`. */
  within(range: Range, site: ES.Node): Write[] {
    const self = this.#ownerOfThis(site)
    return this.#between(range).filter(({ root }) => ('defs' in root ? this.#isVisible(root, site) : root === self))
  }

  #between([start, end]: Range): Write[] {
    let low = 0
    for (let high = this.#effects.length; low < high; ) {
      const middle = (low + high) >> 1
      if ((this.#effects[middle] as Effect).at < start) low = middle + 1
      else high = middle
    }
    const writes = new Set<Write>()
    for (let effect = this.#effects[low]; effect !== undefined && effect.at < end; effect = this.#effects[++low]) {
      for (const write of 'write' in effect ? [effect.write] : this.#outward(effect.callee)) writes.add(write)
    }
    return [...writes]
  }

  /** What a function writes outside itself. */
  #outward(callee: FunctionNode): Write[] {
    let writes = this.#ofFunction.get(callee)
    if (writes === undefined) {
      // Ends recursion.
      this.#ofFunction.set(callee, [])
      writes = this.#between([startOf(callee), endOf(callee)]).filter(({ root }) => {
        const owner = 'defs' in root ? (root.scope.block as ES.Node) : root
        return startOf(owner) < startOf(callee) || endOf(owner) > endOf(callee) || owner.type === 'Program'
      })
      this.#ofFunction.set(callee, writes)
    }
    return writes
  }

  #isVisible(variable: Variable, site: ES.Node): boolean {
    if (this.syntax.lookUp(variable.name, site) !== variable) return false
    const [definition] = variable.defs
    if (definition?.type !== 'Variable' || definition.parent.kind === 'var') return true
    if (endOf(definition.node) <= startOf(site)) return true
    const enclosing = [...this.syntax.ancestorsOf(site)].find(isFunction)
    return enclosing !== undefined && variable.scope.variableScope.block !== enclosing
  }

  #collect(node: ES.Node): void {
    if (node.type === 'AssignmentExpression') this.#assigned(node.left)
    else if (node.type === 'UpdateExpression') this.#assigned(node.argument)
    else if (node.type === 'ForInStatement' || node.type === 'ForOfStatement') this.#assigned(node.left)
    else if (node.type === 'UnaryExpression' && node.operator === 'delete') this.#member(node.argument, false)
    else if (node.type === 'VariableDeclaration' && node.kind === 'var') {
      for (const { id, init } of node.declarations) if (init) this.#assigned(id)
    } else if (node.type === 'CallExpression') this.#called(node)
  }

  #called({ callee, arguments: args }: ES.CallExpression): void {
    if (dottedName(callee) === 'Object.assign' && args[0] !== undefined) this.#member(args[0], true)
    else if (
      callee.type === 'MemberExpression' &&
      CHANGES_RECEIVER.test(staticKey(callee.property, callee.computed) ?? '')
    ) {
      this.#member(callee.object, true)
    }
    for (const operand of [callee, ...args]) {
      const named = this.#functionNamedBy(operand)
      if (named !== undefined) this.#effects.push({ at: startOf(operand), callee: named })
    }
  }

  #functionNamedBy(node: ES.Node): FunctionNode | undefined {
    if (node.type === 'Identifier') {
      const declared: ES.Node | undefined = this.syntax
        .variableOf(node)
        ?.defs.find(({ type }) => type !== 'Parameter')?.node
      const value = declared?.type === 'VariableDeclarator' ? declared.init : declared
      return isFunction(value) ? value : undefined
    }
    if (node.type !== 'MemberExpression' || node.object.type !== 'ThisExpression') return undefined
    const owner = this.#ownerOfThis(node)
    const name = staticKey(node.property, node.computed)
    if (owner?.type !== 'ClassBody' || name === undefined) return undefined
    const member = owner.body.find((item) => item.type !== 'StaticBlock' && staticKey(item.key, item.computed) === name)
    return member !== undefined && member.type !== 'StaticBlock' && isFunction(member.value) ? member.value : undefined
  }

  #assigned(target: ES.Node | null): void {
    switch (target?.type) {
      case 'Identifier': {
        const root = this.syntax.variableOf(target)
        const [definition] = root?.defs ?? []
        const assignable =
          definition?.type === 'Parameter' || (definition?.type === 'Variable' && definition.parent.kind !== 'const')
        if (root !== undefined && assignable) this.#effects.push({ at: startOf(target), write: { root, whole: false } })
        break
      }
      case 'MemberExpression':
        this.#member(target, false)
        break
      case 'ObjectPattern':
        for (const item of target.properties) this.#assigned(item.type === 'Property' ? item.value : item)
        break
      case 'ArrayPattern':
        for (const item of target.elements) this.#assigned(item)
        break
      case 'AssignmentPattern':
        this.#assigned(target.left)
        break
      case 'RestElement':
        this.#assigned(target.argument)
    }
  }

  #member(target: ES.Node, changesWhole: boolean): void {
    let whole = changesWhole
    let path: string[] = []
    let base: ES.Node = target.type === 'ChainExpression' ? target.expression : target
    for (; base.type === 'MemberExpression'; base = base.object) {
      const key = staticKey(base.property, base.computed)
      // Under a computed key, any member of the object above it may be meant.
      path = key === undefined ? [] : [key, ...path]
      whole ||= key === undefined
      if (base.property.type === 'PrivateIdentifier') return
    }
    const root = base.type === 'ThisExpression' ? this.#ownerOfThis(base) : this.syntax.variableOf(base)
    if (root === undefined || ('defs' in root && root.defs[0]?.type === 'ImportBinding')) return
    // A method of the instance itself, such as this.add(), says nothing of what changes.
    if (base.type === 'ThisExpression' && path.length === 0) return
    this.#effects.push({ at: startOf(target), write: { root, path, whole } })
  }

  #ownerOfThis(node: ES.Node): ES.Node | undefined {
    for (const ancestor of this.syntax.ancestorsOf(node)) {
      if (ancestor.type === 'ClassBody') return ancestor
      if (!isFunction(ancestor) || ancestor.type === 'ArrowFunctionExpression') continue
      if (this.syntax.parentOf(ancestor)?.type !== 'MethodDefinition') return ancestor
    }
    return undefined
  }
}
