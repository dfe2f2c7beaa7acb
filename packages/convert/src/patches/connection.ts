import { InputError } from '@crossweave/pipeline/files'
import type { FieldPath } from '@crossweave/resource'
import type { ConnectionDetail } from '@crossweave/stand-ins/patches'
import { literal, path, THIS, template, typed, typeOf } from '../code/build.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { OBSERVED } from '../code/types.ts'
import { isOfType } from './formats.ts'
import type { Context, Entry, Model } from './model.ts'
import { pathOf } from './read.ts'
import { readLive, readXr, valueOfPatch } from './sources.ts'
import { Target } from './target.ts'
import { emptyTree } from './tree.ts'
import { certain, go, known, possible, type Value, waited } from './value.ts'

/** Fields with such names hold text or a number. */
const SCALAR = /(id|arn|name|endpoint|address|host|port|url|uri|region|key|email|link|ip|version)$/i

/** The XR's connection details and, where Crossplane does not publish them itself, their Secret. */
export function connectionOf(model: Model, variables: ReadonlyMap<Entry, Expression>, context: Context): Statement[] {
  const { source, isFirst, isLegacy } = context.step
  const target = new Target(emptyTree(), (keys) => path(THIS, ...keys), context, isFirst ? [] : [[]])
  const names = new Set<unknown>()
  for (const entry of model.entries) {
    for (const [index, detail] of entry.details.entries()) {
      const at = [...entry.at, 'connectionDetails', index]
      if (detail.name === 'observed')
        throw new InputError('a script cannot publish a connection detail called "observed"', source.placeOf(at))
      const value = detailOf(detail, entry, variables.get(entry) as Expression, at, context)
      const isFirstOfName = !names.has(detail.name)
      names.add(detail.name)
      const comments = [...(index === 0 ? source.commentsAt(at.slice(0, -1)) : []), ...source.commentsIn(at)]
      target.write(
        { at, target: ['connection', detail.name ?? ''], comments },
        isFirstOfName ? waited(value) : withoutGuess(value),
      )
    }
  }
  const secret = model.secret && (names.size > 0 || !isFirst) && !isLegacy ? secretOf(model.secret, context) : []
  return [...secret, ...target.statements(0)]
}

/** A later detail of a name counts only if it is there. A plain test would wait for a resource that has no details. */
function withoutGuess(value: Value): Value {
  return { ...value, needs: value.needs.map((need) => (typeOf(need).observed ? known(need) : need)) }
}

function detailOf(
  detail: ConnectionDetail,
  entry: Entry,
  resource: Expression,
  at: FieldPath,
  context: Context,
): Value {
  if (detail.type === 'FromValue') {
    // A resource gives no details until it exists, which for one that can be held back may be never.
    const mayBeHeld = entry.patches.some(
      ({ patch }) => patch.to === 'composed' && (patch.isRequired || patch.transforms.length > 0),
    )
    return {
      expression: literal(detail.value),
      needs: mayBeHeld ? [known(path(resource, 'observed', 'metadata', 'name'))] : [],
    }
  }
  if (detail.type === 'FromConnectionSecretKey')
    return possible(typed(path(resource, 'connection', detail.fromConnectionSecretKey ?? ''), OBSERVED))
  const keys = pathOf(detail.fromFieldPath ?? '', [...at, 'fromFieldPath'], context)
  const value = readLive(entry, resource, keys, context)
  const isScalar = typeOf(value.expression).schema.type === 'string' || SCALAR.test(String(keys.at(-1)))
  return isScalar ? value : { needs: value.needs, expression: go('textOrJson', [value.expression]) }
}

/** The Secret keeps the key and the name that the function gave it. */
function secretOf({ name, namespace, patches }: NonNullable<Model['secret']>, context: Context): Statement[] {
  const target = new Target(emptyTree(), (keys) => path(THIS, 'connectionSecret', ...keys), context)
  const write = (key: string, value: Value | undefined) =>
    value && target.write({ at: [], target: [key], comments: [] }, value)
  if (namespace && !name && !patches.some((patch) => patch.target[0] === 'name')) {
    throw new InputError(
      'a script needs a name for the connection Secret',
      context.step.source.placeOf(['writeConnectionSecretToRef']),
    )
  }
  const xrName = readXr(['metadata', 'name'], context)?.expression as Expression
  write('resourceName', certain(template(xrName, '-connection-secret')))
  write('name', certain(name ? literal(name) : template(xrName, '-connection')))
  if (namespace) write('namespace', certain(literal(namespace)))
  for (const key of ['name', 'namespace']) write(key, readXr(['spec', 'writeConnectionSecretToRef', key], context))
  for (const patch of patches) {
    // Here the function takes every Combine patch for Required.
    const isRequired = patch.isRequired || patch.format !== undefined
    const value = valueOfPatch({ ...patch, isRequired }, (keys) => readXr(keys, context), {
      ...context,
      failsAll: true,
    })
    if (value && isOfType(value, 'string') && ['name', 'namespace'].includes(patch.target.join('.')))
      target.write(patch, value)
  }
  return target.statements(0)
}
