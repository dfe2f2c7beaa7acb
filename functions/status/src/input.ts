import * as z from 'zod/mini'
import { type Field, INPUT, type Input } from './fields.ts'

/** The `StatusTransformation` input of function-status-transformer. */
export const inputSchema = schemaOf(INPUT) as z.ZodMiniType<Input>

function schemaOf(field: Field): z.ZodMiniType {
  return bareSchemaOf(field).check(z.describe(field.description))
}

function bareSchemaOf(field: Field): z.ZodMiniType {
  if ('fields' in field) {
    const members = Object.entries(field.fields).map(([name, member]) => [name, z.optional(schemaOf(member))])
    const object = z.strictObject(Object.fromEntries(members))
    return field.type === 'array' ? z.array(object) : object
  }
  if (field.type === 'map') return z.looseObject({})
  return field.type === 'string' ? z.string() : z.boolean()
}
