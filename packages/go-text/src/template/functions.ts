import { fail } from '../error.ts'
import { ANY, asInteger, GoMap, Scalar, type Struct, typeName, type Value } from '../values.ts'

/** The Go types that a function can ask for, and what it is given for each. */
interface Parameters {
  any: Value
  string: string
  bool: boolean
  int: number
  uint32: number
  float64: number
  map: GoMap
  'time.Time': Struct
  'time.Duration': bigint
}

type Parameter = keyof Parameters
type Signature = readonly Parameter[] | readonly [...Parameter[], `...${Parameter}`]
type Arguments<S> = S extends readonly [infer First, ...infer Others]
  ? First extends `...${infer Rest extends Parameter}`
    ? Parameters[Rest][]
    : [Parameters[First & Parameter], ...Arguments<Others>]
  : []

export interface TemplateFunction {
  /** The last one stands for all further arguments. */
  readonly parameters: readonly Parameter[]
  readonly least: number
  readonly most: number
  readonly run: (...args: never[]) => Value
}

export type Functions = ReadonlyMap<string, TemplateFunction>

/** A function with Go's signature, such as `['string', '...any']`. It fails by throwing a `TemplateError`. */
export function func<const S extends Signature>(signature: S, run: (...args: Arguments<S>) => Value): TemplateFunction {
  const variadic = signature.at(-1)?.startsWith('...')
  return {
    parameters: signature.map((parameter) => parameter.replace('...', '') as Parameter),
    least: signature.length - (variadic ? 1 : 0),
    most: variadic ? Infinity : signature.length,
    run: run as TemplateFunction['run'],
  }
}

/** An argument. `null` is a nil that was read from a map or a list, which Go tells from a missing one. */
export interface Argument {
  value: Value | null
  isConstant: boolean
}

/** Checks an argument as Go does. Only a constant changes its type to fit: an `int64` is not an `int`. */
export function convertArgument({ value, isConstant }: Argument, parameter: Parameter): unknown {
  if (parameter === 'any') return value ?? undefined
  if (parameter === 'map' && value === undefined) return GoMap.nil()
  const wanted = parameter === 'map' ? `map[string]${ANY}` : parameter
  if (value === undefined) fail(`invalid value; expected ${wanted}`)
  const type = value === null ? ANY : typeName(value)
  if (value !== null && (type === wanted || (isConstant && fitsAsConstant(value, parameter)))) {
    if (parameter === 'time.Duration') return value instanceof Scalar ? value.value : BigInt(value as number)
    return asInteger(value) === undefined ? value : Number(asInteger(value))
  }
  return fail(`wrong type for value; expected ${wanted}; got ${value === null ? 'nil' : type}`)
}

function fitsAsConstant(value: Value, parameter: Parameter): boolean {
  if (typeof value !== 'bigint' && typeof value !== 'number') return false
  if (parameter === 'float64') return true
  if (typeof value === 'number' && !(Number.isInteger(value) && Math.abs(value) < 2 ** 63)) return false
  return parameter === 'int' || parameter === 'time.Duration' || (parameter === 'uint32' && value >= 0)
}
