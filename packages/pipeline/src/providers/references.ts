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
import { textAt } from '../json.ts'
import { guessKind, type Kind, type ReferenceField, referenceFields } from './reference-fields.ts'

export interface ReferenceContext {
  reader: Reader
  /** Every kind that exists or is about to. */
  kinds: readonly Kind[]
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

async function resolveField(from: KubeObject, { parent, path, stem }: ReferenceField, context: ReferenceContext) {
  const reference = parent[`${stem}Ref`] as Reference | undefined
  const references = parent[`${stem}Refs`] as Reference[] | undefined
  const selector = parent[`${stem}Selector`] as Selector | undefined
  const plural = stem.endsWith('s') ? stem : `${stem}s`
  const current = parent[stem] ?? parent[plural]

  const to = guessKind(stem, from, context.kinds)
  if (!to) {
    const name = references ? plural : stem
    const value = current === undefined ? context.makeUp([...path, name]) : undefined
    if (value !== undefined) parent[name] = value
    return
  }

  const resolver = createResolver(context.reader)
  const request = { from, to, selector, extract: extractorFor(stem, context) }
  if (!reference && typeof current !== 'string') {
    const currentValues = Array.isArray(current) ? current.map(String) : undefined
    const { values, references: found } = await resolver.resolveMultiple({ ...request, references, currentValues })
    if (values.length === 0) return
    // A selector alone does not say whether its field is a list. It is taken for one if several objects match.
    if (references || currentValues || values.length > 1 || stem === plural) {
      Object.assign(parent, { [plural]: values, [`${stem}Refs`]: found })
      return
    }
  }
  const currentValue = typeof current === 'string' ? current : undefined
  const { value, reference: found } = await resolver.resolve({ ...request, reference, currentValue })
  Object.assign(parent, value && { [stem]: value }, found && { [`${stem}Ref`]: found })
}

function extractorFor(stem: string, context: ReferenceContext): Extractor {
  if (/arns?$/i.test(stem)) return (target) => context.arnOf(target as KubeObject)
  return (target) => externalName(target) ?? textAt(target, 'status.atProvider.id')
}
