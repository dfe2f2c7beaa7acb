/** JSON as Go holds it. A bigint is an int64 and a number a float64, which transforms and `%d` tell apart. */
export type GoValue = null | boolean | number | bigint | string | GoValue[] | GoMap
export type GoMap = { [key: string]: GoValue }

export function isMap(value: unknown): value is GoMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function typeOf(value: GoValue): 'null' | 'bool' | 'int64' | 'float64' | 'string' | 'array' | 'object' {
  if (typeof value === 'object') return value === null ? 'null' : Array.isArray(value) ? 'array' : 'object'
  return ({ boolean: 'bool', bigint: 'int64', number: 'float64', string: 'string' } as const)[typeof value as 'string']
}
