import type { LazyStruct } from '@crossweave/proto'

/** Whether an object that fits this OpenAPI schema could have a field at `path`. In doubt, it could. */
export function allowsField(schema: LazyStruct | undefined, ...path: string[]): boolean {
  const [field, ...rest] = path
  const properties = schema?.structAt('properties')
  if (field === undefined || schema === undefined || properties === undefined) return true
  if (properties.has(field)) return allowsField(properties.structAt(field), ...rest)
  return schema.get('x-kubernetes-preserve-unknown-fields') === true || Boolean(schema.get('additionalProperties'))
}
