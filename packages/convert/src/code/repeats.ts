// Resources that are alike but for a few values become calls of one method.
import { call, constant, name, object, path, property, run, THIS, typeOf } from './build.ts'
import { composedKindOf, isOwnMember } from './composed.ts'
import { kebabCase, type Names } from './names.ts'
import { codeOf, layOut, statements } from './print.ts'
import type { Expression, ExpressionOf, FunctionDeclaration, Key, Parameter, Script, Statement } from './syntax.ts'
import { mentions, rewrite, walk } from './walk.ts'

const MOST_PARAMETERS = 7
/** A method must save this many lines to be worth the jump. */
const LEAST_SAVED = 10

/** The statements that compose one resource. */
interface Block {
  variable: string
  start: ExpressionOf<'call'>
  comments: readonly string[] | undefined
  /** Its first statement, which holds `start`, and then the others. */
  own: Statement[]
}

/** A value that may differ between blocks of one shape. */
interface Slot {
  value: Expression
  field: string
}

export function withRepeatsShared(script: Script, names: Names): Script {
  const locals = localsOf(script.body)
  const groups = new Map<string, Block[]>()
  for (const block of blocksOf(script.body)) {
    const shape = withoutComments(fill(block, '$', () => name('_')))
    if (locals.some((local) => mentions(shape, local))) continue
    const key = block.start.args.slice(1).map(codeOf) + layOut(statements(shape), Number.POSITIVE_INFINITY)
    groups.set(key, [...(groups.get(key) ?? []), block])
  }
  const replacements = new Map<Statement, Statement[]>()
  const methods = [...groups.values()].flatMap((blocks) => share(blocks, script, locals, names, replacements) ?? [])
  return {
    ...script,
    body: script.body.flatMap((each) => replacements.get(each) ?? each),
    methods: [...methods, ...script.methods],
  }
}

function share(
  blocks: Block[],
  script: Script,
  locals: string[],
  names: Names,
  replacements: Map<Statement, Statement[]>,
): FunctionDeclaration | undefined {
  const [first] = blocks
  if (!first || blocks.length < 2) return undefined
  const slots = blocks.map(slotsOf)
  const columns = (slots[0] ?? []).map(({ field }, index) => {
    const values = slots.map((each) => (each[index] as Slot).value)
    const codes = values.map(codeOf)
    return {
      field,
      values,
      id: codes.join('\n'),
      varies: new Set(codes).size > 1 || locals.some((local) => mentions(values[0], local)),
    }
  })
  const varying = columns.filter(
    (column, index) => column.varies && columns.findIndex(({ id }) => id === column.id) === index,
  )
  const lines = layOut(statements(first.own)).split('\n').length
  const saved = (blocks.length - 1) * lines - blocks.length * (varying.length > 2 ? varying.length + 2 : 1)
  if (varying.length > MOST_PARAMETERS || saved < LEAST_SAVED) return undefined

  const kind = String((first.start.args[2] as ExpressionOf<'literal'>).value)
  const scope = names.child()
  const parameters = new Map(varying.map(({ id, field }) => [id, scope.field(field.slice(field.indexOf('/') + 1))]))
  const [key, variable] = [
    scope.variable('key', 'resource key'),
    scope.variable(kind.length > 16 ? 'resource' : kind, 'resource'),
  ]
  const filled = fill(first, variable, (slot, index) => {
    const parameter = parameters.get(columns[index]?.id ?? '')
    return parameter ? { ...name(parameter), comments: slot.value.comments } : slot.value
  })
  const isAlone = blocksOf(script.body).every(
    (each) =>
      blocks.some(({ variable }) => variable === each.variable) ||
      codeOf(each.start.args[2] as Expression) !== codeOf(first.start.args[2] as Expression),
  )
  const identifier = names.method(`add ${isAlone ? kind : commonWords(blocks) || kind}`, `add ${first.variable}`)
  const isUsed = (block: Block) =>
    script.body.some((each) => !block.own.includes(each) && mentions(each, block.variable))
  for (const [index, block] of blocks.entries()) {
    const values = varying.map(({ id, values }) =>
      property(parameters.get(id) as string, { ...(values[index] as Expression), comments: undefined }),
    )
    const value = call(path(THIS, identifier), [
      block.start.args[0] as Expression,
      ...(values.length > 0 ? [object(values)] : []),
    ])
    const comments = [
      ...(block.comments ?? []),
      ...commentsIn(block).filter((each) => !commentsIn(first).includes(each)),
    ]
    for (const each of block.own) replacements.set(each, [])
    replacements.set(block.own[0] as Statement, [
      { ...(isUsed(block) ? constant(block.variable, value) : run(value)), comments },
    ])
  }
  const fields = varying.map(({ id, values }) => [parameters.get(id) as string, annotationOf(values)] as const)
  const body = [
    constant(variable, { ...first.start, args: [name(key), ...first.start.args.slice(1)] }),
    ...filled,
    ...(blocks.some(isUsed) ? [{ kind: 'return', value: name(variable) } as const] : []),
  ]
  return {
    kind: 'function',
    name: identifier,
    parameters: [{ pattern: key, annotation: 'string' }, ...optionsOf(fields)],
    body,
  }
}

/** `subnet private`, of `subnetPrivateA` and `subnetPrivateB`. */
function commonWords(blocks: readonly Block[]): string {
  const [first = [], ...rest] = blocks.map(({ variable }) => kebabCase(variable).replace(/\d\w*/g, '').split('-'))
  return first
    .filter((word) => rest.every((words) => words.includes(word)))
    .join(' ')
    .trim()
}

function blocksOf(body: readonly Statement[]): Block[] {
  return body.flatMap((head, index): Block[] => {
    if (head.kind !== 'const' || typeof head.pattern !== 'string' || head.value?.kind !== 'call') return []
    const { pattern: variable, value: start, comments } = head
    const isPlain =
      composedKindOf(start) &&
      isOwnMember(start.callee, 'resource') &&
      start.args.every(({ kind }) => kind === 'literal')
    if (!isPlain) return []
    const end = body.findIndex((each, at) => at > index && !changesOnly(each, variable))
    return [{ variable, start, comments, own: body.slice(index, end < 0 ? undefined : end) }]
  })
}

/** Whether a statement writes to this resource and to nothing else, or hands it to a method. */
function changesOnly(node: Statement, variable: string): boolean {
  if (node.kind === 'if') return [...node.body, ...(node.otherwise ?? [])].every((each) => changesOnly(each, variable))
  if (node.kind === 'expression') return node.value.kind === 'call' && mentions(node.value, variable)
  let root = node.kind === 'assign' ? node.target : undefined
  while (root?.kind === 'member') root = root.object
  return root?.kind === 'name' && root.name === variable
}

/** A block's statements after the first, with the resource under another name and each slot replaced. */
function fill(block: Block, variable: string, replace: (slot: Slot, index: number) => Expression): Statement[] {
  let count = 0
  const visit = (value: Expression, field: string): Expression => {
    if (value.kind === 'array' && value.items.some(({ kind }) => kind === 'object'))
      return { ...value, items: value.items.map((item) => visit(item, field)) }
    if (value.kind !== 'object')
      return value.kind === 'spread' || mentions(value, block.variable) ? value : replace({ value, field }, count++)
    // In `{ key: 'Name', value }` it is the key that says what the value is.
    const [label] = value.members.flatMap((each) =>
      each.kind === 'property' && (each.key === 'key' || each.key === 'name') && each.value.kind === 'literal'
        ? String(each.value.value)
        : [],
    )
    const fieldOf = (key: Key) => (key === 'value' && label ? label : typeof key === 'string' ? key : field)
    const members = value.members.map((member) =>
      member.kind === 'property' ? { ...member, value: visit(member.value, fieldOf(member.key)) } : member,
    )
    return { ...value, members }
  }
  const filled = block.own.slice(1).map((each) => {
    if (each.kind !== 'assign' || each.operator !== '=' || each.target.kind !== 'member') return each
    return { ...each, value: visit(each.value, typeof each.target.key === 'string' ? each.target.key : 'value') }
  })
  return rewrite(filled, (node) =>
    node.kind === 'name' && node.name === block.variable ? { ...node, name: variable } : undefined,
  )
}

function slotsOf(block: Block): Slot[] {
  const slots: Slot[] = []
  fill(block, block.variable, (slot) => {
    slots.push(slot)
    return slot.value
  })
  return slots
}

/** The variables of `compose()`, which a method cannot see. */
function localsOf(body: readonly Statement[]): string[] {
  return body.flatMap((node) => {
    if (node.kind === 'function') return node.name
    if (node.kind !== 'const' && node.kind !== 'let') return []
    const { pattern } = node
    if (typeof pattern === 'string') return pattern
    return 'items' in pattern ? pattern.items.flatMap((item) => item ?? []) : pattern.fields.map(([, local]) => local)
  })
}

function withoutComments(given: Statement[]): Statement[] {
  const copy = rewrite(given, () => undefined)
  walk(copy, (node) => delete node.comments)
  return copy
}

function commentsIn({ own }: Block): string[] {
  const comments: string[] = []
  walk(own.slice(1), (node) => void comments.push(...(node.comments ?? [])))
  return comments
}

function annotationOf(values: readonly Expression[]): string {
  const kinds = new Set(
    values.map((each) =>
      each.kind === 'literal'
        ? typeof each.value
        : each.kind === 'template'
          ? 'string'
          : typeOf(each).schema.type === 'string'
            ? 'text'
            : 'any',
    ),
  )
  const [only = 'any'] = kinds
  if (kinds.size === 1 && ['string', 'number', 'boolean'].includes(only)) return only
  return [...kinds].every((kind) => kind === 'string' || kind === 'text') ? 'string | undefined' : 'Crossweave.Loose'
}

function optionsOf(fields: readonly (readonly [name: string, annotation: string])[]): Parameter[] {
  const annotations = new Set(fields.map(([, annotation]) => annotation))
  const listed = `{ ${fields.map(([field, annotation]) => `${field}: ${annotation}`).join('; ')} }`
  const common = annotations.size === 1 ? [...annotations][0] : 'Crossweave.Loose'
  const annotation = listed.length < 60 ? listed : `Record<string, ${common}>`
  return fields.length > 0
    ? [{ pattern: { fields: fields.map(([field]) => [field, field] as const) }, annotation }]
    : []
}
