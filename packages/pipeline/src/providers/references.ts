import type { JsonValue } from '@crossweave/proto'
import {
  createResolver,
  type Extractor,
  externalName,
  type Reference,
  ResolutionError,
  type Selector,
} from '@crossweave/reference'
import { type FieldPath, formatFieldPath, type KubeObject, type Reader } from '@crossweave/resource'
import { type Schema, schemaAt } from '@crossweave/schemas'
import { textAt } from '../json.ts'
import { guessKind, type Kind, type ReferenceField, referenceFields } from './reference-fields.ts'

export interface ReferenceContext {
  reader: Reader
  /** Every kind that exists or is about to. */
  kinds: readonly Kind[]
  /** The schema of the object that refers. */
  schema?: Schema
  /** The ARN of a referenced object, made up if need be. */
  arnOf(target: KubeObject): string | undefined
  /** A value for a reference to a kind that the simulation has none of. */
  makeUp(path: FieldPath): JsonValue | undefined
}

/** Fills in the fields that have a `Ref`, `Refs` or `Selector`, in place. Gives the first that cannot be resolved yet. */
export async function resolveReferences(object: KubeObject, context: ReferenceContext): Promise<string | undefined> {
  for (const field of referenceFields(object)) {
    try {
      await resolveField(object, field, context)
    } catch (error) {
      if (!(error instanceof ResolutionError)) throw error
      return `cannot resolve references: ${formatFieldPath([...field.path, field.stem])}: ${error.message}`
    }
  }
  return undefined
}

async function resolveField(
  from: KubeObject,
  { parent: written, path, stem }: ReferenceField,
  context: ReferenceContext,
) {
  const reference = written[`${stem}Ref`] as Reference | undefined
  const references = written[`${stem}Refs`] as Reference[] | undefined
  const selector = written[`${stem}Selector`] as Selector | undefined
  const fields = schemaAt(context.schema, path)?.properties
  const known = fields?.size ? targetOf(stem, fields) : undefined
  // The value of some references goes into a field whose name says nothing of them. They still wait for their target.
  const parent = fields?.size && !known ? { ...written } : written
  const single = known?.name ?? stem
  const plural = known?.name ?? (stem.endsWith('s') ? stem : `${stem}s`)
  const current = parent[single] ?? parent[plural]

  const to = guessKind(stem, from, context.kinds)
  if (!to) {
    const name = references ? plural : single
    const value = current === undefined && parent === written ? context.makeUp([...path, name]) : undefined
    if (value !== undefined) parent[name] = value
    return
  }

  const resolver = createResolver(context.reader)
  const request = { from, to, selector, extract: extractorFor(stem, context) }
  if (known?.isList ?? (!reference && typeof current !== 'string')) {
    const currentValues = Array.isArray(current) ? current.map(String) : undefined
    const { values, references: found } = await resolver.resolveMultiple({ ...request, references, currentValues })
    if (values.length === 0) return
    // A selector alone does not say whether its field is a list. It is taken for one if several objects match.
    if (known || references || currentValues || values.length > 1 || stem === plural) {
      Object.assign(parent, { [plural]: values }, (!known || fields?.has(`${stem}Refs`)) && { [`${stem}Refs`]: found })
      return
    }
  }
  const currentValue = typeof current === 'string' ? current : undefined
  const { value, reference: found } = await resolver.resolve({ ...request, reference, currentValue })
  Object.assign(
    parent,
    value && { [single]: value },
    found && (!known || fields?.has(`${stem}Ref`)) && { [`${stem}Ref`]: found },
  )
}

/** The field that a reference fills: `vpcSecurityGroupIds`, for `securityGroupIdRefs`. */
function targetOf(stem: string, fields: ReadonlyMap<string, Schema>): { name: string; isList: boolean } | undefined {
  const endings = (fields.has(`${stem}Refs`) ? [`${stem}s`, `${stem}Ids`, stem] : [stem, `${stem}s`, `${stem}Id`]).map(
    (each) => each.toLowerCase(),
  )
  const holdsText = ({ type, items }: Schema) => (items?.type ?? type) === 'string'
  const names = [...fields].filter(([, schema]) => holdsText(schema)).map(([name]) => name)
  const [name] = [
    ...endings.flatMap((ending) => names.filter((each) => each.toLowerCase() === ending)),
    ...endings.flatMap((ending) => names.filter((each) => each.toLowerCase().endsWith(ending))),
  ]
  return name === undefined ? undefined : { name, isList: fields.get(name)?.type === 'array' }
}

function extractorFor(stem: string, context: ReferenceContext): Extractor {
  if (/arns?$/i.test(stem)) return (target) => context.arnOf(target as KubeObject)
  return (target) => externalName(target) ?? textAt(target, 'status.atProvider.id')
}
