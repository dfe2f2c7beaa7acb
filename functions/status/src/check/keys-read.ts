import { fromBytes, type Node, type Operand, type Template } from '@crossweave/go-text'

/** The keys that a template plainly reads from its data, as `.Name` or `$.Name`. */
export function keysRead(template: Template): Set<string> {
  const keys = new Set<string>()

  function visitOperand(operand: Operand, dotIsData: boolean): void {
    if (operand.kind === 'pipeline') for (const inner of operand.commands.flat()) visitOperand(inner, dotIsData)
    if (operand.kind !== 'field') return
    const { of, name } = operand
    if (of.kind === 'dot' ? dotIsData : of.kind === 'variable' && of.name === '$') keys.add(fromBytes(name))
    visitOperand(of, dotIsData)
  }

  function visit(body: readonly Node[], dotIsData: boolean): void {
    for (const node of body) {
      if ('pipeline' in node && node.pipeline) visitOperand(node.pipeline, dotIsData)
      if (!('body' in node)) continue
      visit(node.body, dotIsData && node.kind === 'if')
      visit(node.otherwise, dotIsData)
    }
  }

  visit(template.definitions.get(template.name) ?? [], true)
  return keys
}
