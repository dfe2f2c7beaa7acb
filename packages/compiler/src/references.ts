import type * as ES from 'estree'
import { dottedName, isFunction, type Syntax, staticKey, type Variable } from './syntax.ts'

/** A key, a variable that holds one, or `null` for any key at all. */
export type Step = string | Variable | null

/** Where an object can be found from, as far as the text tells. */
export interface Reference {
  /** A variable, or the class or function that gives `this` its meaning. */
  root: Variable | ES.Node
  path: Step[]
}

export function isVariable(root: Reference['root']): root is Variable {
  return 'defs' in root
}

export function referenceTo(syntax: Syntax, node: ES.Node | null | undefined): Reference | undefined {
  switch (node?.type) {
    case 'Identifier': {
      const root = syntax.variableOf(node)
      return root === undefined || root.defs[0]?.type === 'ImportBinding' ? undefined : { root, path: [] }
    }
    case 'ThisExpression': {
      const root = ownerOfThis(syntax, node)
      return root && { root, path: [] }
    }
    case 'ChainExpression':
      return referenceTo(syntax, node.expression)
    case 'MemberExpression':
      return below(referenceTo(syntax, node.object), stepOf(syntax, node.property, node.computed))
    case 'CallExpression':
      return /^(get|at|find|findLast)$/.test(methodName(node) ?? '')
        ? below(referenceTo(syntax, (node.callee as ES.MemberExpression).object), null)
        : undefined
    default:
      return undefined
  }
}

export function stepOf(syntax: Syntax, key: ES.Node, computed: boolean): Step {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  return staticKey(key, computed) ?? syntax.variableOf(key) ?? null
}

/** What a variable is another name for: its initial value, or the items of the list that it runs over. */
export function aliasesOf(syntax: Syntax, variable: Variable): Reference[] {
  const [definition] = variable.defs
  const node: ES.Node | undefined = definition?.node
  if (node?.type === 'VariableDeclarator' && node.id.type === 'Identifier') {
    const loop = syntax.parentOf(syntax.parentOf(node) as ES.Node)
    if (loop?.type === 'ForOfStatement' && !node.init) return itemsOf(syntax, loop.right)
    const reference = referenceTo(syntax, node.init)
    return reference ? [reference] : []
  }
  const call = isFunction(node) && node.params[0] === definition?.name ? syntax.parentOf(node) : undefined
  if (call?.type !== 'CallExpression' || !/^(forEach|map)$/.test(methodName(call) ?? '')) return []
  return itemsOf(syntax, (call.callee as ES.MemberExpression).object)
}

export function methodName({ callee }: ES.CallExpression): string | undefined {
  return callee.type === 'MemberExpression'
    ? (staticKey(callee.property, callee.computed) ?? privateName(callee))
    : undefined
}

export function ownerOfThis(syntax: Syntax, node: ES.Node): ES.Node | undefined {
  for (const ancestor of syntax.ancestorsOf(node)) {
    if (ancestor.type === 'ClassBody') return ancestor
    if (!isFunction(ancestor) || ancestor.type === 'ArrowFunctionExpression') continue
    if (syntax.parentOf(ancestor)?.type !== 'MethodDefinition') return ancestor
  }
  return undefined
}

export function below(reference: Reference | undefined, ...steps: Step[]): Reference | undefined {
  return reference && { root: reference.root, path: [...reference.path, ...steps] }
}

function itemsOf(syntax: Syntax, list: ES.Node): Reference[] {
  if (list.type === 'ArrayExpression') return list.elements.flatMap((item) => referenceTo(syntax, item) ?? [])
  const isValues = list.type === 'CallExpression' && dottedName(list.callee) === 'Object.values'
  const items = below(referenceTo(syntax, isValues ? list.arguments[0] : list), null)
  return items ? [items] : []
}

function privateName({ property }: ES.MemberExpression): string | undefined {
  return property.type === 'PrivateIdentifier' ? `#${property.name}` : undefined
}
