import { refuse } from '../error.ts'
import { type Functions, func } from '../template/functions.ts'
import { CASES } from './cases.ts'
import { CRYPTO } from './crypto.ts'
import { DATES } from './dates.ts'
import { DICTS } from './dicts.ts'
import { ENCODINGS } from './encodings.ts'
import { LISTS } from './lists.ts'
import { MATH } from './math.ts'
import { PATHS } from './paths.ts'
import { RANDOM } from './random.ts'
import { REFLECTION } from './reflection.ts'
import { REGEX } from './regex.ts'
import { SEMVER } from './semver.ts'
import { STRINGS } from './strings.ts'
import { URLS } from './urls.ts'
import { WORDS } from './words.ts'

export { decodeBase64 } from '../encoding/base64.ts'
export { marshalJson, unmarshalJson } from '../encoding/json.ts'
export { parseDuration } from '../time/duration.ts'
export { formatTime } from '../time/format-time.ts'
export { utc } from '../time/instant.ts'
export { parseTime } from '../time/parse-time.ts'
export { Time } from '../time/time.ts'
export { lowerOf, upperOf } from './characters.ts'

/** A template that names one of these still parses, and runs as long as it does not call it. */
export const REFUSED_FUNCTIONS: readonly string[] = [
  // These read the machine that the template runs on, or its network.
  ...['env', 'expandenv', 'getHostByName'],
  // Node cannot issue certificates.
  ...['buildCustomCert', 'genCA', 'genCAWithKey'],
  ...['genSelfSignedCert', 'genSelfSignedCertWithKey', 'genSignedCert', 'genSignedCertWithKey'],
]

const GROUPS = [
  CASES,
  CRYPTO,
  DATES,
  DICTS,
  ENCODINGS,
  LISTS,
  MATH,
  PATHS,
  RANDOM,
  REFLECTION,
  REGEX,
  SEMVER,
  STRINGS,
  URLS,
  WORDS,
]

/** The functions of Sprig 3.3. */
export const SPRIG: Functions = new Map([
  ...GROUPS.flatMap((group) => Object.entries(group)),
  ...REFUSED_FUNCTIONS.map((name) => [name, func(['...any'], () => refuse(`the function ${name}`))] as const),
])
