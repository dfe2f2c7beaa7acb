import type { JsonValue } from '@crossweave/proto'
import {
  contentsLabel,
  isUnknown,
  type KeyPattern,
  Label,
  labelOf,
  Missing,
  marked,
  objectOf,
  opaque,
  plain,
  raw,
  refusal,
  Tracked,
} from '@crossweave/tracking'
import { Base64 } from '../helpers/encodings.ts'
import { digestOf } from '../lifecycle/digest.ts'
import { generatedKey, isGeneratedKey, VALUE, VALUE_KEY } from '../lifecycle/generated.ts'
import type { Pass } from '../pass.ts'
import type { Composed } from './composed.ts'
import { describeType, method, optionsOf } from './hosts.ts'
import { requireXr } from './lifecycle.ts'
import { blankError, requirePublicKey } from './public-text.ts'

const NAME = /^[A-Za-z0-9][\w.-]{0,62}$/
const DEFAULT_LENGTH = 32
const MAX_LENGTH = 4096
const ALPHANUMERIC = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789'
const ANY_GENERATED: KeyPattern = { matches: isGeneratedKey, equals: (other) => other === ANY_GENERATED }

/** What `generate` was asked for. The Secret is composed once the script has ended. */
export interface Generation {
  name: string
  length: number
  characters: string[]
  namespace: string
  rotation: string
  /** What decided that it is asked for. */
  control: Label
  /** Where the options came from. */
  label: Label
}

/** `this.generate(name, options)` */
export function generateMethod(pass: Pass): object {
  const doubtCall = (label: Label) => void (label.unsure && pass.newKeys.push({ pattern: ANY_GENERATED, label }))
  const call = ([name, options]: unknown[]) => {
    pass.t.noteWrite()
    pass.t.guess(labelOf(name))
    doubtCall(labelOf(name).doubts().asControl())
    return isUnknown(name) ? opaque(labelOf(name)) : marked(generate(pass, name, options), labelOf(name).asControl())
  }
  return method(pass, call, { doubtCall, copies: true })
}

function generate(pass: Pass, name: unknown, options: unknown): unknown {
  requireXr(pass, 'generate')
  const asked = readGeneration(pass, name, options)
  const key = generatedKey(asked.name)
  const first = pass.generations.get(key) ?? asked
  const settings = ({ length, characters, namespace, rotation }: Generation) =>
    JSON.stringify([length, characters, namespace, rotation])
  if (options !== undefined && !asked.label.join(first.label).waiting && settings(first) !== settings(asked))
    throw refusal(pass.t, `generate was called for "${asked.name}" before, with other options`)
  const control = first.control.unsure ? asked.control : first.control
  pass.generations.set(key, { ...first, control, label: first.label.join(asked.label) })

  const stored = pass.resource(key).observed.text(VALUE)
  if (stored instanceof Missing) return opaque(stored.source.label('waiting'))
  // The Secret before the lost one may still be there, but its value is not what the holders have.
  if (lostHolders(pass, key).length > 0) return opaque(stored.label.restated('known', 'waiting', false))
  const value = Base64.decode(String(stored.value))
  pass.secrets.add(value).add(String(stored.value))
  return new Tracked(value, stored.label)
}

/** The live resources that have the value, if its Secret is gone and `rotateOn` does not ask for another. */
export function lostHolders({ view, generations }: Pass, key: string) {
  return view.holdersOfLost(key).filter(({ rotation }) => rotation === generations.get(key)?.rotation)
}

/** `value.secretRef`, if `secret` stores that very value. */
export function secretRefOf(secret: Composed, value: string): unknown {
  const { pass, observed, key } = secret
  if (!isGeneratedKey(key) || value !== Base64.decode(secret.live?.resource.stringAt(...VALUE) ?? '')) return undefined
  // What a namespaced XR composes is namespaced, and its references have no field for a namespace.
  const fields = pass.xr.stringAt('metadata', 'namespace') ? ['name'] : ['name', 'namespace']
  return objectOf(pass.t, [
    ...fields.map((field): [string, unknown] => [field, observed.text(['metadata', field])]),
    ['key', VALUE_KEY],
  ])
}

function readGeneration(pass: Pass, given: unknown, options: unknown): Generation {
  const { t } = pass
  const name = raw(given)
  requirePublicKey(pass, labelOf(given), 'A name of generate')
  if (typeof name !== 'string' || !NAME.test(name))
    throw refusal(
      t,
      `generate takes a name of up to 63 letters, digits, "-", "_" and ".", and not ${typeof name === 'string' ? JSON.stringify(name) : describeType(name)}`,
    )

  const read = optionsOf(pass, options, ['length', 'characters', 'rotateOn', 'namespace'])
  const rotateOn = plain(t, read.rotateOn)
  const label = [read.length, read.characters, read.namespace, rotateOn].reduce<Label>(
    (all, option) => all.join(contentsLabel(t, option)),
    Label.NONE,
  )
  if (label.secret) throw refusal(t, 'The options of generate are public, so they cannot be made from a secret')
  if (label.blank && !label.waiting) throw refusal(pass.t, blankError(label, 'the options of generate'))
  const common = { name, label: label.withoutBlanks(), control: t.control.join(labelOf(given).asControl()) }
  const known = (option: unknown) => (labelOf(option).waiting ? undefined : raw(option))

  const length = known(read.length) ?? DEFAULT_LENGTH
  if (typeof length !== 'number' || !Number.isInteger(length) || length < 1 || length > MAX_LENGTH)
    throw refusal(
      t,
      `The length of generate must be a whole number from 1 to ${MAX_LENGTH}, and not ${typeof length === 'number' ? length : describeType(length)}`,
    )
  const text = known(read.characters) ?? ALPHANUMERIC
  const characters = typeof text === 'string' ? [...new Set(text)] : []
  if (characters.length < 2)
    throw refusal(t, 'The characters of generate must be text with at least two different characters')

  const own = pass.xr.stringAt('metadata', 'namespace')
  const earlier = pass.generations.get(generatedKey(name))?.namespace
  const namespace =
    known(read.namespace) ?? (own || earlier || (labelOf(read.namespace).waiting ? 'unknown' : undefined))
  if (namespace === undefined)
    throw refusal(t, 'The XR is cluster-scoped, so generate needs the option namespace, for its Secret')
  if (typeof namespace !== 'string' || namespace === '')
    throw refusal(
      t,
      `The namespace of generate must be a name, and not ${namespace === '' ? 'empty text' : describeType(namespace)}`,
    )
  if (own && namespace !== own)
    throw refusal(t, `The XR is in the namespace ${own}, so generate cannot store a Secret in ${namespace}`)
  return { ...common, length, characters, namespace, rotation: label.waiting ? '' : digestOf(dataOf(pass, rotateOn)) }
}

function dataOf({ t }: Pass, rotateOn: unknown): JsonValue | undefined {
  const json = JSON.stringify(raw(rotateOn), (_key, value) => {
    const isData =
      !['function', 'symbol', 'bigint'].includes(typeof value) &&
      !/Map|Set|Promise/.test(Object.prototype.toString.call(value))
    if (!isData) throw refusal(t, 'The rotateOn of generate must be JSON data')
    return raw(value)
  })
  return json === undefined ? undefined : (JSON.parse(json) ?? undefined)
}
