import { parseArgs } from 'node:util'
import { messageOf } from './errors.ts'

interface FlagText {
  description: string
  /** Names the value in the help. */
  placeholder?: string
  short?: string
  /** @default `CROSSWEAVE_` and the flag's name in capitals */
  env?: string
}

export type Flag = FlagText &
  (
    | { type: 'boolean' }
    | { type: 'string'; default?: string; choices?: readonly string[] }
    /** Not below `min`, which is 0 unless given. */
    | { type: 'number'; default?: number; min?: number; max?: number; integer?: boolean }
    /** Repeatable, and split at commas. */
    | { type: 'strings'; choices?: readonly string[] }
  )

/** Keyed in camel case: `maxWorkers` is `--max-workers`, and `CROSSWEAVE_MAX_WORKERS` in the environment. */
export type Flags = Record<string, Flag>

type Text<F> = F extends { choices: readonly (infer Choice)[] } ? Choice : string
type IfUnset<F> = F extends { default: string | number } ? never : undefined

export type FlagValues<F extends Flags> = {
  -readonly [K in keyof F]: {
    boolean: boolean
    string: Text<F[K]> | IfUnset<F[K]>
    number: number | IfUnset<F[K]>
    strings: Text<F[K]>[]
  }[F[K]['type']]
}

/** A mistake in how the program was started. */
export class UsageError extends Error {}

/** A flag wins over its environment variable, and that over the default. */
export function parseFlags<F extends Flags>(flags: F, argv: readonly string[], env: NodeJS.ProcessEnv): FlagValues<F> {
  const given = parseArguments(flags, argv)
  const values = Object.entries(flags).map(([key, flag]) => {
    const texts = given.get(flagName(key))
    if (texts) return [key, convert(flag, texts, `--${flagName(key)}`)]
    const variable = variableName(key, flag)
    const text = env[variable]?.trim()
    // Templates often leave a variable empty to mean "not set". Only for a string is empty a value.
    const isSet = text !== undefined && (text !== '' || flag.type === 'string')
    return [key, convert(flag, isSet ? [text] : [], variable)]
  })
  return Object.fromEntries(values)
}

export function describeFlags(flags: Flags): string {
  const entries = Object.entries(flags).map(([key, flag]) => {
    const value = flag.type === 'boolean' ? '' : ` ${flag.placeholder ?? (flag.type === 'number' ? 'N' : 'VALUE')}`
    const notes = [
      'choices' in flag && `one of ${flag.choices?.join(', ')}`,
      flag.type === 'strings' && 'repeatable',
      'default' in flag && flag.default !== undefined && `default ${flag.default}`,
      `$${variableName(key, flag)}`,
    ]
    const usage = `${flag.short ? `-${flag.short}, ` : ''}--${flagName(key)}${value}`
    return `  ${usage}  (${notes.filter(Boolean).join('; ')})\n      ${flag.description}`
  })
  return entries.join('\n')
}

function parseArguments(flags: Flags, argv: readonly string[]): Map<string, string[]> {
  const options = Object.fromEntries(
    Object.entries(flags).map(([key, { type, short }]) => [
      flagName(key),
      { type: type === 'boolean' ? 'boolean' : 'string', multiple: true, ...(short && { short }) } as const,
    ]),
  )
  const given = new Map<string, string[]>()
  const add = (name: string, text: string) => given.set(name, [...(given.get(name) ?? []), text])
  // Go functions take `--debug=true`, and manifests written for them say so. `parseArgs` would refuse it.
  const args = argv.filter((argument) => {
    const [, name = '', text = ''] = /^--([^=]+)=(.*)$/.exec(argument) ?? []
    const isBoolean = options[name]?.type === 'boolean'
    if (isBoolean) add(name, text)
    return !isBoolean
  })
  try {
    for (const token of parseArgs({ args, options, tokens: true }).tokens) {
      if (token.kind === 'option') add(token.name, token.value ?? 'true')
    }
  } catch (error) {
    throw new UsageError(messageOf(error), { cause: error })
  }
  return given
}

function convert(flag: Flag, texts: string[], source: string) {
  const refuse = (wanted: string, text: string) => new UsageError(`${source} must be ${wanted}, not "${text}"`)
  const choose = (text: string) => {
    const choices = 'choices' in flag ? flag.choices : undefined
    if (choices && !choices.includes(text)) throw refuse(`one of ${choices.join(', ')}`, text)
    return text
  }
  const text = texts.at(-1)
  switch (flag.type) {
    case 'strings':
      return texts
        .flatMap((list) => list.split(',').map((item) => item.trim()))
        .filter(Boolean)
        .map(choose)
    case 'string':
      return text === undefined ? flag.default : choose(text)
    case 'boolean':
      if (text === undefined || /^(false|0|no|off)$/i.test(text)) return false
      if (/^(true|1|yes|on)$/i.test(text)) return true
      throw refuse('true or false', text)
    case 'number': {
      if (text === undefined) return flag.default
      const { min = 0, max = Number.MAX_SAFE_INTEGER, integer } = flag
      const value = /^-?\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN
      if (value >= min && value <= max && (!integer || Number.isInteger(value))) return value
      const range = flag.max === undefined ? `of ${min} or more` : `from ${min} to ${max}`
      throw refuse(`a ${integer ? 'whole ' : ''}number ${range}`, text)
    }
  }
}

export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)
}

function variableName(key: string, flag: Flag): string {
  return flag.env ?? `CROSSWEAVE_${flagName(key).replaceAll('-', '_').toUpperCase()}`
}
