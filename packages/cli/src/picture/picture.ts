import { type Edge, waves } from '@crossweave/graph'
import { describeSource, type SimulatedXr } from '@crossweave/pipeline'
import { firstFew } from '@crossweave/resource'
import { subjectOf } from './subject.ts'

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

/** What a finished simulation found, with the resources of its nested XRs. */
export function pictureOf(simulation: SimulatedXr): Picture {
  const { kinds, held, guarded, edges, order } = subjectOf(simulation)

  let count = 0
  const composed = new Map<string, PictureNode>()
  const outside = new Map<string, PictureNode>()
  const grouped = waves(kinds.keys(), [...edges, ...order]).map((wave) =>
    wave.map((key) => {
      const node = {
        id: `n${count++}`,
        title: key,
        subtitle: `${guarded.includes(key) ? 'protected ' : ''}${kinds.get(key) ?? ''}`,
        held: held.includes(key),
      }
      composed.set(key, node)
      return node
    }),
  )
  const arrows = edges.flatMap(({ by, of, fields, composes }) => {
    const source = describeSource({ of })
    if ('name' in of && !outside.has(source)) {
      const title = [of.namespace, of.name].filter(Boolean).join('/')
      outside.set(source, { id: `n${count++}`, title, subtitle: of.kind, held: false })
    }
    const [from, to] = [('name' in of ? outside : composed).get(source), composed.get(by)]
    const labels = composes ? ['composes'] : [...new Set(fields.map(label))]
    return from && to ? { from: from.id, to: to.id, labels: firstFew(labels, MAX_LABELS) } : []
  })
  return { outside: [...outside.values()], waves: grouped, arrows }
}

/** Text as one line with no control characters, which no format here can hold. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, ' ')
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
