import { ENVIRONMENT_KEY, isOwnKey } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import {
  copyInto,
  isUnknown,
  labelOf,
  operations,
  plant,
  raw,
  type Tree,
  trackedMembers,
  write,
} from '@crossweave/tracking'
import { CONTEXT_TREE, type Pass, REPORT_TREE } from '../pass.ts'
import { carry } from './carry.ts'
import { describeType } from './hosts.ts'

/** The XR in desired state. */
export function desiredOf(pass: Pass): object {
  if (pass.opened.desired === undefined) {
    pass.opened.desired = plant(pass.t, pass.request.desired.composite?.resource.toJSON() ?? {}, REPORT_TREE)
    for (const { path, reads } of pass.earlier.carried ?? [])
      if (path[0] === 'status') carry(pass, pass.opened.desired, path, reads)
  }
  return pass.opened.desired
}

export function statusOf(pass: Pass): unknown {
  return operations.get(pass.t, desiredOf(pass), 'status')
}

export function contextOf(pass: Pass): object {
  if (pass.opened.context === undefined) {
    const entries = (pass.request.context?.entries() ?? []).filter(([key]) => !isOwnKey(key))
    const json: JsonObject = Object.fromEntries(
      entries.map(([key, value]) => [key, typeof value === 'object' && value ? value.toJSON() : value]),
    )
    pass.opened.context = plant(pass.t, json, CONTEXT_TREE)
    for (const { path, reads } of pass.earlier.carried ?? [])
      if (path[0] === 'context') carry(pass, pass.opened.context, path.slice(1), reads)
  }
  return pass.opened.context
}

/** With no environment, a script gets an empty one, which is left out again unless it writes to it. */
export function environmentOf(pass: Pass): unknown {
  const { t } = pass
  const context = contextOf(pass) as Record<string, unknown>
  if (context[ENVIRONMENT_KEY] == null) {
    context[ENVIRONMENT_KEY] = t.realm.object()
    t.shadows.set(context[ENVIRONMENT_KEY] as object, CONTEXT_TREE.implied)
  }
  return operations.get(t, context, ENVIRONMENT_KEY)
}

export function outputOf(pass: Pass): object {
  pass.opened.output ??= plant(pass.t, {}, REPORT_TREE)
  return pass.opened.output
}

/** Assigns to the root of an output, which keeps its identity. */
export function replace({ t }: Pass, root: object, value: unknown): void {
  const copy = copyInto(t, t.shadowOf(root)?.tree as Tree, value, 'the object')
  const content = raw(copy)
  if (content !== undefined && !isUnknown(copy) && (typeof content !== 'object' || Array.isArray(content))) {
    throw t.typeError(`Expected an object, and got ${describeType(content)}`)
  }
  for (const key of Object.keys(root)) write(t, root, key, undefined)
  // Members that a guess wrote carry that themselves.
  if (isUnknown(copy) || !labelOf(copy).onlyGuessed) t.reshape(root, labelOf(copy))
  if (content === undefined || isUnknown(copy)) return
  for (const [key, member] of trackedMembers(t, copy)) write(t, root, key, member)
}
