import type * as ES from 'estree'
import { below, isVariable, methodName, type Reference, referenceTo, stepOf } from './references.ts'
import { dottedName, type FunctionNode, isFunction, type Syntax, startOf, staticKey } from './syntax.ts'

/** Something that code assigns or changes. */
export interface Write extends Reference {
  /** The variable or member is `assigned`, the object there is `changed`, or it is `called` as a resource is. */
  how: 'assigned' | 'changed' | 'called'
}

/** A function of this module that code runs, with the call if that is in sight. */
export interface Run {
  callee: FunctionNode
  call?: ES.CallExpression
}

/** `unseen`: a call of code that is not in sight, which may write anything. */
export type Effect = { at: number } & ({ write: Write } | { run: Run } | { unseen: true })

const CHANGES_RECEIVER =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|set([A-Z]\w*)?|add|delete|clear|append|update)$/

/** Every effect in a module, in source order. */
export function effectsOf(syntax: Syntax): Effect[] {
  const methods = methodsByName(syntax)
  const effects: Effect[] = []
  for (const node of syntax.nodes) {
    const at = startOf(node)
    const write = (reference: Reference | undefined, how: Write['how']) => {
      if (reference !== undefined && isWritable(reference, how)) effects.push({ at, write: { ...reference, how } })
    }
    for (const target of targetsOf(node)) write(referenceTo(syntax, target), 'assigned')
    if (node.type !== 'CallExpression') continue

    const { callee, arguments: args } = node
    const method = methodName(node)
    const receiver = callee.type === 'MemberExpression' ? referenceTo(syntax, callee.object) : undefined
    if (dottedName(callee) === 'Object.assign') {
      for (const keys of args.slice(1).map((source) => keysOf(syntax, source))) {
        for (const key of keys) write(below(referenceTo(syntax, args[0]), key), 'assigned')
      }
    } else if (method === 'resource' && args[0] !== undefined) {
      write(below(receiver, 'resources', stepOf(syntax, args[0], true)), 'called')
    } else if (
      receiver?.path.at(-1) === 'resources' ||
      (callee.type === 'MemberExpression' && dottedName(callee.object) === 'resources')
    ) {
      write(referenceTo(syntax, callee), 'called')
    } else if (CHANGES_RECEIVER.test(method ?? '')) {
      write(receiver, 'changed')
    }

    const callees = method === undefined ? [functionIn(syntax, callee)] : (methods.get(method) ?? [])
    for (const named of callees) if (named) effects.push({ at, run: { callee: named, call: node } })
    for (const arg of args) {
      const named = functionIn(syntax, arg)
      if (named) effects.push({ at: startOf(arg), run: { callee: named } })
    }
    if (!callees.some(Boolean) && isUnseen(syntax, node)) effects.push({ at, unseen: true })
  }
  return effects.sort((a, b) => a.at - b.at)
}

function isWritable({ root, path }: Reference, how: Write['how']): boolean {
  if (path.length > 0) return true
  // A method of the instance itself, such as this.add(), is followed instead.
  if (!isVariable(root)) return false
  const [definition] = root.defs
  return (
    how !== 'assigned' ||
    definition?.type === 'Parameter' ||
    (definition?.type === 'Variable' && definition.parent.kind !== 'const')
  )
}

function targetsOf(node: ES.Node): ES.Node[] {
  if (node.type === 'AssignmentExpression' || node.type === 'ForInStatement' || node.type === 'ForOfStatement')
    return leavesOf(node.left)
  if (node.type === 'UpdateExpression' || (node.type === 'UnaryExpression' && node.operator === 'delete'))
    return [node.argument]
  if (node.type !== 'VariableDeclaration' || node.kind !== 'var') return []
  return node.declarations.flatMap(({ id, init }) => (init ? leavesOf(id) : []))
}

function leavesOf(pattern: ES.Node | null): ES.Node[] {
  switch (pattern?.type) {
    case 'ObjectPattern':
      return pattern.properties.flatMap((item) => leavesOf(item.type === 'Property' ? item.value : item))
    case 'ArrayPattern':
      return pattern.elements.flatMap(leavesOf)
    case 'AssignmentPattern':
      return leavesOf(pattern.left)
    case 'RestElement':
      return leavesOf(pattern.argument)
    default:
      return pattern ? [pattern] : []
  }
}

function keysOf(syntax: Syntax, source: ES.Node) {
  if (source.type !== 'ObjectExpression') return [null]
  return source.properties.map((item) => (item.type === 'Property' ? stepOf(syntax, item.key, item.computed) : null))
}

function functionIn(syntax: Syntax, node: ES.Node): FunctionNode | undefined {
  const declared: ES.Node | undefined = syntax.variableOf(node)?.defs.find(({ type }) => type !== 'Parameter')?.node
  const value = declared?.type === 'VariableDeclarator' ? declared.init : declared
  return isFunction(value) ? value : undefined
}

/** A function that came from elsewhere. Globals, and the methods of values, are taken to be the built-in ones. */
function isUnseen(syntax: Syntax, call: ES.CallExpression): boolean {
  const { callee } = call
  if (callee.type !== 'MemberExpression')
    return syntax.variableOf(callee) !== undefined || callee.type === 'CallExpression'
  const isImported = syntax.variableOf(callee.object)?.defs[0]?.type === 'ImportBinding'
  return isImported || /^(call|apply)$/.test(methodName(call) ?? '')
}

/** Which object a method is called on is not known until it runs, so every method of that name counts. */
function methodsByName(syntax: Syntax): Map<string, FunctionNode[]> {
  const methods = new Map<string, FunctionNode[]>()
  for (const node of syntax.nodes) {
    if (node.type !== 'MethodDefinition' && node.type !== 'PropertyDefinition' && node.type !== 'Property') continue
    const name = node.key.type === 'PrivateIdentifier' ? `#${node.key.name}` : staticKey(node.key, node.computed)
    if (name !== undefined && isFunction(node.value)) methods.set(name, [...(methods.get(name) ?? []), node.value])
  }
  return methods
}
