import type * as ES from 'estree'
import { BINDING_NAME, origin } from '../positions.ts'
import { exportedName, startOf, staticKey } from '../syntax.ts'
import { classOf } from './classes.ts'
import { type Emitter, type Frame, quote } from './emitter.ts'
import { namedExpression } from './expressions.ts'
import { functionOf } from './functions.ts'
import { moduleAccessor } from './regions.ts'
import { directivesOf, statement } from './statements.ts'

/** The parts of a module that the language hoists. */
interface Hoisted {
  exports: string[]
  imports: string[]
}

/** A module as a function of the operations, a tracker, its scope and its surveys, which returns a function that runs it. */
export function program(e: Emitter): { code: string; awaits: boolean } {
  const { program, format } = e.parsed
  const scope = `${e.prefix}m`
  const frame: Frame = { temps: [] }
  const hoisted: Hoisted = { exports: [], imports: [] }
  const { declarations, code } = e.inFrame(frame, () => {
    for (const node of program.body) link(e, node, hoisted)
    return program.body.map((node) => ('directive' in node ? '' : item(e, node, hoisted))).join('')
  })
  const classes = program.body.flatMap((node) => classesOf(e, node))
  const start =
    format === 'module'
      ? `"use strict";${declarations}${hoisted.exports.join('')}${hoisted.imports.join('')}`
      : directivesOf(program.body) + declarations
  const run = `${frame.awaits ? 'async ' : ''}function(){${start}${e.module}.variables=${moduleAccessor(e)};${code}${scope}.classes=[${classes.join()}];}`
  const names = format === 'module' ? 'require' : 'require,module,exports,__filename,__dirname'
  return {
    code: `(function(${e.prefix}o,${e.tracker},${scope},${e.module}){var {${names}}=${scope};return ${run}})`,
    awaits: frame.awaits === true,
  }
}

function link(e: Emitter, node: ES.Node, hoisted: Hoisted): void {
  const imports =
    node.type === 'ImportDeclaration' || node.type === 'ExportNamedDeclaration' || node.type === 'ExportAllDeclaration'
  if (!imports || !node.source) return
  const imported = e.name()
  const needed: string[] = []
  let after = ''
  const declare = (value: string): string => {
    const name = e.name()
    after += `const ${name}=${imported}.${value};`
    return name
  }
  const read = (name: string): string => {
    needed.push(quote(name))
    return `${declare(`binding(${quote(name)})`)}()`
  }
  if (node.type === 'ImportDeclaration') {
    for (const specifier of node.specifiers) {
      const name = specifier.type === 'ImportSpecifier' ? exportedName(specifier.imported) : 'default'
      const value = specifier.type === 'ImportNamespaceSpecifier' ? declare('namespace()') : read(name)
      for (const variable of e.syntax.declaredBy(specifier)) e.imports.set(variable, value)
    }
  } else if (node.type === 'ExportNamedDeclaration') {
    for (const { local, exported } of node.specifiers)
      exportAs(e, hoisted, exportedName(exported), origin(startOf(local)) + read(exportedName(local)))
  } else if (node.exported) {
    exportAs(e, hoisted, exportedName(node.exported), declare('namespace()'))
  } else {
    after = `${e.prefix}m.exportAll(${imported});`
  }
  const used = usedNames(e, node, needed)
  const load = `${origin(startOf(node.source))}${e.prefix}m.import(${quote(String(node.source.value))},[${needed.join()}],${used})`
  hoisted.imports.push(`const ${imported}=${load};${after}`)
}

/** An expression for the only names that a declaration reads, or `undefined` if it may read any, or wants effects. */
function usedNames(e: Emitter, node: ES.Node, needed: readonly string[]): string {
  const names = new Set(needed)
  const specifiers = node.type === 'ImportDeclaration' ? node.specifiers : []
  const namespace = specifiers.find(({ type }) => type === 'ImportNamespaceSpecifier')
  for (const { identifier } of (namespace && e.syntax.declaredBy(namespace)[0]?.references) ?? []) {
    const parent = e.syntax.parentOf(identifier as ES.Identifier)
    const isMember = parent?.type === 'MemberExpression' && parent.object === identifier
    const key = isMember ? staticKey(parent.property, parent.computed) : undefined
    if (key === undefined) return 'void 0'
    names.add(quote(key))
  }
  return names.size === 0 ? 'void 0' : `[${[...names].join()}]`
}

function item(e: Emitter, node: ES.Node, hoisted: Hoisted): string {
  if (node.type === 'ImportDeclaration' || node.type === 'ExportAllDeclaration') return ''
  if (node.type === 'ExportDefaultDeclaration') {
    const value = node.declaration as ES.Node
    const declared =
      value.type === 'FunctionDeclaration' || value.type === 'ClassDeclaration' ? value.id?.name : undefined
    const name = declared ?? e.name()
    exportAs(e, hoisted, 'default', name)
    if (value.type === 'FunctionDeclaration') return functionOf(e, value, name)
    if (value.type !== 'ClassDeclaration') return `const ${name}=${namedExpression(e, value, 'default')};`
    return declared === undefined ? `const ${name}={default:${classOf(e, value)}}.default;` : classOf(e, value)
  }
  if (node.type !== 'ExportNamedDeclaration') return statement(e, node)
  if (node.source) return ''
  for (const { local, exported } of node.specifiers)
    exportAs(e, hoisted, exportedName(exported), namedExpression(e, local, undefined))
  const { declaration } = node
  if (!declaration) return ''
  const variables = declaration.type === 'VariableDeclaration' ? e.syntax.declaredBy(declaration) : [declaration.id]
  for (const { name } of variables) exportAs(e, hoisted, name, name)
  return statement(e, declaration)
}

function exportAs(e: Emitter, hoisted: Hoisted, name: string, value: string): void {
  hoisted.exports.push(`${e.prefix}m.export(${quote(name)},function ${e.prefix}${BINDING_NAME}(){return ${value}});`)
}

/** A script need not export its class. */
function classesOf(e: Emitter, node: ES.Node): string[] {
  if (node.type === 'ClassDeclaration') return [node.id.name]
  if (node.type !== 'VariableDeclaration' || e.parsed.format !== 'module') return []
  return node.declarations.flatMap(({ id, init }) =>
    id.type === 'Identifier' && init?.type === 'ClassExpression' ? [id.name] : [],
  )
}
