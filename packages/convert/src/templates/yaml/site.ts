import { schemaAt } from '@crossweave/schemas'
import type { Names } from '../../code/names.ts'
import type { Expression } from '../../code/syntax.ts'
import type { Conversion } from '../conversion.ts'
import type { Holes } from '../layout/holes.ts'
import type { Surroundings } from '../text.ts'

/** Where in its document a value stands. */
export interface Site {
  conversion: Conversion
  holes: Holes
  names: Names
  /** A key that is computed is `*`, and an item is 0. */
  path: readonly (string | 0)[]
  document: Document
}

/** What has been read of a document so far. */
export interface Document {
  line: number
  kind?: string
  /** The resource that it composes, as `pathOf` gives it. */
  resource?: string
  /** The resources that are sure to have been composed before it. */
  composed: ReadonlySet<string>
  /** Whether it may be written more than once. */
  isRepeated: boolean
  anchors: Map<string, Expression>
  /** The scope that its statements are in. */
  names: Names
}

/** By kind, the fields for which the function or a cluster refuses anything but text. */
const TEXT_FIELDS = new Map([
  ['CompositeConnectionDetails', /^data\n[^\n]*$/],
  ['ClaimConditions', /^conditions\n0\n/],
  ['ExtraResources', /^requirements\n[^\n]*\n(?!matchLabels$)/],
  ['ConfigMap', /^data\n[^\n]*$/],
  ['Secret', /^(?:data|stringData)\n[^\n]*$/],
])
const TEXT_HEADER = /^(?:apiVersion|kind|metadata\n(?:name|namespace|generateName|(?:labels|annotations)\n[^\n]*))$/

/** Whether the template is broken wherever YAML reads this field as anything but text. */
export function mustBeText({ path, document, conversion }: Site): boolean {
  const field = path.join('\n')
  if (TEXT_HEADER.test(field) || TEXT_FIELDS.get(document.kind ?? '')?.test(field)) return true
  return path[0] === 'status' && !document.resource && schemaAt(conversion.step.xr.schema, path)?.type === 'string'
}

/** Whether a null here is the same as no field. */
export function ignoresNull({ path }: Site): boolean {
  return path[0] === 'metadata' || path[0] === 'status'
}

export function surroundingsOf({ conversion, names, path }: Site): Surroundings {
  const key = path.findLast((step) => step !== 0 && step !== '*')
  return { conversion, names, wish: key || 'value' }
}
