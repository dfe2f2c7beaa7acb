import { fail, refuse } from '../error.ts'
import { func, type TemplateFunction } from '../template/functions.ts'
import { Scalar, Struct, type Value } from '../values.ts'

export const IDENTIFIERS = String.raw`[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*`
const VERSION = new RegExp(String.raw`^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-(${IDENTIFIERS}))?(?:\+(${IDENTIFIERS}))?$`)

/** A version as Masterminds/semver reads it, which is looser than npm's: `v1` and `1.02` are versions. */
export class Version extends Struct {
  readonly type = '*semver.Version'
  readonly numbers: readonly [major: bigint, minor: bigint, patch: bigint]
  readonly prerelease: string
  readonly metadata: string

  constructor(readonly original: string) {
    super()
    const [, major = 0, minor = 0, patch = 0, prerelease = '', metadata = ''] =
      VERSION.exec(original) ?? fail('invalid semantic version')
    this.numbers = [BigInt(major), BigInt(minor), BigInt(patch)]
    this.prerelease = prerelease
    this.metadata = metadata
    if (this.numbers.some((number) => number >= 2n ** 64n)) fail('a version segment is out of range')
    if (prerelease.split('.').some((part) => /^0\d+$/.test(part))) fail('version segment starts with 0')
  }

  get text(): string {
    return `${this.numbers.join('.')}${this.prerelease && `-${this.prerelease}`}${this.metadata && `+${this.metadata}`}`
  }

  marshal(): Value {
    return this.text
  }

  compare(other: Version): number {
    const order = this.numbers.map((number, at) => compare(number, other.numbers[at] ?? 0n)).find(Boolean)
    if (order) return order
    if (!this.prerelease || !other.prerelease) return compare(!this.prerelease, !other.prerelease)
    const [ours, theirs] = [this.prerelease.split('.'), other.prerelease.split('.')]
    const byPart = ours.slice(0, theirs.length).map((part, at) => comparePart(part, theirs[at] ?? ''))
    return byPart.find(Boolean) ?? compare(ours.length, theirs.length)
  }

  method(name: string): TemplateFunction | undefined {
    if (!/^[A-Z]/.test(name)) return undefined
    const constant = (value: Value) => func([], () => value)
    const against = (use: (order: number) => Value) =>
      func(['any'], (other) => (other instanceof Version ? use(this.compare(other)) : fail('expected a version')))
    const [major, minor, patch] = this.numbers.map((number) => constant(new Scalar('uint64', number)))
    const methods: Record<string, TemplateFunction | undefined> = {
      Major: major,
      Minor: minor,
      Patch: patch,
      Prerelease: constant(this.prerelease),
      Metadata: constant(this.metadata),
      Original: constant(this.original),
      String: constant(this.text),
      Compare: against(BigInt),
      Equal: against((order) => order === 0),
      LessThan: against((order) => order < 0),
      LessThanEqual: against((order) => order <= 0),
      GreaterThan: against((order) => order > 0),
      GreaterThanEqual: against((order) => order >= 0),
    }
    return methods[name] ?? refuse(`the method ${name} of a version`)
  }
}

/** Numbers come before words. */
function comparePart(a: string, b: string): number {
  const [aIsNumber, bIsNumber] = [a, b].map((part) => /^\d+$/.test(part) && BigInt(part) < 2n ** 64n)
  if (aIsNumber && bIsNumber) return compare(BigInt(a), BigInt(b))
  return compare(!aIsNumber, !bIsNumber) || compare(a, b)
}

function compare<T>(a: T, b: T): number {
  return Number(a > b) - Number(a < b)
}
