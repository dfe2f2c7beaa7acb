import type { RunFunction } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import type * as ES from 'estree'
import type { Program } from './flow/program.ts'
import type { Call } from './recorder.ts'
import { watch } from './watch.ts'

/** A path that a script gave to `ignoreChanges` or `replaceOn`. */
export interface GivenPath {
  method: string
  key: string
  text: string
  place: Place
}

type Note = { site: number; key?: string; paths?: unknown[] }

const METHOD = /^(ignoreChanges|replaceOn)$/

// In place of the resource, the call gets an object that notes the arguments and hands them on.
const NOTE = `function crossweaveNote(site, subject) {
  const noting = (method) => (...paths) => {
    const key = subject?.name
    if (typeof key === 'string') crossweaveNotes.push({ site, key, paths: paths.map((path) => known(path)) })
    return subject?.[method]?.(...paths)
  }
  return { ignoreChanges: noting('ignoreChanges'), replaceOn: noting('replaceOn') }
}`

/** The paths that were given in one call of a step. */
export async function watchPaths(program: Program, call: Call, run: RunFunction): Promise<GivenPath[]> {
  if (!/ignoreChanges|replaceOn/.test(program.code)) return []
  const nodes = [...nodesIn(program.tree)]
  const sites = nodes.flatMap((node) => {
    if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return []
    const { object, property, computed } = node.callee
    const isOurs = !computed && property.type === 'Identifier' && METHOD.test(property.name) && object.type !== 'Super'
    return isOurs ? { node, object, property } : []
  })
  if (sites.length === 0) return []

  const notes = (await watch(program, { sites: sites.map(({ object }) => object), code: NOTE }, call, run)) as Note[]
  return notes.flatMap(({ site, key, paths = [] }) =>
    paths.flatMap((text) => {
      const { node, property } = sites[site] ?? {}
      if (!node || !property || key === undefined || typeof text !== 'string') return []
      const isIt = (each: ES.Node) => each.type === 'Literal' && each.value === text
      // It may be written in a list, or in the call of a helper.
      const elsewhere = nodes.filter(isIt)
      const place = program.placeOf(
        node.arguments.find(isIt) ?? (elsewhere.length === 1 ? elsewhere[0] : undefined) ?? property,
      )
      return place ? { method: property.name, key, text, place } : []
    }),
  )
}

function* nodesIn(value: unknown): Iterable<ES.Node> {
  if (typeof value !== 'object' || value === null) return
  if ('type' in value) yield value as ES.Node
  for (const child of Object.values(value)) yield* nodesIn(child)
}
