import type { SprigHelpers } from '../api/sprig.ts'
import { fromGo, givingData, toGo } from './go-values.ts'
import go from './load-go-calls.cts'
import { TEMPLATE_HELPERS } from './templates.ts'

// Named here, so that Sprig is loaded only once one is called. What JavaScript does as well, such as `list`, is left out.
const NAMES = `abbrev abbrevboth add1f addf adler32sum ago atoi b32dec b32enc b64dec base camelcase cat ceil chunk clean
  compact date dateInZone dateModify decryptAES deepEqual derivePassword dir div divf duration durationRound encryptAES
  ext float64 floor fromJson fromYaml genPrivateKey has html htmlDate htmlDateInZone htpasswd bcrypt indent initial
  initials int isAbs join js kebabcase kindOf maxf merge mergeOverwrite minf mod mul mulf mustDateModify mustFromJson
  mustRegexMatch mustToDate nospace now omit pick pluck plural print println quote randAlpha randAlphaNum randAscii
  randBytes randInt randNumeric regexFind regexFindAll regexMatch regexQuoteMeta regexReplaceAll regexReplaceAllLiteral
  regexSplit repeat replace round semverCompare seq shuffle slice snakecase sortAlpha split splitList splitn squote subf
  substr swapcase title toDate toDecimal toJson toPrettyJson toRawJson toStrings toYaml trim trimAll trunc uniq
  unixEpoch until untilStep untitle urlJoin urlParse urlquery uuidv4 without wrap wrapWith printf`.split(/\s+/)

function bound(name: string) {
  return (...args: unknown[]) =>
    fromGo(
      go().callFunction(
        name,
        args.map((each) => toGo(each)),
      ),
    )
}

/** These give lists of the script's own values. */
const DEPTHS = new Map(Object.entries({ index: 0, items: 1, entries: 2 }))

const members = [...NAMES.map((name) => [name, bound(name)] as const), ...Object.entries(TEMPLATE_HELPERS)]

export const Sprig = Object.freeze(
  Object.fromEntries(members.map(([name, helper]) => [name, givingData(helper, DEPTHS.get(name))])),
) as SprigHelpers
