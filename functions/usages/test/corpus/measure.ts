import { isDeepStrictEqual } from 'node:util'
import { GRAPH_KEY } from '@crossweave/graph'
import { created, mapValues, run } from '../support.ts'

const at = (object, path) => path.reduce((value, step) => value[step], object)
const withoutStatus = ({ status, ...object }) => object
const omit = (record, omitted) => Object.fromEntries(Object.entries(record).filter(([key]) => key !== omitted))

/** Harder ways to put a reconciled example to the step. Each gives a list of scenes. */
export const VARIANTS = {
  /** Every link is a reference by name, and no provider has acted yet. */
  unresolved(scene) {
    const desired = structuredClone(scene.desired)
    for (const { by, path, resolver } of scene.links) {
      const ref = at(scene.observed[by], path)[resolver.ref]
      if (!ref) continue
      delete at(desired[by], path)[resolver.selector]
      at(desired[by], path)[resolver.ref] = ref
    }
    return [{ ...scene, desired, observed: desired }]
  },

  /** Every link is a value that an earlier step copied, with no reference. */
  'values only'(scene) {
    const [desired, observed] = [structuredClone(scene.desired), structuredClone(scene.observed)]
    for (const { by, path, resolver } of scene.links) {
      for (const parent of [at(desired[by], path), at(observed[by], path)]) {
        parent[resolver.value] = at(scene.observed[by], path)[resolver.value]
        delete parent[resolver.ref]
        delete parent[resolver.selector]
      }
    }
    return [{ ...scene, desired, observed }]
  },

  /** Each target in turn belongs to somebody else, which leaves its namesakes as decoys. */
  'target outside': ({ desired, observed, links, answered }) =>
    [...new Set(links.map(({ of }) => of))].map((outside) => ({
      answered,
      desired: omit(desired, outside),
      observed: omit(observed, outside),
      links: links.filter(({ by, of }) => by !== outside && of !== outside),
    })),
}

/** Compares the step's edges with the resolvers' links, as pairs. No resolver speaks of Kubernetes Secrets or configs. */
export async function score({ desired, observed, links, answered }) {
  const { response, messages } = await run({ desired, observed })
  const edges = response.context?.[GRAPH_KEY]?.edges ?? []
  const pair = (by, of) => `${by} ${of}`
  const answers = new Map(links.map((link) => [pair(link.by, link.of), link]))
  const given = new Set(edges.map(({ by, of }) => pair(by, of.resource)))
  const extra = edges.filter(
    ({ by, of, found }) =>
      !answers.has(pair(by, of.resource)) && observed[of.resource].spec?.forProvider && !found.includes('connection'),
  )
  const hasAnswer = ({ by, fields }) =>
    fields.some(({ to }) => answered.includes(`${by} ${to.replace(/(?<=Refs?)(\[\d+\])?\.name$|\[\d+\]$/, '')}`))
  const missed = [...answers].filter(([id]) => !given.has(id)).map(([, link]) => link)
  const lines = messages.flatMap((message) => message.split('; ')).map((line) => line.split(' may mean '))
  const names = (text = '', key) => text.split(/[ ,.]+/).includes(key)
  return {
    links: answers.size,
    missed,
    /** Missed, and no warning names the pair. */
    unreported: missed.filter(({ by, of }) => !lines.some(([left, right]) => names(left, by) && names(right, of))),
    wrong: extra.filter(hasAnswer),
    /** Through a field that no resolver filled, so that the answers say nothing either way. */
    unanswered: extra.filter((edge) => !hasAnswer(edge)),
    messages,
  }
}

/** The losses of status, of each resource and then of all, after which the Usages are not exactly what they were. */
export async function unsteadyLosses({ desired, observed }) {
  const { usages } = await run({ desired, observed })
  const unsteady = []
  for (const wiped of [...Object.keys(observed), 'all']) {
    const left = mapValues(observed, (object, key) =>
      wiped === key || wiped === 'all' ? withoutStatus(object) : object,
    )
    const after = await run({ desired, observed: { ...left, ...created(usages) } })
    if (!isDeepStrictEqual(after.usages, usages)) unsteady.push({ wiped, before: usages, after: after.usages })
  }
  return unsteady
}
