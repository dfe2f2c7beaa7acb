// A rule's CEL condition. The library is not Go's, so only forms on which the two are known to agree are let through.
import { type FunctionRequest, lazy, type State } from '@crossweave/proto'
import { type ASTNode, Environment } from '@marcbachmann/cel-js'
import { isMap } from '../go/value.ts'
import { Refusal } from '../refusal.ts'

/** The first three are protobuf's, which have no plain form. `json` is anything inside a resource or the context. */
type Type = 'State' | 'Resources' | 'Resource' | 'json' | 'list' | 'boolean' | 'bigint' | 'number' | 'string' | 'null'

const VARIABLES: Record<string, Type> = { observed: 'State', desired: 'State', context: 'json' }
const MEMBERS = new Map<string, Type>([
  ['State composite', 'Resource'],
  ['State resources', 'Resources'],
  ['Resource resource', 'json'],
])
const ORDERED: Type[] = ['json', 'bigint', 'number', 'string']
const PLAIN: Type[] = [...ORDERED, 'boolean', 'null', 'list']

const environment = new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false })
environment.registerFunction('hasField(dyn, string): bool', (holder: unknown, name: string) => {
  if (Array.isArray(holder)) throw new Error('has() cannot look for a field in a list')
  return isMap(holder) && Object.hasOwn(holder, name)
})

export function holds(condition: string, { observed, desired, context }: FunctionRequest): boolean {
  try {
    const { ast } = environment.parse(condition)
    expect(ast, 'json', 'boolean')
    const evaluate = environment.parse(callsOfHas(ast).reduceRight(withHasField, condition))
    const result = evaluate({ observed: plain(observed), desired: plain(desired), context: lazy(context).toJSON() })
    if (typeof result === 'boolean') return result
    throw new Error('its result is not a bool')
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(`${error.message} in the condition ${JSON.stringify(condition)}`)
    throw new Error(
      `cannot evaluate condition ${JSON.stringify(condition)}: ${(error as Error).message.split('\n')[0]}`,
    )
  }
}

function callsOfHas(node: unknown): ASTNode[] {
  if (Array.isArray(node)) return node.flatMap(callsOfHas)
  if (!isMap(node)) return []
  const each = node as unknown as ASTNode
  return each.op === 'call' && each.args[0] === 'has' ? [each] : callsOfHas(each.args)
}

/** The library's `has` takes no index, as in `has(context["a"].b)`, so each becomes a call of our own function. */
function withHasField(source: string, { range: { start, end } }: ASTNode): string {
  const [, holder, name] = /^has\s*\((.*)\.\s*(\w+)\s*\)$/s.exec(source.slice(start, end)) ?? []
  if (!name) throw new Refusal('brackets around the argument of has')
  return `${source.slice(0, start)}hasField(${holder}, "${name}")${source.slice(end)}`
}

function plain({ composite, resources }: State) {
  const entries = [...resources].map(([key, { resource }]) => [key, { resource: resource.toJSON() }])
  return { composite: { resource: lazy(composite?.resource).toJSON() }, resources: Object.fromEntries(entries) }
}

function expect(node: ASTNode | undefined, ...allowed: Type[]): Type {
  const type = node && typeOf(node)
  if (!type || !allowed.includes(type)) throw new Refusal(`this use of a value of type ${type}`)
  return type
}

function typeOf(node: ASTNode): Type {
  switch (node.op) {
    case 'value':
      if (node.args === null) return 'null'
      if (typeof node.args !== 'object') return typeof node.args as Type
      throw new Refusal('a bytes or uint literal')
    case 'id':
      if (Object.hasOwn(VARIABLES, node.args)) return VARIABLES[node.args] as Type
      throw new Refusal(`the name ${node.args}`)
    case '.':
      return memberOf(typeOf(node.args[0]), node.args[1])
    case '[]': {
      const holder = expect(node.args[0], 'json', 'Resources')
      const isPlainKey = node.args[1].op === 'value' && expect(node.args[1], 'string', 'bigint')
      if (!isPlainKey || (holder === 'Resources' && isPlainKey !== 'string')) throw new Refusal('a computed index')
      return memberOf(holder, '')
    }
    case 'list':
      if (new Set(node.args.map((item) => expect(item, 'string', 'number', 'bigint'))).size <= 1) return 'list'
      throw new Refusal('a list of mixed types')
    case '-_':
      return expect(node.args, 'bigint', 'number')
    case '!_':
    case '&&':
    case '||':
      for (const operand of [node.args].flat()) expect(operand, 'json', 'boolean')
      return 'boolean'
    case '==':
    case '!=':
      return comparison(node.args, PLAIN)
    case '<':
    case '<=':
    case '>':
    case '>=':
      return comparison(node.args, ORDERED)
    case 'in':
      expect(
        node.args[0],
        ...((expect(node.args[1], 'json', 'list', 'Resources') === 'list' ? ['json'] : ['string']) as Type[]),
      )
      return 'boolean'
    case 'call':
      return call(node.args[0], node.args[1], false)
    case 'rcall':
      return call(node.args[0], [node.args[1], ...node.args[2]], true)
    default:
      throw new Refusal(`the operator ${node.op}`)
  }
}

function memberOf(holder: Type, name: string): Type {
  const type = holder === 'json' ? holder : holder === 'Resources' ? 'Resource' : MEMBERS.get(`${holder} ${name}`)
  if (!type) throw new Refusal(`the field ${name} of a ${holder}`)
  return type
}

function comparison(operands: readonly ASTNode[], allowed: Type[]): Type {
  const [left, right] = operands.map((operand) => expect(operand, ...allowed))
  if (left === 'json' || right === 'json' || (left === right && left !== 'list')) return 'boolean'
  throw new Refusal(`comparing a ${left} with a ${right}`)
}

function call(name: string, [first, ...rest]: ASTNode[], isMethod: boolean): Type {
  if (name === 'size' && rest.length === 0) {
    expect(first, 'json', 'string', 'list', 'Resources')
    return 'bigint'
  }
  if (name === 'has' && !isMethod && first?.op === '.' && rest.length === 0) {
    expect(first.args[0], 'json', 'Resources')
    return 'boolean'
  }
  if (isMethod && ['startsWith', 'endsWith', 'contains'].includes(name) && rest.length === 1) {
    for (const operand of [first, ...rest]) expect(operand, 'json', 'string')
    return 'boolean'
  }
  throw new Refusal(`the function ${name}`)
}
