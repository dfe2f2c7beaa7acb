import type { Dialect } from '@crossweave/stand-ins/patches'
import { assign, BLANK, commented, name, path, THIS, UNDEFINED } from '../code/build.ts'
import { shortened } from '../code/names.ts'
import type { Expression, Script, Statement } from '../code/syntax.ts'
import { contains, type Node } from '../code/walk.ts'
import type { Step } from '../front-end.ts'
import { connectionOf } from './connection.ts'
import type { Context, Entry, Model } from './model.ts'
import { orderOf } from './order.ts'
import { PatchSets } from './patch-sets.ts'
import { readModel } from './read.ts'
import { readinessOf } from './readiness.ts'
import { composeResource, environmentTarget } from './resource.ts'
import { withRunsShared } from './runs.ts'
import { readXr, valueOfPatch } from './sources.ts'
import { Status } from './status.ts'
import { dataOf, go } from './value.ts'

/** The front end for function-patch-and-transform and for Resources mode. */
export function convertPatches(step: Step, dialect: Dialect): Script {
  const context: Context = { step, dialect, declarations: [] }
  const model = readModel(context)
  const variables = new Map(model.entries.map((entry) => [entry, variableFor(entry, step)]))
  const order = orderOf(model.entries, context)
  const status = new Status(model.environmentPatches, model.entries, variables, order, context)
  const sets = new PatchSets(order, variables, status, context)
  const connection = connectionOf(model, variables, context)

  const resources = order.entries.flatMap((entry) => {
    const resource = variables.get(entry) as Expression
    const [start, ...rest] = [
      ...composeResource(entry, resource, status, sets, context),
      ...readinessOf(entry, resource, context),
    ]
    const unplaced = step.source.commentsIn(entry.at)
    return [commented(start as Statement, unplaced), ...rest, ...status.constantsAfter(entry), BLANK]
  })
  const environment = environmentOf(model, status, context)
  const script: Script = {
    declarations: context.declarations,
    body: [...environment, BLANK, ...resources, ...status.statements(), BLANK, ...connection],
    methods: sets.methods,
    hasDependencies: order.hasDependencies,
    needsAutoReady: true,
  }
  return withRunsShared(withWaitExplained(script), step.names)
}

/** `?? undefined` looks as if it did nothing, so the first one gets a comment. */
function withWaitExplained(script: Script): Script {
  const isWait = (node: Node) => node.kind === 'binary' && node.operator === '??' && node.right === UNDEFINED
  const first = script.body.find((statement) => contains(statement, isWait))
  if (!first) return script
  const why = 'With `?? undefined`, a field is waited for only until its resource is ready.'
  return {
    ...script,
    body: script.body.map((each) => (each === first ? { ...each, comments: [...(each.comments ?? []), why] } : each)),
  }
}

/** Its key names it, unless that is only a number. */
function variableFor({ key, base }: Entry, { names }: Step): Expression {
  const kind = String(base?.kind ?? '')
  return name(
    /^resource-\d+$/.test(key) || !/[a-z]/i.test(key)
      ? names.variable(kind, key)
      : names.variable(shortened(key.replace(/^X(?=[A-Z])/, '')), key, `${key} ${kind}`),
  )
}

function environmentOf({ environmentPatches, defaultData = {} }: Model, status: Status, context: Context): Statement[] {
  const target = environmentTarget(context)
  if (Object.keys(defaultData).length > 0) {
    const environment = path(THIS, 'environment')
    target.add(assign(environment, go('merge', [dataOf(defaultData, context), environment])), [])
  }
  for (const patch of environmentPatches) {
    for (const constant of status.constantsAfter(patch)) target.add(constant, [])
    if (patch.to !== 'environment') continue
    const value = valueOfPatch(patch, (keys) => readXr(keys, context), { ...context, failsAll: true })
    if (value) target.write(patch, value)
  }
  return target.statements(0)
}
