import { builders } from 'prettier/doc'
import { RUNTIME } from './build.ts'
import { layOut, printMethod, statements } from './print.ts'
import { quote } from './print-text.ts'
import type { Annotation, Script } from './syntax.ts'
import { walk } from './walk.ts'

const { group, hardline, ifBreak, indent, join, line } = builders

/** The text of a script's file. With `xr`, its class has the types of that kind. */
export function printScript(script: Script, xr?: { apiVersion: string; kind: string }): string {
  const typeArguments = xr ? `<${quote(xr.apiVersion)}, ${quote(xr.kind)}>` : ''
  const methods = [{ kind: 'function' as const, name: 'compose', parameters: [], body: script.body }, ...script.methods]
  const members = join([hardline, hardline], methods.map(printMethod))
  const imports = [...importsOf(script)].map(([from, names]) => {
    const sorted = [...names].sort((a, b) =>
      a.replace('type ', '').toLowerCase() < b.replace('type ', '').toLowerCase() ? -1 : 1,
    )
    return group(['import {', indent([line, join([',', line], sorted)]), ifBreak(','), line, '} from ', quote(from)])
  })
  const parts = [
    join(hardline, imports.reverse()),
    ...(script.declarations.some(({ kind }) => kind !== 'blank') ? [statements(script.declarations)] : []),
    [`export default class extends BaseComposite${typeArguments} {`, indent([hardline, members]), hardline, '}'],
  ]
  return `${layOut(join([hardline, hardline], parts))}\n`
}

function importsOf(script: Script): Map<string, Set<string>> {
  const imports = new Map([[RUNTIME, new Set(['BaseComposite'])]])
  const add = (from: string, name: string) => imports.set(from, (imports.get(from) ?? new Set<string>()).add(name))
  const addTypes = (annotation: Annotation | undefined) => {
    if (typeof annotation === 'object') for (const name of annotation.imports) add(RUNTIME, `type ${name}`)
  }
  walk(script, (node) => {
    if (node.kind === 'name' && node.from) add(node.from, node.name)
    if ('annotation' in node) addTypes(node.annotation)
    if ('returns' in node) addTypes(node.returns)
    if ('parameters' in node) for (const each of node.parameters) addTypes(each.annotation)
  })
  return imports
}
