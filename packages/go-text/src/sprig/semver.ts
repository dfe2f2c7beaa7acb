import { fail, refuse } from '../error.ts'
import { spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { IDENTIFIERS, Version } from './version.ts'

// The bar is Masterminds/semver's slip. It lets such a constraint past the syntax, to fail as a version.
const PART = '[0-9|xX*]+'
const VERSION = String.raw`v?(${PART})(?:\.(${PART}))?(?:\.(${PART}))?(-${IDENTIFIERS})?(?:\+${IDENTIFIERS})?`
const SPACE = String.raw`[ \t\n\f\r]`
const TERM = new RegExp(
  `(?:^${SPACE}*|${SPACE}*,${SPACE}*|${SPACE}+)(!=|>=|=>|<=|=<|~>|[=><~^]|)${SPACE}*(${VERSION})`,
  'gy',
)
const RANGE = new RegExp(`${SPACE}*(?<from>${VERSION})${SPACE}+-${SPACE}+(?<to>${VERSION})${SPACE}*`, 'g')
const LONGEST_CONSTRAINT = 512

interface Term {
  operator: string
  bound: Version
  /** How many of the three numbers are given, before one that is left out or is a wildcard. */
  given: number
}

export const SEMVER = {
  semver: func(['string'], (text) => new Version(text)),
  semverCompare: func(['string', 'string'], (constraint, text) => {
    if (constraint.length > LONGEST_CONSTRAINT) refuse(`a constraint of more than ${LONGEST_CONSTRAINT} bytes`)
    spend(constraint.length ** 2 / 16)
    const alternatives = constraint.replace(RANGE, '>= $<from>, <= $<to> ').split('||').map(parseTerms)
    const version = new Version(text)
    return alternatives.some((terms) => {
      const takesPrereleases = terms.some(({ bound }) => bound.prerelease)
      return (takesPrereleases || !version.prerelease) && terms.every((term) => satisfies(version, term))
    })
  }),
}

function parseTerms(text: string): Term[] {
  const found = [...text.matchAll(TERM)]
  const rest = text.slice(found.reduce((length, [term]) => length + term.length, 0))
  if (found.length === 0 || /[^ \t\n\f\r]/.test(rest) || /^\s*,/.test(text)) fail('improper constraint')
  return found.map(([, operator = '', whole = '', major, minor, patch, prerelease = '']) => {
    const numbers = [major, minor, patch]
    const given = numbers.findIndex((number) => number === undefined || /^[xX*]$/.test(number))
    if (given < 0) return { operator, bound: new Version(whole), given: 3 }
    return { operator, bound: new Version((numbers.slice(0, given).join('.') || '0') + prerelease), given }
  })
}

function satisfies(version: Version, { operator, bound, given }: Term): boolean {
  const order = version.compare(bound)
  const [major, minor] = version.numbers
  const [boundMajor, boundMinor] = bound.numbers
  const agreesIn = (count: number) =>
    version.numbers.slice(0, count).every((number, at) => number === bound.numbers[at])
  const tilde = () => order >= 0 && ((given % 3 === 0 && !bound.numbers.some(Boolean)) || agreesIn(given === 1 ? 1 : 2))
  const beyond = major > boundMajor || (major === boundMajor && given !== 1 && minor > boundMinor)
  switch (operator) {
    case '':
    case '=':
      return given === 3 ? order === 0 : tilde()
    case '!=':
      if (given === 1) return !agreesIn(1)
      return given === 2 ? !agreesIn(2) || version.prerelease !== bound.prerelease : order !== 0
    case '>':
      return given % 3 === 0 ? order > 0 : beyond
    case '<':
      return order < 0
    case '>=':
    case '=>':
      return order >= 0
    case '<=':
    case '=<':
      return given === 3 ? order <= 0 : !beyond
    case '^':
      if (boundMajor > 0 || given === 1) return order >= 0 && agreesIn(1)
      return order >= 0 && agreesIn(boundMinor > 0 || given === 2 ? 2 : 3)
    default:
      return tilde()
  }
}
