import { type Edge, isUsage, waves } from '@crossweave/graph'
import { describeSource, type Simulation, withoutSerial } from '@crossweave/pipeline'
import { getField, type KubeObject } from '@crossweave/resource'

/** `id` is ours, and safe in any syntax. All other text is the user's. */
export interface PictureNode {
  id: string
  title: string
  subtitle: string
  held: boolean
}

export interface Picture {
  /** Objects that are read but not composed. */
  outside: PictureNode[]
  waves: PictureNode[][]
  /** From what is used to what uses it, which is the way values flow. */
  arrows: { from: string; to: string; labels: string[] }[]
}

const MAX_LABELS = 4

/** What a finished simulation found. A resource is marked held if it was in the first round, or still is. */
export function pictureOf(simulation: Simulation): Picture {
  const { rounds, protected: guarded } = simulation
  // A key is drawn once, however many objects it has during a replacement.
  const resources = Object.fromEntries(
    Object.entries(simulation.resources).filter(([key, object]) => isUsage(object) || withoutSerial(key) === key),
  )
  const held = [...(rounds[0]?.held ?? []), ...(rounds.at(-1)?.held ?? [])]
  const kinds = new Map([
    ...(rounds.at(-1)?.held ?? []).map(({ resource, kind = '' }) => [resource, kind] as const),
    ...Object.entries(resources).flatMap(([key, object]) => (isUsage(object) ? [] : [[key, object.kind] as const])),
  ])
  const edges = withUsages(simulation.edges, resources).filter(({ by }) => kinds.has(by))

  let count = 0
  const composed = new Map<string, PictureNode>()
  const outside = new Map<string, PictureNode>()
  const grouped = waves(kinds.keys(), edges).map((wave) =>
    wave.map((key) => {
      const node = {
        id: `n${count++}`,
        title: key,
        subtitle: `${guarded.includes(key) ? 'protected ' : ''}${kinds.get(key) ?? ''}`,
        held: held.some(({ resource }) => resource === key),
      }
      composed.set(key, node)
      return node
    }),
  )
  const arrows = edges.flatMap(({ by, of, fields }) => {
    const source = describeSource({ of })
    if ('name' in of && !outside.has(source)) {
      const title = [of.namespace, of.name].filter(Boolean).join('/')
      outside.set(source, { id: `n${count++}`, title, subtitle: of.kind, held: false })
    }
    const [from, to] = [('name' in of ? outside : composed).get(source), composed.get(by)]
    const labels = [...new Set(fields.map(label))]
    if (labels.length > MAX_LABELS)
      labels.splice(MAX_LABELS - 1, labels.length, `and ${labels.length - MAX_LABELS + 1} more`)
    return from && to ? { from: from.id, to: to.id, labels } : []
  })
  return { outside: [...outside.values()], waves: grouped, arrows }
}

/** Text as one line with no control characters, which no format here can hold. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, ' ')
}

/** Usages that a Composition writes by hand order its resources too. */
function withUsages(edges: Edge[], resources: Record<string, KubeObject>): Edge[] {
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

/** `id → vpcId`: without the prefixes that nearly every path has. */
function label({ from, to }: Edge['fields'][number]): string {
  const short = (path: string) =>
    path
      .replace(/^metadata\.annotations\[crossplane\.io\/external-name\]$/, 'external name')
      .replace(/^(status\.atProvider|spec\.forProvider|status|spec|metadata)\./, '')
      .replace(/\[\d+\]/g, '')
  return [from, to].map(short).filter(Boolean).join(' → ')
}
