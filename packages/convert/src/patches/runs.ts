// Several methods that are called on resource after resource, always in the same order, become one.
import { call, name, path, run, THIS } from '../code/build.ts'
import type { Names } from '../code/names.ts'
import type { Expression, FunctionDeclaration, Script, Statement } from '../code/syntax.ts'

const SHORTEST_RUN = 2
/** How many calls the method must save. */
const LEAST_SAVED = 6

interface Run {
  resource: Expression
  methods: string[]
  calls: Statement[]
}

export function withRunsShared(script: Script, names: Names): Script {
  const groups = new Map<string, Run[]>()
  for (const each of runsIn(script.body)) {
    groups.set(each.methods.join(), [...(groups.get(each.methods.join()) ?? []), each])
  }
  const replacements = new Map<Statement, Statement[]>()
  const methods = [...groups.values()].flatMap((runs): FunctionDeclaration[] => {
    const called = runs[0]?.methods ?? []
    if (called.length < SHORTEST_RUN || (called.length - 1) * (runs.length - 1) < LEAST_SAVED) return []
    const identifier = names.method('apply common', 'apply all', `${called[0]} and more`)
    for (const { resource, calls } of runs) {
      const comments = calls.flatMap((each) => each.comments ?? [])
      for (const [index, each] of calls.entries())
        replacements.set(each, index > 0 ? [] : [{ ...callOf(identifier, resource), comments }])
    }
    const resource = names.child().variable('resource')
    const parameters = [{ pattern: resource, annotation: { text: 'Resource', imports: ['Resource'] } }]
    return [
      { kind: 'function', name: identifier, parameters, body: called.map((each) => callOf(each, name(resource))) },
    ]
  })
  const body = script.body.flatMap((each) => replacements.get(each) ?? each)
  return { ...script, body, methods: [...methods, ...script.methods] }
}

function runsIn(body: readonly Statement[]): Run[] {
  const runs: Run[] = []
  let current: (Run & { variable: string }) | undefined
  for (const node of body) {
    const { method, resource } = partsOf(node) ?? {}
    if (!method || !resource) current = undefined
    else if (current?.variable === resource.name) {
      current.methods.push(method)
      current.calls.push(node)
    } else {
      current = { variable: resource.name, resource, methods: [method], calls: [node] }
      runs.push(current)
    }
  }
  return runs
}

/** Of a statement such as `this.applyTags(bucket)`. */
function partsOf(node: Statement) {
  if (node.kind !== 'expression' || node.value.kind !== 'call' || node.value.callee.kind !== 'member') return undefined
  const { object, key } = node.value.callee
  const [resource, more] = node.value.args
  const isOwn = object.kind === 'name' && object.name === 'this' && typeof key === 'string'
  return isOwn && resource?.kind === 'name' && !more ? { method: key, resource } : undefined
}

function callOf(method: string, resource: Expression): Statement {
  return run(call(path(THIS, method), [resource]))
}
