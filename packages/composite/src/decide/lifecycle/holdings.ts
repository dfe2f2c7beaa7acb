import type { Holding, Read } from '@crossweave/graph'
import { Ready } from '@crossweave/proto'
import { byKey } from '@crossweave/resource'
import { generatedKey, isGeneratedKey, ROTATION } from '../../lifecycle/generated.ts'
import { keyOf } from '../../reads.ts'
import type { Deciding } from '../deciding.ts'
import type { Placing } from './placing.ts'

// A resource that has a generated value says so in a mark. That is how a lost Secret is told from one not made yet.

const PUBLISHED = '~published'

const generatedIn = (reads: readonly Pick<Read, 'of'>[]) =>
  reads.flatMap((read) => keyOf(read) ?? []).filter(isGeneratedKey)

/** The context, and a legacy XR's connection details, can bear no mark. An empty ConfigMap does so for them. */
export function addWitnesses({ request, evaluation, response }: Deciding): void {
  const { connection, context, resources } = evaluation
  const usedBy = (carried: readonly { reads: Read[] }[]) => new Set(generatedIn(carried.flatMap(({ reads }) => reads)))
  const published = usedBy([...(connection?.carried ?? []), ...(context?.carried ?? [])])
  if (published.size === 0) return
  const held = usedBy([...resources.values()].flatMap(({ output }) => output?.carried ?? []))
  for (const key of published) {
    const witness = key + PUBLISHED
    const beside =
      request.observed.resources.get(witness) ?? (held.has(key) ? undefined : request.observed.resources.get(key))
    if (beside === undefined) continue
    const isNamespaced = request.observed.composite?.resource.stringAt('metadata', 'namespace')
    const metadata = isNamespaced ? {} : { namespace: beside.resource.stringAt('metadata', 'namespace') }
    response.desired.resources.set(witness, {
      resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata },
      ready: Ready.TRUE,
    })
  }
}

/** Gives the `holds` mark of each of the script's keys. */
export function holdings(placing: Placing): (key: string) => Record<string, Holding> {
  const { graph, deciding } = placing
  const used = new Map<string, string[]>()
  const note = (key: string | undefined, reads: readonly Pick<Read, 'of'>[]) => {
    const secrets = generatedIn(reads)
    if (key !== undefined && secrets.length > 0) used.set(key, [...(used.get(key) ?? []), ...secrets])
  }
  for (const read of [...graph.edges.filter(({ tested }) => !tested), ...(graph.waits ?? [])]) note(read.by, [read])
  for (const { path, reads } of graph.carried ?? []) if (path[0] === 'resources') note(String(path[1]), reads)

  return (key) => {
    const [current] = placing.instancesOf(key)
    const before = current?.marks.holds ?? {}
    if (deciding.draft.isFrozen && current) return before
    const holds = deciding.draft.removesNothing ? { ...before } : {}
    const isWitness = key.startsWith(generatedKey('')) && key.endsWith(PUBLISHED)
    for (const secretKey of isWitness ? [key.slice(0, -PUBLISHED.length)] : (used.get(key) ?? [])) {
      const isWaiting = graph.waits?.some((wait) => keyOf(wait) === secretKey && (isWitness || wait.by === key))
      const holding = (isWaiting ? undefined : holdingOf(placing, secretKey)) ?? before[secretKey]
      if (holding) holds[secretKey] = holding
    }
    return Object.fromEntries(Object.entries(holds).sort(byKey))
  }
}

/** A protected resource that has left the script still needs its password. */
export function keepSecretsOfProtected(placing: Placing): void {
  const instances = [...placing.view.instances().values()].flat()
  const needed = new Set(
    instances.flatMap(({ marks }) => (marks.protect ? Object.values(marks.holds ?? {}).map(({ name }) => name) : [])),
  )
  for (const instance of instances) {
    const isNeeded = isGeneratedKey(instance.key) && needed.has(instance.object.stringAt('metadata', 'name') ?? '')
    if (isNeeded && !placing.resources.has(instance.under)) placing.keep(instance, 'dropped')
  }
}

function holdingOf(placing: Placing, key: string): Holding | undefined {
  const secret = placing.instancesOf(key)[0]?.object
  const [namespace = '', name = '', rotation = ''] = [['metadata', 'namespace'], ['metadata', 'name'], ROTATION].map(
    (path) => secret?.stringAt(...path),
  )
  return secret && { namespace, name, rotation }
}
