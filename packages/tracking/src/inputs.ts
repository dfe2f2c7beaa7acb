import { ownProperty } from './data.ts'
import { Label } from './label.ts'
import { type Owner, type Path, Source } from './source.ts'
import { Absent, Handle, isObject, Standing, Tracked } from './tracked.ts'

/** The owner of a `blank` source: an input that was missing, and the place where the script made text of it. */
export class Blank implements Owner {
  readonly trace = new Error()

  constructor(
    /** Such as `this.spec.team`. */
    readonly describe: () => string,
  ) {}

  isSettled(): boolean {
    return true
  }
}

/** The objects that a script is given, such as the XR's spec, kept so that an error can name a path in them. */
export class Inputs {
  readonly #roots = new Map<object, string>()
  /** Each object inside an input, or copy of one, with the object that it stands for. */
  readonly #objects = new Map<object, object>()

  /** `name` is how a script gets `root`. */
  name(root: object, name: string): void {
    this.#roots.set(root, name)
  }

  add<T extends object>(object: T, original: object = object): T {
    this.#objects.set(object, original)
    return object
  }

  originalOf(object: object): object | undefined {
    return this.#objects.get(object)
  }

  /**
   * The result of making text or a number of `operands`, if it shows that one of them is missing, as "undefined" and
   * NaN do. From an observed field it is unknown. From an input it is blank, which is an error if it reaches an output.
   */
  spoil(result: unknown, operands: readonly unknown[], label: Label): Tracked | undefined {
    const shows = result === undefined || Number.isNaN(result) || (typeof result === 'string' && SHOWS.test(result))
    if (!shows) return undefined
    for (const operand of operands) {
      if (!(operand instanceof Tracked) || operand.value !== undefined) continue
      if (result === undefined) return operand instanceof Absent ? operand.with(label) : undefined
      if (operand instanceof Absent || operand instanceof Handle) {
        const blank = new Blank(() => this.#describe(operand))
        return new Tracked(result, label.join(new Source(blank).label('blank')))
      }
      const lacking = operand.label.only('lacking', 'assumed')
      if (lacking === Label.NONE) continue
      const waiting = lacking.map(({ source }) => source.label('waiting'))
      return new Tracked(result, label.without(lacking).join(waiting), Standing.Derived)
    }
    return undefined
  }

  #describe({ parent, key }: Absent | Handle): string {
    if (parent instanceof Handle) return formatPath(this.#describe(parent), [key])
    const wanted = this.#objects.get(parent) ?? parent
    for (const [root, name] of [...this.#roots].reverse()) {
      const path = pathTo(wanted, root, new Set())
      if (path === undefined) continue
      const isNull = ownProperty(parent, key)?.value === null
      return `${isNull ? 'any field of the null in ' : ''}${formatPath(name, [...path, key])}`
    }
    return String(key)
  }
}

const SHOWS = /undefined|NaN/

function pathTo(wanted: object, object: object, seen: Set<object>): Path | undefined {
  if (object === wanted) return []
  seen.add(object)
  for (const key of Object.keys(object)) {
    const value: unknown = ownProperty(object, key)?.value
    const below = isObject(value) && !seen.has(value) ? pathTo(wanted, value, seen) : undefined
    if (below !== undefined) return [key, ...below]
  }
  return undefined
}

function formatPath(start: string, path: Path): string {
  const step = (key: string) => (/^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${/^\d+$/.test(key) ? key : `'${key}'`}]`)
  return start + path.map(String).map(step).join('')
}
