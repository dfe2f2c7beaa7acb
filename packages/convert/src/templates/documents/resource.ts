// A document that composes a resource.

import {
  assign,
  binary,
  call,
  commented,
  constant,
  helper,
  literal,
  name,
  object,
  path,
  property,
  run,
  THIS,
} from '../../code/build.ts'
import type { Expression, Statement } from '../../code/syntax.ts'
import { rewrite } from '../../code/walk.ts'
import { type Entry, type Part, type Spread, statementsOf } from '../parts.ts'
import { refuse } from '../refusal.ts'
import { directReads, isVolatile } from '../values/live.ts'
import { pathOf, textOf } from '../values/shapes.ts'
import { NO_VALUE } from '../values/text.ts'
import { choose } from '../values/truth.ts'
import type { Site } from '../yaml/site.ts'
import { isHollow, isUndefined, take, written } from './fields.ts'
import { steadied } from './volatile.ts'

/** A field of one of these names is reached through `desired`, as the resource has a member of its own. */
const MEMBERS = new Set(
  `name status observed desired externalName conditions connection connectionBytes ready autoReady usages unknownsFatal
  protect movedFrom ignoreChanges replaceOn addDependency setReadyCondition`.split(/\s+/),
)

export const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready'

interface Header {
  key: Expression
  apiVersion: Expression
  kind: Expression
  metadata: Expression
  ready: Expression | undefined
}

export function composeResource(
  { key, apiVersion, kind, metadata, ready }: Header,
  parts: Part[],
  site: Site,
): Statement[] {
  if (isVolatile(key)) refuse('a key that is random, or holds the time, would make a new resource on every pass')
  const words =
    key.kind === 'template' ? key.parts.filter((part) => typeof part === 'string').join(' ') : (textOf(key) ?? '')
  const wishes = [words, textOf(kind) ?? ''].filter((wish) => /[a-z]/i.test(wish) && wish.length <= 32)
  const variable = site.names.variable(...wishes, `${wishes[0] ?? 'composed'} resource`)
  const resource = name(variable)
  const prepared = (value: Expression, ...field: string[]) =>
    steadied(withoutWaitingForItself(value, site), resource, field, site)

  const options = ['name', 'namespace'].flatMap((field) => {
    const value = metadata.kind === 'object' && !isVolatile(metadata) ? take(metadata, field) : undefined
    return value ? [property(field, prepared(value, 'metadata', field))] : []
  })
  const args = [key, apiVersion, kind, ...(options.length > 0 ? [object(options)] : [])]
  const keys = keysIn(parts)
  const add = (part: Entry | Spread): Statement[] => {
    const field = part.kind === 'entry' && part.key && textOf(part.key)
    if (!field) {
      const value = part.kind === 'entry' ? object([property(part.key as Expression, part.value)]) : part.value
      return [run(call(path(name('Object'), 'assign'), [path(resource, 'desired'), prepared(value)]))]
    }
    const target = MEMBERS.has(field) ? path(resource, 'desired', field) : path(resource, field)
    // A key that comes twice replaces what it had.
    const isRepeated = keys.filter((each) => each === field || each === undefined).length > 1
    return isRepeated ? [assign(target, prepared(part.value, field))] : written(target, prepared(part.value, field))
  }
  const body = [
    ...(isHollow(metadata) ? [] : written(path(resource, 'metadata'), prepared(metadata, 'metadata'))),
    ...statementsOf(parts, site.conversion, add),
    ...(ready ? setReadiness(resource, ready) : []),
  ]
  const start = call(
    path(THIS, 'resource'),
    args.map(({ comments: _, ...bare }) => bare),
  )
  const comments = [
    ...args.flatMap((each) => each.comments ?? []),
    ...(isHollow(metadata) ? (metadata.comments ?? []) : []),
  ]
  return [commented(constant(variable, start), comments), ...body]
}

export function setReadiness(subject: Expression, annotation: Expression): Statement[] {
  return written(path(subject, 'ready'), { ...readiness(annotation), comments: annotation.comments })
}

function readiness(value: Expression): Expression {
  if (isUndefined(value)) return value
  if (value.kind === 'conditional') return choose(value.test, readiness(value.whenTrue), readiness(value.whenFalse))
  const text = textOf(value)
  if (text === undefined) return truthOf(value)
  if (!['True', 'False', 'Unspecified'].includes(text))
    refuse('the ready annotation must be True, False or Unspecified')
  return literal(text === 'Unspecified' ? undefined : text === 'True')
}

/** `True` and `False` as booleans, and anything else as `undefined`. */
export function truthOf(text: Expression): Expression {
  return call(helper('Go', 'lookUp'), [
    object([property('True', literal(true)), property('False', literal(false))]),
    text,
  ])
}

/** A resource that waited for a field of its own would never be made. */
function withoutWaitingForItself(value: Expression, { document }: Site): Expression {
  const own = directReads(value).filter(({ resource }) => pathOf(resource) === document.resource)
  if (own.length === 0) return value
  return rewrite(value, (node) =>
    own.some(({ expression }) => expression === node)
      ? binary(call(helper('known'), [node as Expression]), '??', literal(NO_VALUE))
      : undefined,
  )
}

/** The keys that may be written together. One that is computed is undefined. */
function keysIn(parts: readonly Part[]): (string | undefined)[] {
  return parts.flatMap((part) => {
    if (part.kind === 'block') return [...new Set([...keysIn(part.body), ...keysIn(part.otherwise)])]
    return part.kind === 'entry' ? [part.key && textOf(part.key)] : part.kind === 'all' ? [undefined] : []
  })
}
