import { parseDuration } from '@crossweave/go-text/sprig'
import { assign, BLANK, literal, path, THIS } from '../code/build.ts'
import type { FunctionDeclaration, Script, Statement } from '../code/syntax.ts'
import { walk } from '../code/walk.ts'
import type { Conversion } from './conversion.ts'
import { withKeyPartsNamed, withRepeatsNamed } from './naming.ts'
import { tidy } from './tidy.ts'
import { resourceAt } from './values/live.ts'
import { ANY_OBSERVED } from './values/request.ts'
import { argumentsOf, pathOf, some } from './values/shapes.ts'

const DEFAULT_TTL = 60
const ALL_OBSERVED = 'this.request.observed.resources'

/** The script, with only the methods that it calls. */
export function finished(statements: readonly Statement[], { input, methods, step, usage }: Conversion): Script {
  const tidied = tidy(statements)
  const nanos = input.ttl === undefined ? undefined : parseDuration(input.ttl)
  const ttl = nanos === undefined ? DEFAULT_TTL : Number(nanos) / 1e9
  const body = [
    ...(ttl === DEFAULT_TTL ? [] : [assign(path(THIS, 'ttl'), literal(ttl)), BLANK]),
    ...withKeyPartsNamed(usage.changesMaps ? tidied : withRepeatsNamed(tidied, step.names), step.names, new Map()),
  ]
  const called = new Map<string, FunctionDeclaration>()
  const visit = (tree: unknown): void =>
    walk(tree, (node) => {
      const method =
        node.kind === 'call' ? methods.find(({ name }) => pathOf(node.callee) === `this.${name}`) : undefined
      if (!method || called.has(method.name)) return
      const own = tidy(method.body)
      called.set(method.name, { ...method, body: own })
      visit(own)
    })
  visit(body)
  return {
    declarations: [],
    body,
    methods: [...called.values()],
    hasDependencies: hasDependencies(statements, methods),
    listsResources: listsResources([statements, [...called.values()]]),
  }
}

/** Whether the observed resources are read as a whole, other than to see if there are any. */
function listsResources(tree: unknown): boolean {
  let isListed = false
  walk(tree, (node) => {
    if (node.kind !== 'member') return node !== ANY_OBSERVED
    isListed ||= pathOf(node) === ALL_OBSERVED
    return pathOf(node.object) !== ALL_OBSERVED
  })
  return isListed
}

/** Whether what is read of one resource can reach another, through any variables and tests. */
function hasDependencies(body: readonly Statement[], methods: readonly FunctionDeclaration[]): boolean {
  const carriers = new Set<string>(methods.filter((each) => readsResource(each.body)).map(({ name }) => `this.${name}`))
  const carries = (tree: unknown, own?: string) =>
    readsResource(tree, own) || some(tree, (node) => carriers.has(pathOf(node) ?? ''))
  const resources = new Map<string, string | undefined>()
  const visit = (statements: readonly Statement[], isDecided: boolean): boolean =>
    statements.some((statement) => {
      if ('body' in statement && statement.kind !== 'function') {
        const { body: inner, ...head } = statement
        const otherwise = statement.kind === 'if' ? (statement.otherwise ?? []) : []
        const decides = isDecided || carries({ ...head, otherwise: undefined })
        return visit([...inner, ...otherwise], decides)
      }
      const [key] = ('value' in statement && statement.value && argumentsOf(statement.value, 'this.resource')) || []
      const variable = 'pattern' in statement ? String(statement.pattern) : rootOf(statement)
      if (key) resources.set(variable, pathOf(resourceAt(key)))
      if (!isDecided && !carries(statement, resources.get(variable))) return false
      if (variable !== 'this') carriers.add(variable)
      return resources.has(variable)
    })
  return visit(body, false)
}

function readsResource(tree: unknown, own?: string): boolean {
  return some(
    tree,
    (node) => node.kind === 'member' && pathOf(node.object) === 'this.resources' && pathOf(node) !== own,
  )
}

/** The variable that a statement writes to, or calls a method of. */
function rootOf(statement: Statement): string {
  let node = statement.kind === 'assign' ? statement.target : statement.kind === 'expression' ? statement.value : THIS
  while (node.kind === 'member' || node.kind === 'call') {
    node = node.kind === 'member' ? node.object : (argumentsOf(node, 'Object.assign')?.[0] ?? node.callee)
  }
  return node.kind === 'name' ? node.name : 'this'
}
