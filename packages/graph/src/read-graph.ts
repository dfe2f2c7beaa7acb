import { LazyStruct, toJson, type WritableStruct } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { GRAPH_KEY } from './context-keys.ts'
import type { Graph } from './model.ts'

/** Gives the path to the first fault and what was wanted there, or nothing. Paths are built only on failure. */
type Check = (value: unknown) => string | undefined

/**
 * The graph that earlier steps published, or an empty one.
 * Throws on a malformed graph, because reading it as empty would remove protection.
 */
export function readGraph(context: WritableStruct | undefined): Graph {
  const value = toJson(context instanceof LazyStruct ? context.get(GRAPH_KEY) : context?.[GRAPH_KEY])
  if (value === undefined || value === null) return { edges: [] }
  const fault = graph(value)
  if (fault) throw new Error(`The context key ${GRAPH_KEY} is malformed: graph${fault}`)
  const { edges = [], ...rest } = value as Partial<Graph>
  // Another function may publish an edge that is only an order, with no fields.
  return { ...rest, edges: edges.map((edge) => (edge.fields ? edge : { ...edge, fields: [] })) }
}

function wanted(what: string, value: unknown): string {
  if (value === undefined) return ` must be ${what}, but is missing`
  const type = Array.isArray(value) ? 'a list' : isObject(value) ? 'an object' : `a ${typeof value}`
  return ` must be ${what}, but is ${value === null ? 'null' : value === '' ? 'empty' : type}`
}

const text: Check = (value) => (typeof value === 'string' ? undefined : wanted('a string', value))
const name: Check = (value) => (typeof value === 'string' && value ? undefined : wanted('a name', value))
const step: Check = (value) => (typeof value === 'number' ? undefined : text(value))

function optional(check: Check): Check {
  return (value) => (value === undefined ? undefined : check(value))
}

function list(item: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return wanted('a list', value)
    for (let i = 0; i < value.length; i++) {
      const fault = item(value[i])
      if (fault) return `[${i}]${fault}`
    }
    return undefined
  }
}

/** Other fields are let through, so that a newer step can add some. */
function object(shape: Record<string, Check>): Check {
  const fields = Object.entries(shape)
  return (value) => {
    if (!isObject(value)) return wanted('an object', value)
    for (const [key, check] of fields) {
      const fault = check(value[key])
      if (fault) return `.${key}${fault}`
    }
    return undefined
  }
}

const composed = object({ resource: name })
const required = object({ apiVersion: name, kind: name, namespace: optional(text), name })
const requirement = object({ requirement: text })
const target: Check = (value) => (isObject(value) && 'resource' in value ? composed : required)(value)
const source: Check = (value) => (isObject(value) && 'requirement' in value ? requirement : target)(value)
const fields = list(object({ to: text, from: text }))
const edge = object({ by: name, of: target, fields: optional(fields), found: optional(text) })
const read = object({ of: source, from: text })

const graph = object({
  edges: optional(list(edge)),
  held: optional(list(object({ resource: name, apiVersion: optional(text), kind: optional(text) }))),
  waits: optional(list(object({ of: source, from: text, by: optional(text), to: optional(text) }))),
  postponed: optional(list(name)),
  draft: optional(list(read)),
  frozen: optional(list(object({ does: text, advice: text, reads: list(read) }))),
  unsteady: optional(list(read)),
  carried: optional(list(object({ path: list(step), reads: list(read) }))),
  unprotected: optional(list(name)),
  changes: optional(list(object({ resource: name, reason: name, message: text }))),
})
