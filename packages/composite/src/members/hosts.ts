import {
  expose,
  type Host,
  isUnknown,
  Label,
  labelOf,
  listOf,
  marked,
  objectOf,
  operations,
  raw,
} from '@crossweave/tracking'
import type { Pass } from '../pass.ts'

/** For a method that only looks at its arguments, and changes nothing that a resource could rest on. */
export const HARMLESS: Partial<Host> = { doubtCall() {}, copies: true }

/** A function of the API. It gets its arguments with their labels. To skip it freezes the pass, unless `effects` tell. */
export function method(pass: Pass, call: (args: unknown[]) => unknown, effects?: Partial<Host>): object {
  return expose(pass.t, {
    ...effects,
    call,
    get: (key) => Reflect.get(Function.prototype, key),
    contents: () => undefined,
    notData: 'a function is not data. Did you mean to call it?',
  })
}

export type Accessors = Record<string, { get(): unknown; set?(value: unknown): void }>

/** An object with fixed, computed members. */
export function view(pass: Pass, members: Accessors, extra?: Partial<Host>): object {
  const member = (key: string) => (Object.hasOwn(members, key) ? members[key] : undefined)
  const set = (key: string, value: unknown) => {
    const setter = member(key)?.set
    if (setter === undefined) throw pass.t.typeError(`Cannot set "${key}", because it is read-only`)
    setter(value)
  }
  return expose(pass.t, {
    get: (key) => member(key)?.get(),
    ...(Object.values(members).some((accessors) => accessors.set) && { set }),
    contents: () =>
      objectOf(
        pass.t,
        Object.entries(members).map(([key, { get }]) => [key, get()]),
      ),
    ...extra,
  })
}

/** An object in which any key gives a member, and whose `keys` are those in use. A loop gets `[key, member]` pairs. */
export function directory(
  { t }: Pass,
  keys: () => string[],
  get: (key: string, keyLabel?: Label) => unknown,
  {
    shape = () => Label.NONE,
    ...extra
  }: Partial<Host> & { /** What decides which keys are in use. */ shape?(): Label } = {},
): object {
  const entries = () => keys().map((key): [string, unknown] => [key, get(key)])
  return expose(t, {
    get,
    keys,
    has: (key) => marked(keys().includes(key), shape()),
    contents() {
      const contents = objectOf(t, entries())
      t.reshape(contents, shape())
      return contents
    },
    items: () =>
      listOf(
        t,
        entries().map((entry) => listOf(t, entry)),
        shape(),
      ),
    ...extra,
  })
}

/** Takes `apiVersion` and `kind` in either order. */
export function typeArguments(pass: Pass, first: unknown, second: unknown): { apiVersion: unknown; kind: unknown } {
  requireText(pass, first)
  requireText(pass, second)
  const swapped = isApiVersion(raw(second)) || (typeof raw(first) === 'string' && !isApiVersion(raw(first)))
  return swapped ? { apiVersion: second, kind: first } : { apiVersion: first, kind: second }
}

/** The members of an options object, after a check that there are no others. */
export function optionsOf<Name extends string>(
  pass: Pass,
  options: unknown,
  names: readonly Name[],
): Record<Name, unknown> {
  const given = raw(options)
  if (given != null && !isUnknown(options)) {
    const expected = `an object with ${names.join(', ')}`
    if (typeof given !== 'object')
      throw pass.t.typeError(`The options must be ${expected}, and not ${describeType(given)}`)
    const stray = Object.keys(given).find((name) => !names.includes(name as Name))
    if (stray !== undefined) throw pass.t.typeError(`There is no option "${stray}": the options are ${expected}`)
  }
  const absent = given == null && !isUnknown(options)
  return Object.fromEntries(
    names.map((name) => [name, absent ? undefined : operations.get(pass.t, options, name)]),
  ) as Record<Name, unknown>
}

/** Options given as one object or, as function-pythonic takes them, one after another. */
export function givenOptions<Name extends string>(
  pass: Pass,
  args: unknown[],
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  const first = raw(args[0])
  if (args.length > 1 || typeof first !== 'object' || first === null) {
    return Object.fromEntries(names.slice(0, args.length).map((name, index) => [name, args[index]])) as Partial<
      Record<Name, unknown>
    >
  }
  const options = optionsOf(pass, args[0], names)
  const isGiven = (name: Name) => name in first || labelOf(options[name]).waiting
  return Object.fromEntries(names.filter(isGiven).map((name) => [name, options[name]])) as Partial<
    Record<Name, unknown>
  >
}

export function describeType(value: unknown): string {
  if (value === null || value === undefined) return String(value)
  return Array.isArray(value) ? 'a list' : typeof value === 'object' ? 'an object' : `a ${typeof value}`
}

function requireText(pass: Pass, value: unknown): void {
  if (raw(value) === undefined || typeof raw(value) === 'string' || isUnknown(value)) return
  throw pass.t.typeError(`An apiVersion or kind must be a string, and this is ${describeType(raw(value))}`)
}

function isApiVersion(value: unknown): boolean {
  return typeof value === 'string' && (value.includes('/') || /^v\d/.test(value))
}
