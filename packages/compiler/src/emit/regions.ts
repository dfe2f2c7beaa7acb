import type * as ES from 'estree'
import { homeOf, privateMemberOf, savedId, THIS_ID, variableId } from '../access.ts'
import { regionOf } from '../regions.ts'
import { type FunctionNode, isFunction, startOf, type Variable } from '../syntax.ts'
import type { Emitter } from './emitter.ts'

const HAS_EFFECT = /^(Assignment|Update|Call|New|TaggedTemplate|Await|Yield|Import)Expression$|^For(In|Of)Statement$/
/** Code made only of these changes nothing, and its result is no object. */
const IS_INERT = /^(Literal|TemplateLiteral|TemplateElement|(Block|Break|Continue|Return|Empty)Statement)$/

/** A function that surveys the region of the test at `site`, unless there is nothing to find. */
export function region(e: Emitter, site: ES.Node): string | undefined {
  const { anchor, arms, rest, saved } = regionOf(e.syntax, e.jumps, site)
  const nodes = [...arms, ...rest].flatMap((part) => e.syntax.within(part))
  if (nodes.every(({ type }) => IS_INERT.test(type))) return undefined
  const savedCases = saved.map((node, index) => `case ${savedId(index)}:return ${e.saved.get(node)};`)
  const [label, outcome] = [`${e.prefix}l`, `${e.prefix}k`]
  const survey = `${e.module}.survey(${label},${outcome},${e.syntax.indexOf(site)},${accessor(e, anchor, nodes, savedCases)})`
  // A test of known fields is surveyed only for the edges of what its region writes.
  return `(${label},${outcome})=>${nodes.some(hasEffect) ? '' : `${label}.unsure&&`}${survey}`
}

/** An expression with which a function starts. It ends a call that a survey makes to get at the function's variables. */
export function probe(e: Emitter, node: FunctionNode): string {
  const reveal = `${e.module}.reveal(${e.syntax.indexOf(node)},${accessor(e, node, e.syntax.within(node))})`
  return `${e.tracker}.isProbing&&${e.tracker}.reveal(${reveal})`
}

/** The accessor of the variables at the top of a module. */
export function moduleAccessor(e: Emitter): string {
  return accessorOf(
    e,
    e.syntax.topVariables().map((variable) => variableCase(e, variable)),
  )
}

export function hasEffect(node: ES.Node): boolean {
  if (node.type === 'VariableDeclaration') return node.kind === 'var'
  return HAS_EFFECT.test(node.type) || (node.type === 'UnaryExpression' && node.operator === 'delete')
}

function accessor(e: Emitter, anchor: ES.Node, nodes: readonly ES.Node[], others: string[] = []): string {
  const { syntax } = e
  const variables = new Set<Variable>()
  const cases = new Set(others)
  const seesThis = !isFunction(anchor) || anchor.type === 'ArrowFunctionExpression'
  for (const node of nodes) {
    const variable = node.type === 'Identifier' ? syntax.variableOf(node) : undefined
    if (variable !== undefined) variables.add(variable)
    if (node.type === 'ThisExpression' && seesThis) cases.add(`case ${THIS_ID}:return this;`)
    if (node.type === 'PrivateIdentifier') cases.add(privateCase(e, node, anchor))
  }
  for (const variable of variables)
    if (homeOf(syntax, variable, anchor) === 'anchor') cases.add(variableCase(e, variable))
  return accessorOf(e, [...cases])
}

function accessorOf({ prefix }: Emitter, cases: string[]): string {
  const body = cases.join('')
  return body === '' ? 'void 0' : `(${prefix}i,${prefix}f,${prefix}x)=>{switch(${prefix}i){${body}}}`
}

function variableCase(e: Emitter, variable: Variable): string {
  const id = variableId(variable)
  if (id === undefined) return ''
  const isVar = variable.defs.some((definition) => definition.type === 'Variable' && definition.parent.kind === 'var')
  const isAssigned = isVar || variable.references.some((reference) => reference.isWrite() && !reference.init)
  return caseOf(e, id, e.imports.get(variable) ?? variable.name, isAssigned && !e.imports.has(variable))
}

function privateCase(e: Emitter, name: ES.PrivateIdentifier, anchor: ES.Node): string {
  const found = privateMemberOf(e.syntax, name)
  if (found === undefined || !e.syntax.contains(found.owner, anchor)) return ''
  return caseOf(e, startOf(found.member.key), `${e.prefix}x.#${name.name}`, found.member.type === 'PropertyDefinition')
}

function caseOf({ prefix }: Emitter, id: number, place: string, isAssigned: boolean): string {
  return `case ${id}:return ${isAssigned ? `${prefix}f?${place}=${prefix}f(${place}):` : ''}${place};`
}
