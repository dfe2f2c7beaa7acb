// Says in fewer words what a template could only say in many.

import { assign, binary, call, commented, constant, name, path, run, typeOf } from '../code/build.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { mentions, rewrite, walk } from '../code/walk.ts'
import { resourceAt } from './values/live.ts'
import { argumentsOf, changedBy, dependsOn, pathOf, some, unguarded } from './values/shapes.ts'
import { both, choose } from './values/truth.ts'
import { isScalar } from './values/types.ts'
import { unquoted } from './yaml/scalars.ts'

export function tidy(given: readonly Statement[]): Statement[] {
  const statements = given.map(tidyStatement)
  // From the end, so that a constant that only an unused one needed goes too.
  const used = new Set<string>()
  const kept: Statement[] = []
  for (const each of withResourceNames(withPushes(withRetypingOnce(withChoices(statements)))).toReversed()) {
    const isUnused = each.kind === 'const' && typeof each.pattern === 'string' && !used.has(each.pattern)
    const statement = isUnused && each.value ? withoutName(each.value, each.comments) : each
    some(statement, (node) => node.kind === 'name' && void used.add(node.name))
    kept.push(statement)
  }
  return kept.reverse()
}

function tidyStatement(statement: Statement): Statement {
  if (statement.kind === 'for' || statement.kind === 'count') return { ...statement, body: tidy(statement.body) }
  if (statement.kind === 'assign' && statement.target.kind === 'name') {
    const [changed] = argumentsOf(statement.value, 'Object.assign') ?? []
    return changed && pathOf(changed) === statement.target.name
      ? withoutName(statement.value, statement.comments)
      : statement
  }
  if (statement.kind !== 'if') return statement
  const [body, otherwise] = [tidy(statement.body), tidy(statement.otherwise ?? [])]
  const [only, ...more] = body.filter(isShown)
  const test = argumentsOf(statement.test, 'Boolean')?.[0] ?? statement.test
  if (
    only?.kind === 'if' &&
    more.length === 0 &&
    ![...otherwise, ...(only.otherwise ?? [])].some(isShown) &&
    !only.comments?.length
  ) {
    return { ...statement, test: both(test, only.test), body: only.body, otherwise: [] }
  }
  return {
    ...statement,
    test,
    body,
    otherwise: otherwise.some(isShown) ? otherwise.filter((each) => each.kind !== 'comment' || isShown(each)) : [],
  }
}

function isShown(statement: Statement): boolean {
  return statement.kind !== 'blank' && (statement.kind !== 'comment' || Boolean(statement.comments?.length))
}

/** What is left of a declaration that nothing reads. */
function withoutName(value: Expression, comments: readonly string[] = []): Statement {
  const [map, entries] = argumentsOf(value, 'Object.assign') ?? []
  const [member, ...more] = entries?.kind === 'object' ? entries.members : []
  if (map && member?.kind === 'property' && more.length === 0)
    return commented(assign(path(unguarded(map), member.key), member.value), comments)
  const hasEffect = some(
    value,
    (node) => node.kind === 'call' && /^(?:this\.\w+|Object\.assign|Go\.must)$/.test(pathOf(node.callee) ?? ''),
  )
  return hasEffect ? commented(run(value), comments) : { kind: 'comment', comments }
}

/** `let a = x; if (t) a = y` as `const a = t ? y : x`. */
function withChoices(given: readonly Statement[]): Statement[] {
  const statements = [...given]
  for (const [at, first] of statements.entries()) {
    if (first.kind !== 'let' || typeof first.pattern !== 'string' || !first.value) continue
    const variable = first.pattern
    const next = statements.findIndex((each, index) => index > at && mentions(each, variable))
    const second = statements[next]
    const value = second?.kind === 'if' && choiceOf([second], variable, first.value)
    if (!value || mentions(value, variable) || dependsOn(first.value, changedBy(statements.slice(at + 1, next))))
      continue
    const isFinal = !changedBy(statements.slice(next + 1)).has(variable)
    const annotation = isFinal && typeof first.annotation === 'string' ? undefined : first.annotation
    statements[next] = commented(
      { ...first, kind: isFinal ? 'const' : 'let', value, annotation },
      second.comments ?? [],
    )
    statements[at] = { kind: 'comment' }
  }
  return statements
}

function choiceOf(statements: readonly Statement[], variable: string, initial: Expression): Expression | undefined {
  const [only, ...more] = statements.filter(isShown)
  if (!only) return initial
  if (more.length > 0) return undefined
  if (only.kind === 'assign') return only.operator === '=' && pathOf(only.target) === variable ? only.value : undefined
  if (only.kind !== 'if') return undefined
  const [yes, no] = [choiceOf(only.body, variable, initial), choiceOf(only.otherwise ?? [], variable, initial)]
  if (!yes || !no) return undefined
  const isItself = pathOf(yes) !== undefined && pathOf(yes) === pathOf(only.test) && isScalar(typeOf(yes))
  return isItself ? binary(only.test, '||', no) : choose(only.test, yes, no)
}

/** A constant that is only ever written unquoted is read as YAML once. */
function withRetypingOnce(given: Statement[]): Statement[] {
  const counts = new Map<string, { all: number; retyped: number }>()
  const retypedIn = (node: Statement | Expression) => {
    const [inner] = node.kind === 'call' ? (argumentsOf(node, 'unquoted') ?? []) : []
    return inner?.kind === 'name' ? inner : undefined
  }
  for (const each of given) {
    const isPlain =
      each.kind === 'const' && typeof each.pattern === 'string' && each.value && isScalar(typeOf(each.value))
    if (isPlain) counts.set(each.pattern as string, { all: 0, retyped: 0 })
  }
  walk(given, (node) => {
    const count = counts.get((node.kind === 'name' ? node : retypedIn(node))?.name ?? '')
    if (count) count[node.kind === 'name' ? 'all' : 'retyped']++
  })
  const moved = new Set([...counts].filter(([, { all, retyped }]) => all === retyped && all > 1).map(([each]) => each))
  if (moved.size === 0) return given
  const bare = rewrite(given, (node) =>
    moved.has(retypedIn(node)?.name ?? '')
      ? { ...(retypedIn(node) as Expression), comments: node.comments }
      : undefined,
  )
  return bare.map((each) =>
    each.kind === 'const' && each.value && moved.has(each.pattern as string)
      ? { ...each, value: unquoted(each.value) }
      : each,
  )
}

/** `list = [...list, x]` as `list.push(x)`, where nothing else looks at the list until it is whole. */
function withPushes(given: Statement[]): Statement[] {
  let statements = given
  for (const [at, first] of given.entries()) {
    if (first.kind !== 'let' || typeof first.pattern !== 'string' || first.value?.kind !== 'array') continue
    const variable = first.pattern
    const end = statements.findLastIndex((each) => changedBy(each).has(variable)) + 1
    const appended = (node: Statement | Expression) => {
      const [head, ...items] =
        node.kind === 'assign' && pathOf(node.target) === variable && node.value.kind === 'array'
          ? node.value.items
          : []
      return head?.kind === 'spread' && pathOf(head.value) === variable && !mentions(items, variable)
        ? items
        : undefined
    }
    const filling = statements.slice(at + 1, end)
    if (
      mentions(
        rewrite(filling, (node) => appended(node) && { kind: 'blank' }),
        variable,
      )
    )
      continue
    const pushes = rewrite(filling, (node) => {
      const items = appended(node)
      return items && commented(run(call(path(name(variable), 'push'), items)), node.comments ?? [])
    })
    const declared = commented(constant(variable, first.value, first.annotation), first.comments ?? [])
    statements = [...statements.slice(0, at), declared, ...pushes, ...statements.slice(Math.max(end, at + 1))]
  }
  return statements
}

/** Once a resource has a variable, later reads of it use that. */
function withResourceNames(statements: Statement[]): Statement[] {
  const variables = new Map<string | undefined, Expression>()
  const changed = changedBy(statements.filter((each) => each.kind !== 'assign' || each.target.kind === 'name'))
  changed.delete('*')
  return statements.map((statement) => {
    const isResource = (node: Expression | Statement) =>
      node.kind === 'member' && pathOf(node.object) === 'this.resources'
    const named =
      variables.size > 0 && some(statement, isResource)
        ? rewrite(statement, (node) => {
            const variable = isResource(node) ? variables.get(pathOf(node as Expression)) : undefined
            return variable && !declares(statement, pathOf(variable) as string)
              ? { ...variable, comments: node.comments }
              : undefined
          })
        : statement
    const [key] = (statement.kind === 'const' && statement.value && argumentsOf(statement.value, 'this.resource')) || []
    if (key && statement.kind === 'const' && !dependsOn(key, changed))
      variables.set(pathOf(resourceAt(key)), name(statement.pattern as string))
    return named
  })
}

function declares(tree: unknown, variable: string): boolean {
  let found = false
  walk(tree, (node) => {
    const patterns =
      'pattern' in node
        ? [node.pattern]
        : 'parameters' in node
          ? node.parameters
          : node.kind === 'count'
            ? [node.name]
            : []
    found ||= JSON.stringify(patterns).includes(`"${variable}"`)
  })
  return found
}
