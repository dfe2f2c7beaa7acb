import { fail, TemplateError } from '../error.ts'
import { bounded, spend, spendOnText } from '../limits.ts'
import { GoMap, sizeOf, type Value } from '../values.ts'
import { type Argument, convertArgument, type TemplateFunction } from './functions.ts'

/** Calls a function or a method, and pays for what goes in and what comes out. */
export function call(name: string, { parameters, least, most, run }: TemplateFunction, args: Argument[]): Value {
  for (const { value } of args) pay(value ?? undefined)
  if (args.length < least || args.length > most) fail(`wrong number of args for ${name}: got ${args.length}`)
  let result: Value
  try {
    const converted = args.map((argument, at) =>
      convertArgument(argument, parameters[at] ?? parameters.at(-1) ?? 'any'),
    )
    result = run(...(converted as never[]))
  } catch (error) {
    // An error with a place comes from a template that the function executed, and says more than the call would.
    if (!(error instanceof TemplateError) || error.place) throw error
    throw error.with(`error calling ${name}: ${error.problem}`)
  }
  pay(result)
  return typeof result === 'string' ? bounded(result) : result
}

/** A function that walks into a value pays for that itself. */
function pay(value: Value): void {
  if (typeof value === 'string') spendOnText(value.length)
  else if (value instanceof GoMap && value.elementType === 'string') for (const text of value.values()) pay(text)
  else spend((sizeOf(value) ?? 0) / 4)
}
