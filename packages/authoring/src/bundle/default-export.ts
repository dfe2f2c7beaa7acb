import { type Class, type Node, parse } from 'acorn'
import { transform } from 'esbuild'

/**
 * What to append to a script so that its class is the default export. A script need not export its class, but a bundle
 * holds other classes too, and drops what nothing refers to. Gives `undefined` unless exactly one class fits.
 */
export async function defaultExportFor(source: string): Promise<string | undefined> {
  const stripped = await transform(source, { loader: 'ts', target: 'node20', logLevel: 'silent' }).catch(() => {})
  // The build that follows reports the syntax error, with its place.
  if (!stripped) return ''

  const parents = new Map<string, string>()
  const add = (name: string, { superClass }: Class) => {
    if (superClass) parents.set(name, stripped.code.slice(superClass.start, superClass.end))
  }
  const isDefault = (node: Node) => stripped.code.slice(node.start, node.end) === 'default'
  for (const statement of parse(stripped.code, { ecmaVersion: 'latest', sourceType: 'module' }).body) {
    if (statement.type === 'ExportDefaultDeclaration') return ''
    const isNamedExport = statement.type === 'ExportNamedDeclaration'
    if (isNamedExport && statement.specifiers.some(({ exported }) => isDefault(exported))) return ''
    const declaration = isNamedExport ? statement.declaration : statement
    if (declaration?.type === 'ClassDeclaration') add(declaration.id.name, declaration)
    for (const { id, init } of declaration?.type === 'VariableDeclaration' ? declaration.declarations : []) {
      if (id.type === 'Identifier' && init?.type === 'ClassExpression') add(id.name, init)
    }
  }

  const rootOf = (name: string, depth = 0): string =>
    parents.has(name) && depth <= parents.size ? rootOf(parents.get(name) as string, depth + 1) : name
  const extended = new Set(parents.values())
  const leaves = [...parents.keys()].filter((name) => !extended.has(name) && !(rootOf(name) in globalThis))
  const direct = leaves.filter((name) => rootOf(name).endsWith('BaseComposite'))
  const [only, other] = direct.length > 0 ? direct : leaves
  return only && !other ? `\nexport default ${only}\n` : undefined
}
