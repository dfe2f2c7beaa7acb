import { ENVIRONMENT_KEY, isOwnKey } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import {
  asData,
  copyInto,
  imply,
  isUnknown,
  labelOf,
  operations,
  plant,
  raw,
  shapeLabel,
  type Tree,
  trackedMembers,
  write,
} from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { carry } from './carry.ts'
import { describeType } from './hosts.ts'
import { hideSecretsIn } from './secrets.ts'
import { CONTEXT_TREE, REPORT_TREE } from './trees.ts'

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
    pass.opened.context = hideSecretsIn(pass, plant(pass.t, json, CONTEXT_TREE), 'the context')
    pass.t.inputs.name(pass.opened.context, 'this.context')
    for (const { path, reads } of pass.earlier.carried ?? [])
      if (path[0] === 'context') carry(pass, pass.opened.context, path.slice(1), reads)
  }
  return pass.opened.context
}

/** With no environment, a script gets an empty one, which is left out again unless it writes to it. */
export function environmentOf(pass: Pass): unknown {
  const { t } = pass
  const context = contextOf(pass) as Record<string, unknown>
  if (raw(context[ENVIRONMENT_KEY]) == null && !isUnknown(context[ENVIRONMENT_KEY])) imply(t, context, ENVIRONMENT_KEY)
  const environment = operations.get(t, context, ENVIRONMENT_KEY)
  if (typeof raw(environment) === 'object') t.inputs.name(raw(environment) as object, 'this.environment')
  return environment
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
  t.reshape(root, isUnknown(copy) ? labelOf(copy) : shapeLabel(t, copy).doubts())
  if (content === undefined || isUnknown(copy)) return
  for (const [key, member] of trackedMembers(t, copy)) write(t, root, key, asData(member))
}
