// One call of one function, with arguments that mostly fit it.
import { REFUSED_FUNCTIONS, SPRIG } from '@crossweave/go-text/sprig'
import type { Random } from '../../generate/random.ts'

type Argument = (random: Random) => string

const oneOf =
  (choices: string): Argument =>
  (random) =>
    random.pick(...choices.trim().split(/\s*¦\s*|\s*\n\s*/))
const quoted =
  (argument: Argument): Argument =>
  (random) =>
    `"${argument(random)}"`
const glued = (pieces: string, most: number): Argument =>
  quoted((random) => random.list(0, most, () => random.pick(...pieces.split('¦'))).join(''))
const mostly =
  (usual: Argument, rare: Argument, share = 0.9): Argument =>
  (random) =>
    (random.chance(share) ? usual : rare)(random)

const words = glued(String.raw`a¦b¦ab¦HTTP¦Server¦X¦2¦20¦ ¦ ¦  ¦-¦_¦.¦,¦/¦\n¦\t¦é¦É¦ß¦ǆ¦İ¦中¦🚀¦à¦'¦\"¦<¦$¦+`, 7)
const numeral = quoted(
  oneOf(
    '0¦7¦-3¦+4¦010¦08¦0x1F¦1_0¦1.0¦1.50¦2.¦.5¦1e3¦1e400¦inf¦NaN¦ 1¦x¦9223372036854775808¦99999999999999999999x¦777',
  ),
)
const text = mostly(words, mostly(numeral, oneOf(String.raw`$s.name¦$s.blank¦"a\xffb"¦"a"¦""`), 0.5), 0.8)
const int = mostly(oneOf('0¦1¦2¦3¦4¦5¦7¦9¦12¦-1¦-2¦-5'), oneOf("2.0¦(int $s.count)¦(len $s.zones)¦'\\t'"))
const float = oneOf('0.1¦0.2¦1.5¦2.5¦-2.5¦1.005¦0.5¦1e21¦1e-7¦3.0¦123.555¦-0.0¦$s.ratio¦1e308')
const list =
  oneOf(`$s.zones¦$s.mixed¦$s.none¦$s.deep.one.list¦(list)¦(list 1 2 3 2 1)¦(list "" 0 nil false "a" 0.0)¦(until 5)
  (splitList "," "c,a,b")¦(list 3 $s.count 3.0)¦(rest (list))¦(list (list 1) (list 1) (dict) (dict))`)
const entry = oneOf(
  '1¦0¦""¦"x"¦nil¦false¦true¦(list)¦(list 1)¦(dict)¦(dict "a" 0 "b" 2)¦(dict "a" (dict "c" 1) "b" nil)¦$s.count',
)
const map = mostly(
  (random) =>
    `(dict ${Object.entries(random.some(['a', 'b', 'one'], 0.7, () => entry(random)))
      .map(([key, value]) => `"${key}" ${value}`)
      .join(' ')})`,
  oneOf('$s.tags¦$s.deep¦$s.bare¦$s.missing¦(getComposedResource $ "gone")'),
  0.7,
)
const key = quoted(oneOf('a¦a¦b¦one¦two¦a9¦c'))
const time =
  oneOf(`(toDate "2006-01-02" "2024-02-29")¦(toDate "2006-01-02T15:04:05Z07:00" "1999-12-31T23:59:58.25-03:30")¦(toDate "" "x")
  (toDate "2006-01-02 15" "2021-07-04 12")¦(getResourceCondition "Ready" $.observed.resources.db).LastTransitionTime.Time`)
const odd =
  oneOf(`nil¦$s.nothing¦$s.missing¦true¦false¦$s.count¦$s.big¦$s.zero¦(index "a" 0)¦(split "," "a,b")¦9223372036854775807
  (semver "1.2.3-rc.1")¦(getResourceCondition "Synced" $.observed.resources.db)¦(getResourceCondition "Ready" $.observed.resources.db).Status
  (getCredentialData $ "login")¦(getCredentialData $ "login").user¦(toDate "Jan" "Mar").Month¦(float64 "inf")¦(float64 "nan")`)
const any: Argument = (random) => random.pick(text, text, int, int, float, list, map, odd, odd, numeral, time)(random)
const number = mostly((random) => random.pick(int, float, numeral)(random), any, 0.8)

const layout = glued(
  '2006¦06¦01¦1¦Jan¦January¦02¦2¦_2¦002¦Mon¦Monday¦15¦3¦03¦04¦4¦05¦5¦.000¦.999¦,9¦PM¦pm¦Z07:00¦-0700¦-07¦Z070000¦-¦:¦ ¦T¦x',
  6,
)
const duration = glued('1h¦30m¦-¦1.5s¦.5ms¦9000h¦1µs¦3ns¦0¦1d¦2', 3)
const instant = mostly(time, oneOf('0¦1700000000¦-1¦$s.big'), 0.6)
const zone = quoted(oneOf('UTC¦Local¦Europe/Berlin¦America/St_Johns¦Asia/Kolkata¦Nowhere/Land'))
const dated =
  oneOf(`"2006-01-02" "2023-02-29"¦"2006-01-02" "2024-02-29"¦"02 Jan 06 15:04 MST" "03 feb 69 04:05 UTC"¦"3:04PM" "12:30AM"
  "2006-01-02T15:04:05Z07:00" "2024-01-01T10:00:00.5+05:30"¦"Monday, January _2" "friday,  March  7"¦"15:04:05.000" "01:02:03.45"¦"20060102" "20241301"`)
const roundTrip: Argument = (random) => {
  const format = layout(random).replace('002', '02')
  return `${format} (${time(random)}.Format ${format})`
}
const pattern = glued(String.raw`a¦b¦.¦\\d+¦\\s*¦(a)¦(?P<x>[a-z]+)¦(b)?¦^¦$¦\\b¦é¦|¦*¦[^a]¦(?i)¦(`, 3)
const replacement = glued('x¦$1¦${1}x¦$1x¦$x¦${x}¦$$¦$¦$0¦$2¦${¦$01¦é', 3)
const release: Argument = (random) =>
  random.pick('', '', '', '', 'v') + random.list(1, 3, () => random.pick('0', '0', '1', '1', '2', '02')).join('.')
const suffix = (random: Random) => random.pick('', '', '', '', '', '-0', '-rc.1', '-rc.10', '-rc', '+b1', '-01')
const version = quoted((random) => release(random) + suffix(random))
const term: Argument = (random) =>
  random.pick('', '=', '!=', '>', '<', '>=', '<=', '=>', '~', '~>', '^', '^', '>= ') +
  random.pick(release(random), release(random), release(random), '*', '1.x', '0.1.X', '1.*.2') +
  suffix(random)
const constraint = quoted((random) =>
  random.list(1, 2, () => term(random)).join(random.pick(' ', ', ', ' || ', ' - ', ',', ' ,', '')),
)
const url = quoted((random) =>
  [
    ['https://', 'HTTP://', '//', '', 'mailto:', '/'],
    ['', '', 'me@', 'me:p%40ss!@', 'a b@'],
    ['example.org', 'é.org:80', '[::1]:8', '', 'h:x', 'a b'],
    ['', '/', '/a b/%41', '/%zz', 'x:y'],
    ['', '?', '?a=1&b=%20'],
    ['', '#', '#x%20y'],
  ]
    .map((choices) => random.pick(...choices))
    .join(''),
)
const json = oneOf(
  '`{"b":1,"a":[1.5,null,"\\u00e9\\ud83d"],"b":2}`¦`12345678901234567890`¦`[1,]`¦` "x" `¦`null`¦``¦`-0`¦`{"__proto__":{}}`¦(toJson $s)',
)
const path = glued('/¦/¦a¦b.c¦.¦..¦.d', 6)
const verb: Argument = (random) =>
  `"%${random.pick('', '', '', '#', '+', '6', '-6', '.2', '06')}${random.pick(...'vvvsdqxtT')}"`
const request = oneOf('$¦$¦$¦$s¦$s.missing')
const typeName = quoted(
  oneOf('string¦int¦int64¦float64¦bool¦map¦slice¦invalid¦struct¦[]interface {}¦map[string]interface {}¦semver.Version'),
)
const repeated =
  (argument: Argument): Argument =>
  (random) =>
    random.list(0, 3, () => argument(random)).join(' ')

const BY_TYPE = {
  any,
  string: text,
  int,
  uint32: int,
  float64: float,
  bool: oneOf('true¦false¦$s.on'),
  map,
  'time.Time': time,
}

/** Functions that need more than the right types to get anywhere. A `must` form shares its twin's row. */
const SPECIAL: Record<string, Argument[]> = {
  'int int64 float64 add1 add1f floor ceil toDecimal': [number],
  'add mul max min biggest addf subf mulf divf maxf minf': [number, repeated(number)],
  'sub div mod': [number, number],
  round: [number, int, repeated(float)],
  atoi: [numeral],
  'first last rest initial reverse compact uniq sortAlpha toStrings': [mostly(list, any)],
  'append push prepend without': [mostly(list, any), entry],
  has: [entry, mostly(list, any)],
  slice: [mostly(list, any), repeated(oneOf('0¦1¦2¦"1"'))],
  chunk: [oneOf('1¦2¦3¦9'), mostly(list, any)],
  concat: [repeated(mostly(list, any))],
  join: [text, mostly(list, any)],
  'get hasKey unset': [mostly(map, any), key],
  'pick omit': [map, repeated(key)],
  set: [map, key, any],
  pluck: [key, repeated(map)],
  dig: [repeated(key), key, entry, mostly(map, any)],
  'merge mergeOverwrite': [map, map, repeated(map)],
  'typeIs typeIsLike kindIs': [typeName, any],
  'deepEqual eq ne lt le gt ge': [mostly(entry, any, 0.5), mostly(entry, any, 0.5)],
  'len not print html toYaml': [any],
  'and or': [any, any],
  index: [mostly(map, any, 0.5), repeated(mostly(key, int, 0.6))],
  printf: [verb, any],
  b64dec: [glued(String.raw`aGk=¦YWJj¦YQ==¦YQ¦=¦\n¦Y¦-¦ `, 4)],
  b32dec: [glued(String.raw`MFRGGZDF¦ME======¦MFRA====¦MFR¦=¦====¦\n¦m`, 3)],
  fromJson: [json],
  'base dir clean ext isAbs osBase osDir osClean osExt osIsAbs': [path],
  date: [layout, instant],
  'dateInZone date_in_zone': [layout, instant, zone],
  htmlDate: [instant],
  htmlDateInZone: [instant, zone],
  'dateModify date_modify must_date_modify': [duration, time],
  toDate: [mostly(roundTrip, dated, 0.7)],
  duration: [number],
  durationRound: [mostly(duration, number)],
  'regexMatch regexFind': [pattern, words],
  'regexFindAll regexSplit': [pattern, words, int],
  'regexReplaceAll regexReplaceAllLiteral': [pattern, words, replacement],
  semver: [version],
  semverCompare: [constraint, version],
  urlParse: [url],
  urlJoin: [(random) => `(omit (urlParse ${url(random)}) "${random.pick('scheme', 'host', 'path', 'x', 'x')}")`],
  decryptAES: [oneOf('"key"'), mostly((random) => `(encryptAES "key" ${text(random)})`, text)],
  setResourceNameAnnotation: [text],
  getCompositeResource: [request],
  'getComposedResource getComposedConnectionDetails': [request, quoted(oneOf("db¦db¦a.b¦gone¦0¦'db'¦a]b"))],
  'getExtraResources getExtraResourcesFromContext': [request, quoted(oneOf('found¦none¦old¦gone'))],
  getCredentialData: [oneOf('$'), quoted(oneOf('login¦gone'))],
  getResourceCondition: [
    quoted(oneOf('Ready¦Synced¦Other')),
    oneOf(
      '$.observed.resources.db¦$.observed.resources.db.resource¦(index $.observed.resources "a.b")¦$s.missing¦$s.nothing',
    ),
  ],
}

/** The real one answers these differently each time, or slowly. Written cases hold them. */
export const NOT_GENERATED = `ago now keys values shuffle uuidv4 encryptAES genPrivateKey derivePassword bcrypt htpasswd
  randAlpha randAlphaNum randAscii randBytes randInt randNumeric`.split(/\s+/)

const ROWS = new Map(Object.entries(SPECIAL).flatMap(([names, row]) => names.split(' ').map((name) => [name, row])))
export const NAMES = [...new Set([...SPRIG.keys(), ...ROWS.keys()])]
  .filter((name) => !NOT_GENERATED.includes(name) && !REFUSED_FUNCTIONS.includes(name))
  .sort()

export function functionCall(random: Random, name: string): string {
  const row = ROWS.get(name) ?? ROWS.get(name.replace(/^must(.)/, (_, first) => first.toLowerCase()))
  const { parameters = [], least = 0 } = SPRIG.get(name) ?? {}
  const byType = parameters.map((type, at) => (at < least ? mostly(BY_TYPE[type], any, 0.95) : repeated(BY_TYPE[type])))
  return [name, ...(row ?? byType).map((argument) => argument(random))].join(' ')
}

/** Prints a value in each way that could tell two apart. */
export function shown(expression: string): string {
  return `{{$v := ${expression}}}{{typeOf $v}} {{$v}} {{toJson $v}}`
}
