import { singular, wordsOf } from '@crossweave/pipeline'

// An XRD seldom says that a region is a region. A fault that needs `region: "true"` is one that nobody would mend, so
// text whose name or example tells what it means is varied within that meaning.

const series = (make: (nth: number) => string) => Array.from({ length: 24 }, (_, nth) => make(nth))
const ACCOUNT = '123456789012'
const RANGES = series((nth) => `10.${nth}.0.0/16`)
const ZONES = [...'abcdef'].map((letter) => `us-east-1${letter}`)
const QUANTITIES = ['1Gi', '20Gi', '512Mi']

/** By the lower-case words of a field's name, in the singular. The first that fits counts. */
const BY_NAME: [RegExp, string[]][] = [
  [/\bipv6\b/, ['2001:db8::/56', '2001:db8:1::/56']],
  [/\b(cidr|cidr block|cidr range|ip range|address prefix|address space)$/, RANGES],
  [/\bip( address)?$/, series((nth) => `10.0.0.${nth + 10}`)],
  [/\b(account|account id|account number|project number)$/, [ACCOUNT, '012345670123']],
  [/\barn$/, series((nth) => `arn:aws:iam::${ACCOUNT}:role/example-${nth + 1}`)],
  [
    /\b(region|location)( name)?$/,
    ['us-east-1', 'eu-west-1', 'us-west-2', 'ap-south-1', 'cn-north-1', 'us-gov-west-1'],
  ],
  [/(^|availability )zone$|\baz$/, ZONES],
  [/\b(url|uri|endpoint|issuer)$/, series((nth) => `https://host-${nth + 1}.example.com`)],
  [/\b(host|hostname|host name|domain|domain name|fqdn|dns name)$/, series((nth) => `host-${nth + 1}.example.com`)],
  [/\bemail$/, series((nth) => `user-${nth + 1}@example.com`)],
  [/\bimage$/, ['nginx:1.27', 'registry.example.com:5000/team/app:2.0', 'nginx']],
  [/\bversion$|^(image )?tag$/, ['1.2.3', '1.30', '15']],
  [/\b(memory|storage|storage size|disk size|volume size|capacity)$/, QUANTITIES],
  [/\bcpu$/, ['500m', '2']],
  [/\bport$/, ['8080', '443']],
  [/\b(schedule|cron)$/, ['0 3 * * *', '*/5 * * * *']],
  [/\b(timeout|interval|duration|ttl|period)$/, ['1h', '30s']],
  [/\bpath$/, ['/example', '/']],
  [/\b(instance|machine|node|vm) (type|class|size)$/, ['t3.small', 'm5.large']],
  [/\bdeletion policy$/, ['Delete', 'Orphan']],
  [/\bmanagement policy$/, ['*', 'Observe']],
  [/\bprotocol$/, ['TCP', 'UDP']],
  [/\b(json|policy|policy document)$/, ['{"Version":"2012-10-17","Statement":[]}', '{}']],
  [/\b(namespace|provider config|provider config name)$/, ['default', 'team-a', 'team-b']],
]

const BY_EXAMPLE: [RegExp, string[]][] = [
  [/^[\d.]+\/\d+$/, RANGES],
  [/^\d+[KMGT]i$/, QUANTITIES],
  [/^\d{4}-\d\d-\d\dT/, ['2024-01-01T00:00:00Z', '2035-06-30T12:30:00+02:00']],
  [/^\d{4}-\d\d-\d\d$/, ['2024-01-01', '2035-06-30']],
  [/^[\da-f]{8}-[\da-f-]{27}$/, series((nth) => `00000000-0000-4000-8000-${String(nth + 1).padStart(12, '0')}`)],
  [/^(true|false)$/, ['true', 'false']],
  [/^\d{1,5}$/, ['1', '2', '10']],
]

/** Values that mean what a text field seems to mean, or none if it could be any text. */
export function samplesFor(name: string, example: unknown): string[] {
  const words = singular(wordsOf(name))
  const byExample = BY_EXAMPLE.find(([pattern]) => typeof example === 'string' && pattern.test(example))
  const byName = BY_NAME.find(([pattern]) => pattern.test(words))
  return (/\bversion$/.test(words) ? byName : (byExample ?? byName))?.[1] ?? []
}

/** Text that differs from field to field, so that a mix-up of two fields shows. */
export function plainText(name: string, nth: number): string {
  const stem = singular(wordsOf(name)).replaceAll(' ', '-').slice(0, 20) || 'value'
  return `${stem}-${nth < 26 ? String.fromCharCode(97 + nth) : nth}`
}

/** Whether people write sentences or passwords into a field, and so any character. */
export function isProse(name: string): boolean {
  return /\b(description|message|comment|note|title|display name|password|value|command|arg)$/.test(
    singular(wordsOf(name)),
  )
}

/** Whether a number may well be in the millions. */
export function mayBeLarge(name: string): boolean {
  return /\b(bytes|ms|millis|milliseconds|seconds|timeout|ttl|id|quota|threshold|budget|(message|body|file|buffer) size)\b/.test(
    wordsOf(name),
  )
}
