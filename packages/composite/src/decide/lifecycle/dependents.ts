import { type Edge, type Instance, isUsage } from '@crossweave/graph'
import { type JsonValue, type LazyStruct, Ready, toJson } from '@crossweave/proto'
import { findCondition, formatFieldPath, getField, isReady } from '@crossweave/resource'
import { lazy } from '../../lazy.ts'
import { EXTERNAL_NAME, keyOf, type Path, publishedPath } from '../../reads.ts'
import type { Placing } from './placing.ts'
import { asWritten, isStoredAs } from './stored.ts'

/** A live object that may still need another, and why, as a clause about it. */
export interface Dependent {
  instance: Instance
  because: string
}

const NAMES: Path[] = [
  ['metadata', 'name'],
  EXTERNAL_NAME,
  ['spec', 'writeConnectionSecretToRef', 'name'],
  ...['id', 'arn', 'selfLink'].map((field) => ['status', 'atProvider', field]),
]

/** Finds what still needs an object that is out of service. */
export class Dependents {
  constructor(private readonly placing: Placing) {}

  /** What has not moved over to `current`, as far as the script's edges tell. */
  notMovedTo(current: Instance): Dependent[] {
    return this.placing.graph.edges.flatMap((edge) => {
      if (keyOf(edge) !== current.key || edge.by === current.key) return []
      const [instance, ...others] = this.placing.instancesOf(edge.by)
      const because = instance && this.#whyNotMoved(instance, edge)
      return [
        ...(instance && because ? [{ instance, because }] : []),
        ...others
          .filter(({ pending }) => !pending)
          .map((old) => ({ instance: old, because: 'has an old object that must go first' })),
      ]
    })
  }

  /** What has a name or an id of `spare` in it. That finds references, selectors and other functions' resources too. */
  naming(spare: Instance, current: Instance): Dependent[] {
    const namesOf = ({ object }: Instance) => NAMES.flatMap((path) => object.stringAt(...path) || [])
    const names = namesOf(spare).filter((name) => !namesOf(current).includes(name))
    if (names.length === 0) return []
    const escaped = names.map((name) => name.replace(/[^\w-]/g, '\\$&'))
    const pattern = new RegExp(`(?<![\\w-])(?:${escaped.join('|')})(?![\\w-])`)
    return this.#contents().flatMap(({ instance, content }) => {
      const path = instance.key === spare.key ? undefined : findText(content, pattern, [])
      // Further down, keys may be values.
      return path
        ? [{ instance, because: `still names it in ${formatFieldPath(path.slice(0, path[0] === 'spec' ? 3 : 1))}` }]
        : []
    })
  }

  readonly #contents = lazy(() =>
    [...this.placing.view.instances().values()].flat().flatMap((instance) => {
      const { apiVersion, kind, metadata: _metadata, status: _status, ...content } = asWritten(instance.object)
      return isUsage({ apiVersion: String(apiVersion), kind: String(kind) }) ? [] : [{ instance, content }]
    }),
  )

  #whyNotMoved(instance: Instance, { by, fields, tested }: Edge): string | undefined {
    const { graph, deciding, targets, changes } = this.placing
    const { object, under } = instance
    const entry = deciding.response.desired.resources.get(by)
    if (entry === undefined) return 'is being deleted'
    if (
      targets.get(by) !== under ||
      changes.some(({ resource, reason }) => resource === under && !reason.startsWith('Mov'))
    )
      return 'has yet to be replaced'
    if (graph.waits?.some((wait) => wait.by === by)) return 'waits for a value'
    const [desired, stored] = [toJson(this.placing.resources.get(under)?.resource), asWritten(object)]
    const paths = fields.map(({ to }) => publishedPath(to))
    if (paths.some((path) => !isStoredAs(getField(desired, path), getField(stored, path)))) return 'is being updated'
    if (tested) return undefined
    const isUp = entry.ready === Ready.TRUE || isReady(object)
    return isUp && hasCaughtUp(object, paths) ? undefined : 'is not ready with the new one'
  }
}

/** A managed resource stays Ready while its provider has yet to see a change, or fails to make it. */
function hasCaughtUp(object: LazyStruct, paths: readonly Path[]): boolean {
  const generation = object.at('metadata', 'generation')
  const conditions = toJson(object.at('status', 'conditions'))
  const synced = Array.isArray(conditions) ? conditions.find((one) => getField(one, ['type']) === 'Synced') : undefined
  const seen = getField(synced, ['observedGeneration']) ?? object.at('status', 'observedGeneration')
  if (findCondition(object, 'Synced')?.status === 'False') return false
  if (typeof seen === 'number' && typeof generation === 'number') return seen >= generation
  // Older providers give no generation, but echo their parameters.
  return paths.every(([top, section, ...rest]) => {
    const [asked, actual] = [object.at('spec', 'forProvider', ...rest), object.at('status', 'atProvider', ...rest)]
    return (
      top !== 'spec' ||
      section !== 'forProvider' ||
      typeof actual !== 'string' ||
      String(asked).includes(actual) ||
      actual.includes(String(asked))
    )
  })
}

function findText(value: JsonValue, pattern: RegExp, path: Path): Path | undefined {
  if (typeof value === 'string') return pattern.test(value) ? path : undefined
  for (const [key, member] of typeof value === 'object' && value !== null ? Object.entries(value) : []) {
    const found = findText(member, pattern, [...path, Array.isArray(value) ? Number(key) : key])
    if (found) return found
  }
  return undefined
}
