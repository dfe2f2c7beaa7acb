import { parseDuration } from '@crossweave/go-text/sprig'
import { assign, BLANK, literal, path, THIS } from '../code/build.ts'
import type { FunctionDeclaration, Script, Statement } from '../code/syntax.ts'
import { walk } from '../code/walk.ts'
import type { Conversion } from './conversion.ts'
import { tidy } from './tidy.ts'
import { pathOf, some } from './values/shapes.ts'

const DEFAULT_TTL = 60

/** The script, with only the methods that it calls. */
export function finished(statements: readonly Statement[], { input, methods }: Conversion): Script {
  const nanos = input.ttl === undefined ? undefined : parseDuration(input.ttl)
  const ttl = nanos === undefined ? DEFAULT_TTL : Number(nanos) / 1e9
  const body = [...(ttl === DEFAULT_TTL ? [] : [assign(path(THIS, 'ttl'), literal(ttl)), BLANK]), ...tidy(statements)]
  const called = new Map<string, FunctionDeclaration>()
  const visit = (tree: unknown): void =>
    walk(tree, (node) => {
      const method =
        node.kind === 'call' ? methods.find(({ name }) => pathOf(node.callee) === `this.${name}`) : undefined
      if (!method || called.has(method.name)) return
      const tidied = { ...method, body: tidy(method.body) }
      called.set(method.name, tidied)
      visit(tidied.body)
    })
  visit(body)
  return {
    declarations: [],
    body,
    methods: [...called.values()],
    hasDependencies: hasDependencies([statements, methods]),
  }
}

/** Whether a resource is read for anything but the XR's own status and connection details. */
function hasDependencies(tree: unknown): boolean {
  let found = false
  walk(tree, (node) => {
    if (node.kind === 'assign' && /^this\.(?:status|connection)\b/.test(pathOf(node.target) ?? '')) return false
    if (node.kind === 'assign' || node.kind === 'const')
      found ||= some(node.value, (each) => pathOf(each) === 'this.resources')
    return !found
  })
  return found
}
