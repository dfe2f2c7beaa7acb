/** Something wrong with a step's input. */
export interface InputProblem {
  /** From the root of the input, such as `['rules', 0, 'sequence']`. */
  path: (string | number)[]
  /** An error makes the step fail. A warning is accepted, but unlikely to be what was meant. */
  severity: 'error' | 'warning'
  message: string
}

export type ReadInput<T> = { input: T; problems?: undefined } | { input?: undefined; problems: InputProblem[] }

/** As much of a zod schema as is used here, so that a function without one need not install zod. */
interface InputSchema<T> {
  safeParse(
    json: unknown,
    options: { reportInput: true; error: typeof listFields },
  ): { success: true; data: T } | { success: false; error: { issues: Issue[] } }
}

interface Issue {
  path: PropertyKey[]
  message: string
  input?: unknown
  keys?: string[]
  values?: unknown[]
  expected?: string
}

const LONGEST_QUOTE = 60

/**
 * Holds a step's input to its zod schema. A null counts as left out, as YAML gives one for a key with nothing after it.
 * With `checksNullKeys` its key must still be a field, as in Go.
 */
export function readInput<T>(schema: InputSchema<T>, json: unknown, { checksNullKeys = false } = {}): ReadInput<T> {
  const result = schema.safeParse(withoutNulls(json ?? {}, checksNullKeys), { reportInput: true, error: listFields })
  return result.success ? { input: result.data } : { problems: result.error.issues.flatMap(problemsOf) }
}

export function describeProblem({ path, message }: InputProblem): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
  return `input${steps.join('')}: ${message}`
}

/** Only now does zod tell which object it is that has an unknown field. */
function listFields({ code, inst }: { code?: string; inst?: object }): string | undefined {
  const shape = code === 'unrecognized_keys' && inst && 'shape' in inst ? inst.shape : undefined
  return shape ? `unknown field (the fields are ${Object.keys(shape).join(', ')})` : undefined
}

function withoutNulls(value: unknown, keepsKeys: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, keepsKeys))
  if (typeof value !== 'object' || value === null) return value ?? undefined
  const members = Object.entries(value).filter(([, member]) => keepsKeys || member !== null)
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member, keepsKeys)]))
}

function problemsOf({ path, message, input, keys, values, expected }: Issue): InputProblem[] {
  const problem = (text: string, ...below: string[]): InputProblem => ({
    path: [...path.filter((step) => typeof step !== 'symbol'), ...below],
    severity: 'error',
    message: text,
  })
  if (keys) return keys.map((key) => problem(message, key))
  if (values) return [problem(`expected ${values.join(' or ')}, got ${JSON.stringify(input)?.slice(0, LONGEST_QUOTE)}`)]
  if (expected === undefined) return [problem(message)]
  // The type and not the value, which may be a secret that was put in the wrong place.
  const got = input === undefined ? 'nothing' : Array.isArray(input) ? 'array' : typeof input
  const advice = expected === 'string' && (got === 'number' || got === 'boolean') ? ': put the value in quotes' : ''
  return [problem(`expected ${expected === 'record' ? 'object' : expected}, got ${got}${advice}`)]
}
