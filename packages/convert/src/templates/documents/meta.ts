// The documents through which a template speaks to the function itself.

import {
  arrow,
  assign,
  binary,
  call,
  commented,
  conditional,
  helper,
  literal,
  name,
  object,
  path,
  property,
  run,
  THIS,
  when,
} from '../../code/build.ts'
import type { Expression, Statement } from '../../code/syntax.ts'
import { refuse } from '../refusal.ts'
import { ENVIRONMENT_KEY, EXTRA_RESOURCES_KEY } from '../values/request.ts'
import { argumentsOf, pathOf, sprig, textOf } from '../values/shapes.ts'
import { choose } from '../values/truth.ts'
import { LOOSE } from '../values/types.ts'
import type { Site } from '../yaml/site.ts'
import { isHollow, isUndefined, merged, peek } from './fields.ts'
import { truthOf } from './resource.ts'

export const META_API_VERSION = 'meta.gotemplating.fn.crossplane.io/v1alpha1'
const RESERVED = ['Ready', 'Synced', 'Healthy', 'UpToDate']

type Each = (value: Expression, key: Expression) => Statement[]

/** By kind: the one field that counts, and what its value becomes. */
export const META_KINDS = new Map<string, { field: string; write(value: Expression, site: Site): Statement[] }>([
  ['CompositeConnectionDetails', { field: 'data', write: connectionDetails }],
  ['ClaimConditions', { field: 'conditions', write: (value, site) => forEach(value, 'list', site, condition) }],
  ['Context', { field: 'data', write: (value, site) => forEach(value, 'map', site, contextEntry) }],
  [
    'ExtraResources',
    {
      field: 'requirements',
      write: (value, site) => forEach(value, 'map', site, (each, key) => requirement(each, key, site)),
    },
  ],
])

/** Statements for each entry: written out for a literal, and else in a loop. */
function forEach(value: Expression, shape: 'map' | 'list', site: Site, each: Each): Statement[] {
  const inner = (part: Expression) => forEach(part, shape, site, each)
  const withComments = ([first, ...others]: Statement[], { comments = [] }: Expression) =>
    first ? [commented(first, comments), ...others] : []
  const one = (entry: Expression, key: Expression): Statement[] => {
    if (entry.kind !== 'conditional' || (!isUndefined(entry.whenFalse) && entry.whenTrue.kind !== 'object')) {
      return isUndefined(entry) ? [] : withComments(each({ ...entry, comments: undefined }, key), entry)
    }
    return [when(entry.test, one(entry.whenTrue, key), one(entry.whenFalse, key))]
  }
  if (isHollow(value) || pathOf(value) === 'Null') return []
  if (value.kind === 'conditional') return [when(value.test, inner(value.whenTrue), inner(value.whenFalse))]
  if (value.kind === 'binary' && pathOf(value.right) === 'Null')
    return inner(argumentsOf(value.left, 'nonEmpty')?.[0] ?? value.left)
  if (value.kind === 'array')
    return value.items.flatMap((item) => (item.kind === 'spread' ? inner(item.value) : one(item, literal(0))))
  if (value.kind === 'object') {
    return value.members.flatMap((member) =>
      member.kind === 'spread'
        ? inner(member.value)
        : one(member.value, typeof member.key === 'object' ? member.key : literal(member.key)),
    )
  }
  const loop = loopOf(shape === 'map' ? argumentsOf(value, 'Object.fromEntries')?.[0] : value)
  const [first, second] = shape === 'map' && loop?.result.kind === 'array' ? loop.result.items : []
  if (loop && (shape === 'list' || (first && second))) {
    const body = first && second ? one(second, first) : one(loop.result, literal(0))
    return [{ kind: 'for', pattern: loop.pattern, of: loop.over, body }]
  }
  const names = site.names.child()
  const [key, item] = [names.variable('key'), names.variable(shape === 'map' ? 'value' : 'item')]
  const body = each(name(item), name(key))
  return [
    shape === 'map'
      ? { kind: 'for', pattern: { items: [key, item] }, of: sprig('entries', [value]), body }
      : { kind: 'for', pattern: item, of: { kind: 'as', value, annotation: LOOSE }, body },
  ]
}

/** The parts of a call of `map` that has no statements and no index. */
function loopOf(value: Expression | undefined) {
  if (value?.kind !== 'call' || value.callee.kind !== 'member' || value.callee.key !== 'map') return undefined
  const [callback] = value.args
  const [parameter, ...more] = callback?.kind === 'arrow' ? callback.parameters : []
  if (callback?.kind !== 'arrow' || !parameter || more.length > 0 || !('kind' in callback.body)) return undefined
  return { over: value.callee.object, pattern: parameter.pattern, result: callback.body }
}

function connectionDetails(data: Expression, site: Site): Statement[] {
  const details = forEach(data, 'map', site, (value, key) => [assign(path(THIS, 'connection', key), decoded(value))])
  // Crossplane publishes nothing for a modern XR, where a script would compose a Secret.
  return site.conversion.step.isLegacy ? details : [assign(path(THIS, 'connectionSecret'), literal(null)), ...details]
}

function decoded(value: Expression): Expression {
  if (value.kind === 'conditional') return conditional(value.test, decoded(value.whenTrue), decoded(value.whenFalse))
  return argumentsOf(value, 'Base64.encode')?.[0] ?? call(helper('Base64', 'decode'), [value])
}

function contextEntry(value: Expression, key: Expression): Statement[] {
  return merged(textOf(key) === ENVIRONMENT_KEY ? path(THIS, 'environment') : path(THIS, 'context', key), value, false)
}

/** A field of a map that is written out, or else a read of it. */
function fieldOf(map: Expression, key: string): Expression | undefined {
  const isWrittenOut =
    map.kind === 'object' && map.members.every((member) => member.kind === 'property' && typeof member.key !== 'object')
  return isWrittenOut
    ? peek(map, key)
    : path(map.kind === 'object' ? { kind: 'as', value: map, annotation: LOOSE } : map, key)
}

function condition(fields: Expression): Statement[] {
  const [type, status, reason, message, target] = ['type', 'status', 'reason', 'message', 'target'].map((key) =>
    fieldOf(fields, key),
  )
  if (!type) refuse('a condition needs a type')
  if (RESERVED.includes(textOf(type) ?? '')) refuse(`the condition ${textOf(type)} is reserved for Crossplane`)
  const claim =
    target &&
    (textOf(target) === undefined
      ? binary(target, '===', literal('CompositeAndClaim'))
      : textOf(target) === 'CompositeAndClaim'
        ? literal(true)
        : undefined)
  const given = Object.entries({ status: status && statusOf(status), reason, message, claim })
  return [
    run(
      call(path(THIS, 'conditions', type), [
        object(given.flatMap(([key, value]) => (value ? [property(key, value)] : []))),
      ]),
    ),
  ]
}

function statusOf(status: Expression): Expression {
  if (status.kind === 'conditional') return choose(status.test, statusOf(status.whenTrue), statusOf(status.whenFalse))
  if (status.kind === 'literal' && typeof status.value !== 'string')
    refuse('the status of a condition must be "True", "False" or "Unknown", in quotes')
  const text = textOf(status)
  if (text !== undefined) return literal(text === 'True' ? true : text === 'False' ? false : undefined)
  return truthOf(status)
}

function requirement(selector: Expression, key: Expression, { conversion }: Site): Statement[] {
  const [apiVersion, kind, matchName, labels, namespace] = [
    'apiVersion',
    'kind',
    'matchName',
    'matchLabels',
    'namespace',
  ].map((each) => fieldOf(selector, each))
  if (!apiVersion || !kind) refuse('a requirement needs an apiVersion and a kind')
  const byName =
    matchName && object([...(namespace ? [property('namespace', namespace)] : []), property('name', matchName)])
  // The function drops the namespace from a selector that goes by labels.
  const byLabels = object([property('labels', labels ?? object([]))])
  const options =
    byName && (labels || matchName.kind === 'conditional')
      ? conditional(matchName, byName, byLabels)
      : (byName ?? byLabels)
  const found = path(THIS, 'requireds', key)
  const ask = run(call(found, [apiVersion, kind, options]))
  if (conversion.step.isLast) return [ask]
  const items = call(path(found, 'map'), [
    arrow(['found'], object([property('resource', path(name('found'), 'observed'))])),
  ])
  const passOn = assign(path(THIS, 'context', EXTRA_RESOURCES_KEY, key, 'items'), items)
  return [ask, commented(passOn, ['For later steps'])]
}
