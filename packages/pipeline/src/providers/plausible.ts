import { createHash } from 'node:crypto'
import type { Wait } from '@crossweave/graph'
import type { JsonValue } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, type FieldPath, type KubeObject } from '@crossweave/resource'
import { FIXED_TIME } from '../host/conditions.ts'
import { textAt } from '../json.ts'

/** What a value is made from. `hash` differs for every resource and field, and is the same on every run. */
interface Seed {
  key: string
  object: KubeObject
  /** The field's name, in lower-case words. */
  words: string
  hash: string
}

const WELL =
  /^(ready|available|active|running|runnable|healthy|succe(ss(ful)?|eded)|complete(d)?|established|accepted|programmed|bound|provisioned|deployed|issued|enabled|attached|online|ok|in.?service|in.?sync|true)$/i

const ACCOUNT = '123456789012'

/** The first rule whose pattern fits the field's name gives the value. */
const RULES: [RegExp, (seed: Seed) => JsonValue][] = [
  [/\b(account|owner)( id)?$/, () => ACCOUNT],
  [/\bid$/, ({ words, object, hash }) => `${abbreviation(words.slice(0, -3) || wordsOf(object.kind))}-0${hash}`],
  [/\barn$/, arn],
  [/\bipv6 cidr\b/, ({ hash }) => `2001:db8:${hash.slice(0, 4)}::/56`],
  [/\b(cidr|ip range|address prefix)\b/, ({ hash }) => `10.${byte(hash, 0)}.0.0/16`],
  [/\bip(v4)?( address)?$/, ({ hash }) => `10.${byte(hash, 0)}.${byte(hash, 1)}.${(byte(hash, 2) % 254) + 1}`],
  [/\b(url|uri|issuer|link)$/, (seed) => `https://${host(seed)}`],
  [/\bendpoint$/, (seed) => (seed.object.kind === 'Cluster' ? 'https://' : '') + host(seed)],
  [/\b(host|hostname|address|fqdn|domain|dns|server|(dns|domain|host) name)$/, host],
  [/\bemail$/, ({ hash }) => `user-${hash}@example.com`],
  [/\bport$/, ({ hash }) => 5000 + byte(hash, 0)],
  [/\b(count|size|replicas|capacity|number|generation|storage)$/, ({ hash }) => 1 + (byte(hash, 0) % 5)],
  [/^(is|has|enable) |\b(enabled|ready|available|healthy)$/, () => true],
  [/\bstate$/, () => 'available'],
  [/\bstatus$/, () => 'ACTIVE'],
  [/\bphase$/, () => 'Running'],
  [/\b(region|location)$/, ({ object }) => regionOf(object)],
  [/\bzone$/, ({ object, hash }) => regionOf(object) + 'abc'[byte(hash, 0) % 3]],
  [/\bversion$/, ({ hash }) => `1.${byte(hash, 0) % 40}.0`],
  [/\b(time|timestamp|date|at)$/, () => FIXED_TIME],
  [/\b(data|certificate|cert|ca)$/, ({ hash }) => Buffer.from(`certificate-${hash}`).toString('base64')],
  [/\b(name|key|token|password|secret|tag|label)$/, generic],
]

/** A value that looks right for a field, going by how the script used it and by its name. */
export function plausibleValue(key: string, object: KubeObject, path: FieldPath, usedAs?: Wait['usedAs']): JsonValue {
  const seed = seedOf(key, object, path)
  const isItem = typeof path.at(-1) === 'number'
  const single = (words: string) => RULES.find(([pattern]) => pattern.test(words))?.[1]({ ...seed, words })
  const value = single(isItem ? singular(seed.words) : seed.words)

  if (usedAs === 'number') return typeof value === 'number' ? value : 1 + (byte(seed.hash, 0) % 5)
  if (usedAs === 'boolean') return value ?? true
  if (usedAs === 'json') return '{}'
  if (usedAs === 'map' || (!usedAs && !isItem && /\b(tags|labels|annotations|outputs)( all)?$/.test(seed.words))) {
    return { example: generic(seed) }
  }
  const isPlural = !isItem && value === undefined && /[^su]s$|sses$/.test(seed.words)
  if (usedAs === 'list' || isPlural) return [0, 1].map((index) => plausibleValue(key, object, [...path, index]))
  return value ?? generic(seed)
}

/** Whether a state is one in which all is well. */
export function meansWell(state: JsonValue): boolean {
  return typeof state === 'string' && WELL.test(state)
}

/** A number that differs for every resource and field. */
export function seedNumber(key: string, object: KubeObject, path: FieldPath): number {
  return Number.parseInt(seedOf(key, object, path).hash, 16)
}

/** Whether a list's name tells that its items are plain values, as `subnetIds` does and `identity` does not. */
export function namesPlainItems(path: FieldPath): boolean {
  return RULES.some(([pattern]) => pattern.test(singular(nameOf(path))))
}

/** The lower-case words of a name such as `vpcSecurityGroupIDs` or `DBInstance`, joined by spaces. */
export function wordsOf(name: string): string {
  return (name.match(/ipv[46]|Ipv[46]|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).join(' ').toLowerCase()
}

export function singular(words: string): string {
  return words.replace(/ies$/, 'y').replace(/(?<=ss|x)es$|(?<![su])s$/, '')
}

function seedOf(key: string, object: KubeObject, path: FieldPath): Seed {
  const digest = createHash('sha256').update(JSON.stringify([key, ...path]))
  return { key, object, words: nameOf(path), hash: digest.digest('hex').slice(0, 7) }
}

function nameOf(path: FieldPath): string {
  return wordsOf(path.findLast((segment) => typeof segment === 'string') ?? '')
}

function generic({ words, hash }: Seed): string {
  return `${singular(words).replaceAll(' ', '-') || 'value'}-${hash}`
}

function arn({ object, words, hash }: Seed): string {
  const own = words === 'arn' && object.metadata.annotations?.[EXTERNAL_NAME_ANNOTATION]
  const type = (words.slice(0, -4) || wordsOf(object.kind)).replaceAll(' ', '-')
  const service = object.apiVersion.split(/[./]/)[0]
  return `arn:aws:${service}:${service === 'iam' ? '' : regionOf(object)}:${ACCOUNT}:${type}/${own || hash}`
}

function host({ key, hash }: Seed): string {
  return `${wordsOf(key).replaceAll(' ', '-').slice(0, 40) || 'host'}-${hash}.example.com`
}

function regionOf(object: KubeObject): string {
  return textAt(object, 'spec.forProvider.region') ?? textAt(object, 'spec.forProvider.location') ?? 'us-east-1'
}

function abbreviation(words: string): string {
  return words.includes(' ') ? words.replace(/(\w)\w* ?/g, '$1') : words
}

function byte(hash: string, index: number): number {
  return Number.parseInt(hash.slice(2 * index, 2 * index + 2), 16)
}
