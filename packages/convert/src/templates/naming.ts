// Gives names to what a template says again and again, and to the parts of a long key.
import { constant, name, typeOf } from '../code/build.ts'
import type { Names } from '../code/names.ts'
import { codeOf } from '../code/print.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { type Node, rewrite, walk } from '../code/walk.ts'
import { argumentsOf, changedBy, pathOf, some } from './values/shapes.ts'

const LEAST_USES = 3
const LONGEST_KEY = 60

/** Only for a template that changes no map, so that a read gives the same wherever it stands. */
export function withRepeatsNamed(given: readonly Statement[], names: Names): Statement[] {
  const changed = changedBy(given)
  const roots = new Set(
    given.flatMap((each) =>
      each.kind === 'const' && typeof each.pattern === 'string' && !startsResource(each) ? each.pattern : [],
    ),
  )
  const readIn = (node: Node | undefined) => {
    const read = node && inputOf(node as Expression)
    const [root = '', field] = read?.split(/[.[]/) ?? []
    return (root === 'this' ? field === 'spec' || field === 'metadata' : roots.has(root) && !changed.has(root))
      ? read
      : undefined
  }
  const keyOf = (node: Node) =>
    node.kind !== 'member' && node.kind !== 'name' && readIn(node) ? JSON.stringify(node, withoutTypes) : undefined
  const usesIn = (tree: unknown, isCertain = false) => {
    const uses: { key: string; node: Expression }[] = []
    walk(tree, (node) => {
      const key = keyOf(node)
      if (key) uses.push({ key, node: node as Expression })
      return !key && !(isCertain && ['if', 'for', 'count', 'conditional', 'binary', 'arrow'].includes(node.kind))
    })
    return uses
  }

  // A variable for the same thing as is written out elsewhere gives its name to all of them.
  const written = new Set(usesIn(given.filter(({ kind }) => kind !== 'const')).map(({ node }) => readIn(node)))
  const aliases = new Map<string, Expression>()
  for (const each of given) {
    const read = each.kind === 'const' && !each.comments?.length && readIn(each.value)
    if (
      !read ||
      each.kind !== 'const' ||
      !each.value ||
      !written.has(read) ||
      aliases.has(read.split(/[.[]/)[0] as string)
    )
      continue
    if (!some(given, (node) => node.kind === 'member' && pathOf(node.object) === each.pattern))
      aliases.set(each.pattern as string, each.value)
  }
  let statements = rewrite(
    given.filter((each) => each.kind !== 'const' || !aliases.has(each.pattern as string)),
    (node) =>
      node.kind === 'name' && aliases.has(node.name)
        ? { ...(aliases.get(node.name) as Expression), comments: node.comments }
        : undefined,
  )

  const counts = new Map<string, number>()
  for (const { key } of usesIn(statements)) counts.set(key, (counts.get(key) ?? 0) + 1)
  const variables = new Map<string, Expression>()
  const unused = new Map([...aliases].map(([variable, value]) => [readIn(value), variable]))
  statements = statements.flatMap((statement) => {
    // Where it is sure to be evaluated anyway, it cannot fail for having been moved.
    const declared = usesIn(statement, true).flatMap(({ key, node }) => {
      if (
        variables.has(key) ||
        (counts.get(key) ?? 0) < LEAST_USES ||
        (statement.kind === 'const' && statement.value === node)
      )
        return []
      const read = readIn(node) as string
      const variable = unused.get(read) ?? names.variable(...wishesFor(read))
      unused.delete(read)
      variables.set(key, name(variable, typeOf(node)))
      return [constant(variable, { ...node, comments: undefined })]
    })
    const named = rewrite(statement, (node) => {
      const variable = variables.get(keyOf(node) ?? '')
      return variable && { ...variable, comments: node.comments }
    })
    return [...declared, named]
  })
  return gathered(statements, new Set([...variables.values()].map(pathOf)))
}

/** `const zone = subnet.zone ?? '…'`, before a key that would not fit on its line. */
export function withKeyPartsNamed(
  statements: readonly Statement[],
  names: Names,
  spare: Map<string, string>,
): Statement[] {
  const own = new Set<string>()
  return statements.flatMap((statement): Statement[] => {
    if (statement.kind === 'for' || statement.kind === 'count' || statement.kind === 'if') {
      // Blocks side by side can use the same names.
      return [{ ...statement, body: withKeyPartsNamed(statement.body, names, own.size > 0 ? new Map() : spare) }]
    }
    const [key] = (statement.kind === 'const' && statement.value && argumentsOf(statement.value, 'this.resource')) || []
    if (key?.kind !== 'template' || codeOf(key).length <= LONGEST_KEY) return [statement]
    const constants: Statement[] = []
    const parts = key.parts.map((part) => {
      if (typeof part === 'string' || pathOf(part)) return part
      const read = firstReadIn(part) ?? 'part'
      const reused = spare.get(read)
      const variable = reused && !own.has(reused) ? reused : names.variable(...wishesFor(read))
      spare.set(read, variable)
      own.add(variable)
      constants.push(constant(variable, part))
      return name(variable, typeOf(part))
    })
    return [...constants, rewrite(statement, (node) => (node === key ? { ...key, parts } : undefined))]
  })
}

/** The read in `x`, `x || 'a'` and `unquoted(…)` of those, unless it is of a live object. */
function inputOf(node: Expression): string | undefined {
  if (node.kind === 'binary')
    return '??||'.includes(node.operator) && node.right.kind === 'literal' ? inputOf(node.left) : undefined
  const [inner] = argumentsOf(node, 'unquoted') ?? []
  if (inner) return inputOf(inner)
  const read = node.kind === 'member' && !typeOf(node).observed ? pathOf(node) : undefined
  return read?.includes('[') ? undefined : read
}

/** Each new constant moves up to those before it, over the lines of one resource. */
function gathered(statements: readonly Statement[], variables: ReadonlySet<unknown>): Statement[] {
  const result: Statement[] = []
  for (const statement of statements) {
    const isNew = statement.kind === 'const' && variables.has(statement.pattern)
    const start = result.findLastIndex((each) => each.kind !== 'assign')
    result.splice(isNew && startsResource(result[start]) ? start : result.length, 0, statement)
  }
  return result
}

function firstReadIn(value: Expression): string | undefined {
  const reads: (string | undefined)[] = []
  walk(value, (node) => {
    if (node.kind === 'member' && !/^(?:Sprig|Go|Hash|Base64)\./.test(pathOf(node) ?? '')) reads.push(pathOf(node))
  })
  return reads.find(Boolean)
}

function startsResource(statement: Statement | undefined): boolean {
  return Boolean(statement?.kind === 'const' && statement.value && argumentsOf(statement.value, 'this.resource'))
}

function wishesFor(read: string): string[] {
  const steps = read.split('.')
  return [
    steps.slice(-1).join(' '),
    steps
      .slice(-2)
      .join(' ')
      .replace(/^this /, 'xr '),
  ]
}

function withoutTypes(key: string, value: unknown): unknown {
  return key === 'type' || key === 'comments' || key === 'optional' ? undefined : value
}
