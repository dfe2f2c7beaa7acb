// Calls the functions of templates from JavaScript, with no template around them.
import { fail } from '../error.ts'
import { DEFAULT_LIMITS, withLimits } from '../limits.ts'
import { SPRIG } from '../sprig/index.ts'
import { BUILTINS } from '../template/builtins.ts'
import { call } from '../template/call.ts'
import { type Functions, func } from '../template/functions.ts'
import { Scalar, type Value } from '../values.ts'
import { marshalYaml, unmarshalYaml } from '../yaml/index.ts'

export { formatValue } from '../fmt/format-value.ts'
export { isHashOf } from '../sprig/crypto.ts'
export { utc } from '../time/instant.ts'
export { Time } from '../time/time.ts'
export { GoMap, int64, Scalar, Slice, Struct, type Value } from '../values.ts'
export { yamlToJson } from '../yaml/index.ts'

const FUNCTIONS: Functions = new Map([
  ...BUILTINS,
  ...SPRIG,
  ['toYaml', func(['any'], marshalYaml)],
  ['fromYaml', func(['string'], unmarshalYaml)],
])

/** A whole number fits a parameter of any numeric type, as JavaScript has only one. */
export function callFunction(name: string, args: readonly Value[]): Value {
  const callee = FUNCTIONS.get(name) ?? fail(`function "${name}" not defined`)
  const given = args.map((value, at) => {
    const fits = value instanceof Scalar && (callee.parameters[at] ?? callee.parameters.at(-1)) !== 'any'
    return { value: fits ? value.value : value, isConstant: true }
  })
  return withLimits(DEFAULT_LIMITS, () => call(name, callee, given))
}
