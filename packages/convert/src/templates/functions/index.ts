// Each function that a template can call, as plain JavaScript where that is the same, and else as a call of `Sprig`.
import { SPRIG } from '@crossweave/go-text/sprig'
import { typeOf } from '../../code/build.ts'
import { ANY, BOOLEAN, INTEGER, listType, OBJECT, STRING, type Type } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { sprig } from '../values/shapes.ts'
import { FLOAT, PARSED_JSON, TIME, YAML_TEXT } from '../values/types.ts'
import { codeOf, type Value } from '../values/value.ts'
import type { Call, Translation } from './call.ts'
import { COLLECTIONS } from './collections.ts'
import { CROSSPLANE } from './crossplane.ts'
import { LOGIC } from './logic.ts'
import { MAPS } from './maps.ts'
import { NUMBERS } from './numbers.ts'
import { TEXTS } from './texts.ts'

const TRANSLATIONS = new Map<string, Translation>(
  [COLLECTIONS, CROSSPLANE, LOGIC, MAPS, NUMBERS, TEXTS].flatMap((group) => Object.entries(group)),
)

const RESULTS: [Type, string][] = [
  [
    STRING,
    `abbrev abbrevboth adler32sum ago b32dec b32enc b64dec base bcrypt camelcase cat clean date dateInZone decryptAES
    derivePassword dir duration durationRound encryptAES ext genPrivateKey html htmlDate htmlDateInZone htpasswd indent
    initials join kebabcase kindOf nospace plural print printf println randAlpha randAlphaNum randAscii randBytes
    randNumeric randomChoice regexFind regexQuoteMeta regexReplaceAll regexReplaceAllLiteral repeat replace seq shuffle
    snakecase substr swapcase title trim trimAll trunc unixEpoch untitle urlJoin urlquery uuidv4 wrap wrapWith`,
  ],
  [YAML_TEXT, 'js quote squote toJson toPrettyJson toRawJson toYaml'],
  [BOOLEAN, 'deepEqual has isAbs mustRegexMatch regexMatch semverCompare'],
  [INTEGER, 'atoi div int len mod mul randInt toDecimal'],
  [FLOAT, 'add1f addf ceil divf float64 floor maxf minf mulf round subf'],
  [listType(STRING), 'regexFindAll regexSplit sortAlpha splitList toStrings'],
  [listType(INTEGER), 'until untilStep'],
  [listType(), 'chunk compact initial pluck uniq without'],
  [{ schema: { type: 'object', rest: STRING.schema }, optional: false }, 'split splitn urlParse'],
  [OBJECT, 'merge mergeOverwrite omit pick'],
  [TIME, 'dateModify mustDateModify mustToDate now toDate'],
  [PARSED_JSON, 'fromJson mustFromJson'],
  [ANY, 'fromYaml slice'],
]

/** The functions that the runtime's `Sprig` has, with what each gives. */
export const RUNTIME_FUNCTIONS = new Map(
  RESULTS.flatMap(([type, names]) => names.split(/\s+/).map((name) => [name, type] as const)),
)

const ALIASES = new Map(
  Object.entries({
    biggest: 'max',
    date_in_zone: 'dateInZone',
    date_modify: 'dateModify',
    int64: 'int',
    must_date_modify: 'mustDateModify',
    osBase: 'base',
    osClean: 'clean',
    osDir: 'dir',
    osExt: 'ext',
    osIsAbs: 'isAbs',
    push: 'append',
    trimall: 'trimAll',
    tuple: 'list',
  }),
)

/** The least and the most arguments of the functions that are not Sprig's. */
const COUNTS: [least: number, most: number, names: string][] = [
  [1, 1, 'fromYaml getCompositeResource len not setResourceNameAnnotation toYaml'],
  [2, 2, 'ge gt include le lt ne getComposedConnectionDetails getComposedResource getCredentialData'],
  [2, 2, 'getExtraResources getExtraResourcesFromContext getResourceCondition'],
  [1, Infinity, 'and call index or printf randomChoice'],
  [2, Infinity, 'eq'],
  [0, Infinity, 'html js print println urlquery'],
]
const OWN = new Map(COUNTS.flatMap(([least, most, names]) => names.split(' ').map((name) => [name, { least, most }])))

export const FUNCTION_NAMES = {
  // The function leaves these two out, so a template that names one does not parse.
  has: (name: string) => OWN.has(name) || (SPRIG.has(name) && name !== 'env' && name !== 'expandenv'),
}

export function callFunction(given: Call): Value {
  const { least = 0, most = 0 } = OWN.get(given.name) ?? SPRIG.get(given.name) ?? {}
  const count = given.args.length
  if (count < least || count > most) refuse(`${given.name} cannot take ${count} argument${count === 1 ? '' : 's'}`)
  const name = plainName(given.name)
  const translated = TRANSLATIONS.get(name)?.({ ...given, name })
  if (translated) return translated
  const type = RUNTIME_FUNCTIONS.get(name) ?? refuse(`the function ${given.name} cannot be converted`)
  const args = given.args.map(codeOf)
  if (/^(?:to|print|quote|cat)/.test(name) && args.some((each) => typeOf(each) === TIME)) {
    refuse('a time can be written only through date, or another function that makes text of it')
  }
  return sprig(name, args, type)
}

/** Most functions fail the template either way, so their `must` forms are the same. */
function plainName(name: string): string {
  const isSame = /^must[A-Z]/.test(name) && !RUNTIME_FUNCTIONS.has(name)
  const plain = isSame ? name.charAt(4).toLowerCase() + name.slice(5) : name
  return ALIASES.get(plain) ?? plain
}
