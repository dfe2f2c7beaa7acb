import { type Edge, isUsage } from '@crossweave/graph'
import { describeSource, type SimulatedXr, withoutSerial } from '@crossweave/pipeline'
import { getField, type KubeObject } from '@crossweave/resource'

/** What there is to draw of an XR and all below it. Resources go by paths such as `network/vpc`. */
export interface Subject {
  kinds: Map<string, string>
  /** Those that were held in their XR's first round, or still are. */
  held: string[]
  guarded: string[]
  /** With `composes`, `of` is the nested XR that composes `by`. */
  edges: (Edge & { composes?: true })[]
  /** What only decides the waves, and is not drawn. */
  order: Pick<Edge, 'by' | 'of'>[]
}

export function subjectOf(xr: SimulatedXr): Subject {
  const subject = subjectBelow(xr, '')
  const { resources } = xr.overall
  const paths = new Map(Object.entries(resources).map(([path, object]) => [nameOf(object), path]))
  // What one XR asks for by name, another may compose.
  const joined = subject.edges.map((edge) => {
    const resource = 'name' in edge.of ? paths.get(nameOf({ ...edge.of, metadata: edge.of })) : undefined
    return resource !== undefined && subject.kinds.has(resource) ? { ...edge, of: { resource } } : edge
  })
  return { ...subject, edges: withUsages(joined, resources).filter(({ by }) => subject.kinds.has(by)) }
}

function subjectBelow(xr: SimulatedXr, prefix: string): Subject {
  const [first = [], last = []] = [xr.rounds[0]?.held, xr.rounds.at(-1)?.held]
  // A key is drawn once, however many objects it has during a replacement.
  const live = Object.entries(xr.resources).filter(([key, object]) => !isUsage(object) && withoutSerial(key) === key)
  const subject: Subject = {
    kinds: new Map([
      ...last.map(({ resource, kind = '' }) => [prefix + resource, kind] as const),
      ...live.map(([key, { kind }]) => [prefix + key, kind] as const),
    ]),
    held: [...first, ...last].map(({ resource }) => prefix + resource),
    guarded: xr.protected.map((key) => prefix + key),
    edges: xr.edges.map(({ by, of, ...rest }) => {
      return { ...rest, by: prefix + by, of: 'resource' in of ? { resource: prefix + of.resource } : of }
    }),
    order: [],
  }
  for (const [key, child] of Object.entries(xr.children)) {
    if (withoutSerial(key) === key) addChild(subject, prefix + key, child)
  }
  return subject
}

function addChild(subject: Subject, path: string, child: SimulatedXr): void {
  const below = subjectBelow(child, `${path}/`)
  const users = subject.edges.filter(({ of }) => 'resource' in of && of.resource === path).map(({ by }) => by)
  const hasSource = new Set(below.edges.flatMap(({ by, of }) => ('resource' in of ? by : [])))
  const of = { resource: path }
  for (const [by, kind] of below.kinds) {
    subject.kinds.set(by, kind)
    if (hasSource.has(by)) subject.order.push({ by, of })
    else subject.edges.push({ by, of, fields: [], composes: true })
    // What uses an XR is drawn after all of it, so that each XR's resources stay together.
    subject.order.push(...users.map((user) => ({ by: user, of: { resource: by } })))
  }
  for (const list of ['held', 'guarded'] as const) subject[list].push(...below[list])
  subject.edges.push(...below.edges)
  subject.order.push(...below.order)
}

function nameOf({ kind, metadata }: { kind: string; metadata: { namespace?: string; name?: string } }): string {
  return `${kind} ${metadata.namespace ?? ''}/${metadata.name}`
}

/** Usages that a Composition writes by hand order its resources too. */
function withUsages(edges: Subject['edges'], resources: Record<string, KubeObject>): Subject['edges'] {
  const keys = new Map(Object.entries(resources).map(([key, { kind, metadata }]) => [`${kind} ${metadata.name}`, key]))
  const pairs = new Set(edges.map(({ by, of }) => JSON.stringify([by, describeSource({ of })])))
  const written = Object.values(resources)
    .filter(isUsage)
    .flatMap((usage) => {
      const [by, resource] = ['by', 'of'].map((end) =>
        keys.get(`${getField(usage, `spec.${end}.kind`)} ${getField(usage, `spec.${end}.resourceRef.name`)}`),
      )
      return by && resource && !pairs.has(JSON.stringify([by, resource])) ? { by, of: { resource }, fields: [] } : []
    })
  return [...edges, ...written]
}
