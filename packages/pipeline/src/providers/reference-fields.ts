import type { JsonObject, JsonValue } from '@crossweave/proto'
import { apiGroup, compare, type FieldPath, type KubeObject } from '@crossweave/resource'
import { isObject, objectAt } from '../json.ts'
import { singular, wordsOf } from './plausible.ts'

/** The `vpcId`, `vpcIdRef` and `vpcIdSelector` of one object inside a managed resource's parameters. */
export interface ReferenceField {
  parent: JsonObject
  path: FieldPath
  /** The name without its `Ref`, `Refs` or `Selector`. */
  stem: string
}

export type Kind = { apiVersion: string; kind: string }

const REFERENCE_KEYS = ['name', 'namespace', 'policy']
const SELECTOR_KEYS = ['matchLabels', 'matchControllerRef', 'namespace', 'policy']
// These hold other programs' documents, whose fields only look like references.
const OPAQUE = ['manifest', 'values', 'chart']

export function referenceFields(object: KubeObject): ReferenceField[] {
  return ['forProvider', 'initProvider'].flatMap((part) => search(objectAt(object, ['spec', part]), ['spec', part]))
}

/** Whether a provider writes this field when it is empty: the value of a reference, or the reference of a selector. */
export function isFilledByReference(object: KubeObject, field: FieldPath): boolean {
  return referenceFields(object).some(({ parent, path, stem }) => {
    const endings = ['', 's', 'Id', 'Ids', ...(parent[`${stem}Selector`] ? ['Ref', 'Refs'] : [])]
    const name = String(field[path.length]).toLowerCase()
    return (
      path.every((segment, index) => segment === field[index]) &&
      endings.some((ending) => `${stem}${ending}`.toLowerCase() === name)
    )
  })
}

/**
 * A reference names no kind: that is in the provider's code. So go by the field's name, in which `routeTableId` names
 * RouteTable, `nodeRoleArn` names Role, and `gatewayId` names InternetGateway before NATGateway.
 */
export function guessKind(stem: string, from: Kind, kinds: readonly Kind[]): Kind | undefined {
  const wanted = ` ${singular(wordsOf(stem)).replace(/ (id|arn|name|identifier|url|self link)$/, '')}`
  const fit = ({ apiVersion, kind }: Kind) => {
    const words = ` ${wordsOf(kind)}`
    const score = words === wanted ? 100 : wanted.endsWith(words) ? words.length : words.endsWith(wanted) ? 1 : 0
    return score && score + (apiGroup(apiVersion) === apiGroup(from.apiVersion) ? 0.5 : 0)
  }
  const fitting = kinds.filter((kind) => fit(kind) > 0)
  return fitting.sort((a, b) => fit(b) - fit(a) || compare(a.kind, b.kind))[0]
}

function search(value: JsonValue, path: FieldPath): ReferenceField[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => search(item, [...path, index]))
  if (!isObject(value)) return []
  const stems = new Set<string>()
  const nested: ReferenceField[] = []
  for (const [name, field] of Object.entries(value)) {
    const [, stem, suffix] = /^(.+)(Ref|Refs|Selector)$/.exec(name) ?? []
    if (stem && !/(secret|configmap|key)$/i.test(stem) && hasShape(field, suffix)) stems.add(stem)
    else if (!OPAQUE.includes(name)) nested.push(...search(field, [...path, name]))
  }
  return [...[...stems].map((stem) => ({ parent: value, path, stem })), ...nested]
}

function hasShape(value: JsonValue, suffix: string | undefined): boolean {
  if (suffix === 'Refs') return Array.isArray(value) && value.every((item) => hasShape(item, 'Ref'))
  const allowed = suffix === 'Ref' ? REFERENCE_KEYS : SELECTOR_KEYS
  if (!isObject(value) || (suffix === 'Ref' && !value.name)) return false
  return Object.keys(value).every((key) => allowed.includes(key))
}
