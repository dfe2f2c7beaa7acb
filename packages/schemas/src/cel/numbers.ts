import { NANOS, parseQuantity } from '@crossweave/go-text/quantity'
import { fail, type Library } from './library.ts'

class Quantity {
  constructor(readonly nanos: bigint) {}
}

class Semver {
  constructor(
    readonly numbers: bigint[],
    readonly prerelease: string[],
  ) {}
}

const NUMBER = '(0|[1-9]\\d*)'
const IDENTIFIER = '(?:0|[1-9]\\d*|\\d*[a-z-][a-z\\d-]*)'
const SEMVER = new RegExp(
  `^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-(${IDENTIFIER}(?:\\.${IDENTIFIER})*))?(?:\\+[a-z\\d-]+(?:\\.[a-z\\d-]+)*)?$`,
  'i',
)

/** Quantities and versions. `isInteger` and `asInteger` are left out: they go by how a quantity is stored, not by its value. */
export function addNumbers(library: Library): void {
  const { environment } = library
  environment.registerType('Quantity', Quantity).registerType('Semver', Semver)
  library.add({
    'isQuantity(string): bool': (text) => parseQuantity(text) !== undefined,
    'quantity(string): Quantity': (text) =>
      new Quantity(parseQuantity(text) ?? fail('it makes a quantity of text that is none')),
    'sign(Quantity): int': ({ nanos }) => compare(nanos, 0n),
    'Quantity.sign(): int': ({ nanos }) => compare(nanos, 0n),
    'Quantity.asApproximateFloat(): double': ({ nanos }) => Number(nanos) / Number(NANOS),
    'Quantity.add(Quantity): Quantity': (a, b) => new Quantity(a.nanos + b.nanos),
    'Quantity.add(int): Quantity': (a: Quantity, b: bigint) => new Quantity(a.nanos + b * NANOS),
    'Quantity.sub(Quantity): Quantity': (a: Quantity, b: Quantity) => new Quantity(a.nanos - b.nanos),
    'Quantity.sub(int): Quantity': (a, b) => new Quantity(a.nanos - b * NANOS),
    'isSemver(string): bool': (text) => SEMVER.test(text),
    'semver(string): Semver': parseSemver,
    'Semver.major(): int': ({ numbers }) => numbers[0],
    'Semver.minor(): int': ({ numbers }) => numbers[1],
    'Semver.patch(): int': ({ numbers }) => numbers[2],
  })
  addOrder(library, 'Quantity', (a: Quantity, b: Quantity) => compare(a.nanos, b.nanos))
  addOrder(library, 'Semver', compareVersions)
}

function addOrder<T>(library: Library, type: string, order: (a: T, b: T) => bigint): void {
  library.environment.registerOperator(`${type} == ${type}`, (a: T, b: T) => order(a, b) === 0n)
  library.add({
    [`${type}.compareTo(${type}): int`]: order,
    [`${type}.isLessThan(${type}): bool`]: (a, b) => order(a, b) < 0,
    [`${type}.isGreaterThan(${type}): bool`]: (a, b) => order(a, b) > 0,
  })
}

function compare<T>(a: T, b: T): bigint {
  return a < b ? -1n : BigInt(a > b)
}

function parseSemver(text: string): Semver {
  const parts = SEMVER.exec(text) ?? fail('it makes a version of text that is none')
  return new Semver(parts.slice(1, 4).map(BigInt), parts[4]?.split('.') ?? [])
}

function compareVersions(a: Semver, b: Semver): bigint {
  const isNumeric = (part: string) => /^\d+$/.test(part)
  const byPart = (ours: string, index: number) => {
    const theirs = b.prerelease[index] ?? ours
    if (isNumeric(ours) && isNumeric(theirs)) return compare(BigInt(ours), BigInt(theirs))
    return compare(!isNumeric(ours), !isNumeric(theirs)) || compare(ours, theirs)
  }
  const orders = [
    ...a.numbers.map((number, index) => compare(number, b.numbers[index])),
    compare(a.prerelease.length === 0, b.prerelease.length === 0),
    ...a.prerelease.map(byPart),
    compare(a.prerelease.length, b.prerelease.length),
  ]
  return orders.find(Boolean) ?? 0n
}
