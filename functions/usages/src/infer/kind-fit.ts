import type { FieldPath } from '@crossweave/resource'
import { LRUCache } from 'lru-cache'
import { serviceOf } from './api-groups.ts'

/** How well the name of a field suits a kind. Each example is a field and a kind. */
export const Fit = {
  NONE: 0,
  /** One is inside the other: `botName` and BotRegistration, or `lambdaArn` and a kind of the group `lambda`. */
  FAINT: 1,
  /** They end alike, but each says more: `resourceGroupName` and SecurityGroup. */
  HEAD: 2,
  /** One ends with the other: `executionRoleArn` and Role, or `serverId` and MSSQLServer. */
  GOOD: 3,
  /** `vpcId` and VPC, or `kmsKeyId` and the Key of the group `kms`. */
  EXACT: 4,
} as const

export interface KindFit {
  level: number
  /** How many of the field's words the kind and its group account for. It ranks kinds of one level. */
  words: number
}

const WORDS = new LRUCache<string, readonly string[]>({
  maxSize: 200_000,
  sizeCalculation: (_, name) => name.length + 1,
  memoMethod: split,
})

/** These say which attribute of the target a field takes, and nothing of its kind. */
const ATTRIBUTES = new Set(split('ref reference id arn name identifier self link url uri email by'))
/** These say what the target is for, and nothing of its kind. */
const ROLES = new Set(split('target source destination parent resource scope principal member owner origin value'))

/** `VPCEndpointIds` gives vpc, endpoint and id. Words are cut so that a plural equals its singular. */
export const wordsOf = (name: string): readonly string[] => WORDS.memo(name)

function split(name: string): string[] {
  const words = name.match(/[A-Z]+\d*s?(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g) ?? []
  return words.map((word) =>
    word
      .toLowerCase()
      .replace(/ies$/, 'y')
      .replace(/(?<=..)(ss?es|ss?e?)$/, ''),
  )
}

/** The words of a field's name that may speak of a kind. For a bare `id` or `name`, those of the field around it. */
export function nounOf(path: FieldPath): string[] {
  for (const step of path.toReversed()) {
    if (step === 'forProvider' || step === 'initProvider' || step === 'spec') break
    const words = typeof step === 'string' ? [...wordsOf(step === 'secretKeyRef' ? 'secret' : step)] : []
    while (ATTRIBUTES.has(words.at(-1) ?? '')) words.pop()
    if (words.length > 0) return words
  }
  return []
}

/** Whether a noun could be that of any kind. */
export const isVague = (noun: readonly string[]): boolean => noun.every((word) => word.length < 2 || ROLES.has(word))

export function fitOf(noun: readonly string[], kind: string, group = ''): KindFit {
  const kindWords = nounOf([kind])
  const service = wordsOf(serviceOf(group))
  const words = noun.filter((word) => isAmong(word, kindWords) || isAmong(word, service)).length
  return { level: levelOf(noun, kindWords, service), words }
}

function levelOf(noun: readonly string[], kind: readonly string[], service: readonly string[]): number {
  const [last, head] = [noun.at(-1), kind.at(-1)]
  if (!last || !head) return Fit.NONE
  // An XR's kind is often that of its claim with an X in front.
  const plain = kind[0] === 'x' ? kind.slice(1) : kind
  const spellings = [kind, plain, [...service, ...kind]]
  if (spellings.some((spelling) => spelling.join('') === noun.join(''))) return Fit.EXACT
  if (endsWith(noun, plain) || endsWith(kind, noun)) return Fit.GOOD
  if (isAmong(last, [head]) || last === `${head}name` || spellsOut(noun, head)) return Fit.HEAD
  const isInKind = isAmong(last, kind) || kind.some((_, i) => endsWith(kind.slice(0, i), noun))
  const isInNoun = noun.some((_, i) => endsWith(noun.slice(0, i), kind))
  return isInKind || isInNoun || service.join('') === noun.join('') ? Fit.FAINT : Fit.NONE
}

/** Whether one goes on where the other ends: `topic` and TopicPolicy, or `networkEndpointGroup` and Network. */
export function isPartOrWhole(noun: readonly string[], kind: string): boolean {
  const [field, type] = [noun.join(''), nounOf([kind]).join('')]
  return field.includes(type) || type.startsWith(field)
}

/** At the start of a word, however the two are split: `loadbalancer` ends with LoadBalancer. */
function endsWith(words: readonly string[], end: readonly string[]): boolean {
  const text = end.join('')
  return words.some((_, i) => words.slice(i).join('') === text)
}

/** `loadBalancer` spells out LB, and the end of ELB. */
function spellsOut(words: readonly string[], short: string): boolean {
  const initials = words.map(([letter]) => letter).join('')
  return short.length <= 3 && initials.length > 1 && short.endsWith(initials)
}

const SHARED_STEM = 6

/** A group's name is several words run together, and people shorten words: `subnet` for Subnetwork. */
function isAmong(word: string, words: readonly string[]): boolean {
  const stem = word.slice(0, SHARED_STEM)
  return words.some((other) => other === word || (word.length > 2 && other.startsWith(stem)))
}
