// What must be known of a whole template before its first line is converted.
import type { Node, Operand, Pipeline, Template } from '@crossweave/go-text'

const CHANGING = /^(?:set|unset|(?:mustM|m)erge(?:Overwrite)?)$/
const FRESH = /^(?:dict|(?:mustD|d)eepCopy|omit|pick|fromJson|fromYaml)$/

export interface Usage {
  /** The variables that are assigned again, as `declarationOf` names them. */
  reassigned: Set<string>
  /** Whether any map is changed in place. */
  changesMaps: boolean
  /** The position in the source from which on no map is changed any more. */
  changesEnd: number
}

export function declarationOf(pipeline: Pipeline, variable: string): string {
  return `${pipeline.start}${variable}`
}

/** Whether an operand makes a new map, which nothing else can see. */
export function isFresh(operand: Operand | undefined): boolean {
  if (operand?.kind === 'pipeline') return isFresh(operand.commands.at(-1)?.[0])
  return operand?.kind === 'function' && FRESH.test(operand.name)
}

export function usageOf({ definitions, name }: Template): Usage {
  const usage: Usage = { reassigned: new Set(), changesMaps: false, changesEnd: 0 }
  // The end of the loop that is being visited. A definition can be called from anywhere.
  let repeatsUntil = 0
  type Declared = Map<string, string>

  const visitOperand = (operand: Operand | undefined, declared: Declared): void => {
    if (operand?.kind === 'field') visitOperand(operand.of, declared)
    if (operand?.kind !== 'pipeline') return
    for (const [head, ...args] of operand.commands) {
      if (head.kind === 'function' && CHANGING.test(head.name) && !isFresh(args[0])) {
        usage.changesMaps = true
        usage.changesEnd = Math.max(usage.changesEnd, operand.end, repeatsUntil)
      }
      for (const each of [head, ...args]) visitOperand(each, declared)
    }
    for (const variable of operand.variables) {
      if (operand.assigns) usage.reassigned.add(declared.get(variable) ?? '')
      else declared.set(variable, declarationOf(operand, variable))
    }
  }
  const visit = (nodes: readonly Node[], declared: Declared): void => {
    for (const node of nodes) {
      if (!('pipeline' in node)) continue
      if (node.kind === 'range') repeatsUntil = Math.max(repeatsUntil, node.end)
      const inner = 'body' in node ? new Map(declared) : declared
      visitOperand(node.pipeline, inner)
      if ('body' in node) for (const arm of [node.body, node.otherwise]) visit(arm, new Map(inner))
    }
  }
  for (const [own, body] of definitions) {
    repeatsUntil = own === name ? 0 : Infinity
    visit(body, new Map())
  }
  return usage
}
