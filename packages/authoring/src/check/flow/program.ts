import { realpathSync } from 'node:fs'
import { SourceMap, type SourceMapping } from 'node:module'
import { dirname, resolve } from 'node:path'
import type { Manifest, Place } from '@crossweave/pipeline/files'
import { parse } from 'acorn'
import { analyze, type ScopeManager } from 'eslint-scope'
import type * as ES from 'estree'
import { needsBundling } from '../../bundle/imports.ts'
import type { ScriptStep } from '../../steps.ts'
import type { Source } from '../sources.ts'

export type Variable = ReturnType<ScopeManager['getDeclaredVariables']>[number]

/** A step's script and all that it imports from the project, as one module of JavaScript. */
export interface Program {
  code: string
  tree: ES.Program
  /** The name of the class that the step runs, in the export of it. */
  entry: ES.Node
  /** What an identifier declares or refers to, unless that is a global. */
  variableOf(identifier: ES.Node): Variable | undefined
  /** Where the author wrote a node. The code of an npm package has no such place. */
  placeOf(node: ES.Node): Place | undefined
}

/** Gives nothing if the step has no one class to run. */
export async function readProgram(step: ScriptStep, manifest: Manifest, sources: Source[]) {
  const { bundleScript, INLINE, stripScript } = await import('../../bundle/bundle-script.ts')
  const code = needsBundling(step, manifest) ? (await bundleScript(step, manifest)).code : await stripScript(step)
  const tree = parse(code, { ecmaVersion: 'latest', sourceType: 'module', ranges: true, locations: true }) as ES.Program
  const entry = tree.body
    .flatMap((statement) => (statement.type === 'ExportNamedDeclaration' ? statement.specifiers : []))
    .find(({ exported }) => exported.type === 'Identifier' && exported.name === 'default')?.local
  if (!entry) return undefined

  const variables = new Map<object, Variable>()
  for (const scope of analyze(tree, { ecmaVersion: 2025, sourceType: 'module', ignoreEval: true }).scopes) {
    // A class declares its name twice, outside and inside. The outer scope comes first, and stands for both.
    for (const variable of scope.variables) {
      for (const name of variable.identifiers) if (!variables.has(name)) variables.set(name, variable as Variable)
    }
    for (const { identifier, resolved } of scope.references) {
      const variable = resolved?.identifiers[0] && (variables.get(resolved.identifiers[0]) ?? resolved)
      if (variable) variables.set(identifier, variable as Variable)
    }
  }

  const folder = realpathSync(dirname(manifest.file))
  const byPath = new Map(sources.filter(({ isInline }) => !isInline).map((each) => [realpathSync(each.path), each]))
  const inline = sources.find((source) => source.isInline && source.step.name === step.name)
  const map = new SourceMap(JSON.parse(Buffer.from(code.slice(code.lastIndexOf(',') + 1), 'base64').toString()))
  const placeOf = ({ loc }: ES.Node) => {
    const found = loc ? map.findEntry(loc.start.line - 1, loc.start.column) : {}
    if (!('originalSource' in found)) return undefined
    const { originalSource, originalLine, originalColumn } = found as SourceMapping
    const source = originalSource === INLINE ? inline : byPath.get(resolve(folder, decodeURI(originalSource)))
    return source?.placeAt(originalLine + 1, originalColumn + 1)
  }
  return { code, tree, entry, variableOf: (identifier) => variables.get(identifier), placeOf } satisfies Program
}

export function rangeOf(node: ES.Node): [start: number, end: number] {
  return node.range as [number, number]
}
