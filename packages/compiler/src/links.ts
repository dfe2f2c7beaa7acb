import type * as ES from 'estree'
import type { ModuleSource } from './modules.ts'
import { parse } from './parse.ts'
import { ScriptError } from './script-error.ts'
import { exportedName, Syntax } from './syntax.ts'

/** What an ES module imports and exports, as far as its text tells. */
export interface Links {
  imports: string[]
  /** Each name that it exports itself, with the export of another module that it is, if it is one. */
  exports: Map<string, Forward | undefined>
  /** The specifiers of its `export *`. */
  stars: string[]
  /** It has no code of its own, and runs no other package for its effects. */
  isBarrel: boolean
}

export interface Forward {
  specifier: string
  name: string
}

/** Undefined for CommonJS, and for a module that does not parse, which running it reports. */
export function readLinks({ id, source, format }: ModuleSource): Links | undefined {
  if (id.endsWith('.json')) return { imports: [], exports: new Map(), stars: [], isBarrel: false }
  try {
    const parsed = parse(source, id, format)
    return parsed.format === 'module' ? linksOf(parsed.program) : undefined
  } catch (error) {
    if (error instanceof ScriptError) return undefined
    throw error
  }
}

function linksOf(program: ES.Program): Links {
  const links: Links = { imports: [], exports: new Map(), stars: [], isBarrel: program.body.every(onlyLinks) }
  const imported = importedNames(program)
  for (const node of program.body) {
    const specifier = 'source' in node && node.source ? String(node.source.value) : undefined
    if (specifier !== undefined) links.imports.push(specifier)
    if (node.type === 'ExportDefaultDeclaration') links.exports.set('default', undefined)
    if (node.type === 'ExportAllDeclaration') {
      if (node.exported) links.exports.set(exportedName(node.exported), undefined)
      else links.stars.push(String(node.source.value))
    }
    if (node.type !== 'ExportNamedDeclaration') continue
    for (const name of declaredNames(node.declaration)) links.exports.set(name, undefined)
    for (const { local, exported } of node.specifiers) {
      const name = exportedName(local)
      links.exports.set(exportedName(exported), specifier === undefined ? imported.get(name) : { specifier, name })
    }
  }
  return links
}

function onlyLinks(node: ES.Node): boolean {
  if (node.type === 'ImportDeclaration') return node.specifiers.length > 0 || String(node.source.value).startsWith('.')
  return node.type === 'ExportAllDeclaration' || (node.type === 'ExportNamedDeclaration' && !node.declaration)
}

function importedNames(program: ES.Program): Map<string, Forward> {
  const names = new Map<string, Forward>()
  for (const node of program.body) {
    if (node.type !== 'ImportDeclaration') continue
    for (const each of node.specifiers) {
      if (each.type === 'ImportNamespaceSpecifier') continue
      const name = each.type === 'ImportSpecifier' ? exportedName(each.imported) : 'default'
      names.set(each.local.name, { specifier: String(node.source.value), name })
    }
  }
  return names
}

function declaredNames(declaration: ES.Declaration | null | undefined): string[] {
  if (!declaration) return []
  if (declaration.type !== 'VariableDeclaration') return [declaration.id.name]
  const program: ES.Program = { type: 'Program', sourceType: 'module', body: [declaration], range: declaration.range }
  return new Syntax({ program, format: 'module' }).declaredBy(declaration).map(({ name }) => name)
}
