import type { ReadinessCheck } from '@crossweave/stand-ins/patches'
import { assign, binary, call, commented, literal, path, run, UNDEFINED, when } from '../code/build.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { hasOwnReadiness } from '../kinds.ts'
import type { Context, Entry } from './model.ts'
import { pathOf } from './read.ts'
import { known } from './value.ts'

const STATUSES: Record<string, boolean> = { True: true, False: false }

/** With no checks, a resource is ready by its Ready condition. For most kinds that is what `autoReady` does. */
export function readinessOf(entry: Entry, resource: Expression, context: Context): Statement[] {
  const { step } = context
  const at = [...entry.at, 'readinessChecks']
  const comments = entry.checks.length > 0 ? step.source.commentsIn(at) : []
  const byCondition = (type: string) => [
    commented(run(call(path(resource, 'setReadyCondition'), [literal(type)])), comments),
  ]
  const [first, ...more] = entry.checks
  if (!first) {
    const { apiVersion, kind } = entry.base ?? {}
    if (step.hasAutoReady || (entry.base && !hasOwnReadiness(String(apiVersion), String(kind)))) return []
    if (entry.base)
      step.note(
        `a ${kind} may never get a Ready condition. Without setReadyCondition(), Crossweave's rule for it would count`,
        step.source.placeOf(entry.at),
      )
    return byCondition('Ready')
  }
  if (
    more.length === 0 &&
    first.type === 'MatchCondition' &&
    first.matchCondition?.status === 'True' &&
    !step.hasAutoReady
  ) {
    const type = first.matchCondition.type ?? 'Ready'
    return type === 'Ready' && entry.base && !hasOwnReadiness(String(entry.base.apiVersion), String(entry.base.kind))
      ? []
      : byCondition(type)
  }
  const [test, ...tests] = entry.checks.flatMap(
    (check, index) => testOf(check, resource, [...at, index], context) ?? [],
  )
  const all = test && tests.reduce((both, each) => binary(both, '&&', each), test)
  const ready = path(resource, 'ready')
  // A resource that fails its checks is left for function-auto-ready to judge.
  const statement =
    all && step.hasAutoReady ? when(all, [assign(ready, literal(true))]) : assign(ready, all ?? literal(true))
  return [commented(statement, comments)]
}

function testOf(
  check: ReadinessCheck,
  resource: Expression,
  at: Entry['at'],
  context: Context,
): Expression | undefined {
  const { type, fieldPath, matchString, matchInteger, matchCondition } = check
  const never = (why: string) => {
    context.step.note(`this check never passes, as ${why}. Nor does it in the script`, context.step.source.placeOf(at))
    return literal(false)
  }
  if (type === 'None') return undefined
  if (type === 'MatchCondition') {
    const status = matchCondition?.status ?? ''
    if (!matchCondition) return never('it has no matchCondition')
    if (status !== 'Unknown' && !Object.hasOwn(STATUSES, status)) return never(`no condition has the status ${status}`)
    return binary(
      known(path(resource, 'conditions', matchCondition.type ?? '', 'status')),
      '===',
      literal(STATUSES[status]),
    )
  }
  if (type === 'MatchInteger' && context.dialect === 'function')
    return never('the function takes no number for an integer')
  const keys = pathOf(fieldPath ?? '', [...at, 'fieldPath'], context)
  const value = known(path(resource, ...(keys[0] === 'status' ? keys : ['observed', ...keys])))
  if (type === 'NonEmpty') return binary(value, '!==', UNDEFINED)
  return binary(
    value,
    '===',
    literal(
      type === 'MatchString' ? matchString : type === 'MatchInteger' ? (matchInteger ?? 0) : type === 'MatchTrue',
    ),
  )
}
