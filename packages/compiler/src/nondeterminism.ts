import type * as ES from 'estree'
import { parse } from './parse.ts'
import { dottedName, isFunction, Syntax, startOf } from './syntax.ts'

export interface Nondeterminism {
  name: string
  line: number
  column: number
}

const VARYING = /^(Date|Date\.now|Math\.random|performance\.now|(\w+\.)?(random(UUID|Bytes|Int)|getRandomValues))$/
const LOGGING = /^(console|(\w+\.)?logger)\.\w+$/

/** Calls whose result differs on every pass, unless it is only logged. */
export function findNondeterminism(source: string, filename = 'script'): Nondeterminism[] {
  const parsed = parse(source, filename, 'module')
  const syntax = new Syntax(parsed)
  return syntax.nodes.flatMap((node) => {
    const name = varyingName(syntax, node)
    if (name === undefined || isOnlyLogged(syntax, node, new Set())) return []
    const { line, column } = parsed.locate(startOf(node))
    return [{ name, line, column }]
  })
}

function varyingName(syntax: Syntax, node: ES.Node): string | undefined {
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return undefined
  const name = dottedName(node.callee)
  if (name === undefined || !VARYING.test(name)) return undefined
  const declared = syntax.lookUp(name.split('.')[0] as string, node)?.defs[0]
  if (name.startsWith('this.') || (declared !== undefined && declared.type !== 'ImportBinding')) return undefined
  if (node.type === 'CallExpression') return `${name}()`
  return node.arguments.length === 0 ? `new ${name}()` : undefined
}

function isOnlyLogged(syntax: Syntax, node: ES.Node, seen: Set<ES.Node>): boolean {
  for (const ancestor of syntax.ancestorsOf(node)) {
    if (ancestor.type === 'CallExpression' && LOGGING.test(dottedName(ancestor.callee) ?? '')) return true
    if (isFunction(ancestor) || ancestor.type.endsWith('Statement')) return false
    if (ancestor.type !== 'VariableDeclarator') continue
    if (seen.has(ancestor)) return true
    seen.add(ancestor)
    return syntax
      .declaredBy(ancestor)
      .flatMap((variable) => variable.references)
      .every((reference) => !reference.isRead() || isOnlyLogged(syntax, reference.identifier as ES.Node, seen))
  }
  return false
}
