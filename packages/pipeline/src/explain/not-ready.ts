import { isUsage } from '@crossweave/graph'
import { LazyStruct, RESERVED_CONDITION_TYPES } from '@crossweave/proto'
import { awaitsStatus, hasUnknownReadiness, type KubeObject } from '@crossweave/resource'
import { conditionsOf } from '../host/conditions.ts'
import { connectionSecretKey } from '../host/connection.ts'
import { COMPOSITE_LABEL, KEY_ANNOTATION } from '../host/naming.ts'
import { conditionOf } from '../live/standing.ts'
import { DELETION_ATTEMPT } from '../simulate/usages.ts'
import { blameFault, blameUnreadable } from './faults.ts'
import type { Cause } from './model.ts'
import { explainDeletion } from './not-gone.ts'
import type { Node, Survey } from './survey.ts'
import { type ReportedWait, readWaits, waitersFor } from './waits.ts'

/** How an object matters to the XR that was asked about. */
type Stake = Pick<Cause, 'blocking' | 'holdsUp'>

/** Finds what keeps an object from being Ready, and any fault below it that does not. */
export async function explainReadiness(survey: Survey, node: Node, stake: Stake): Promise<void> {
  const { object } = node
  if (node.state === 'Unreadable') return blameUnreadable(survey, node, stake)
  if (!object) return survey.blame(node, 'pending', 'does not exist, although it is referred to', stake)
  if (node.state === 'Deleting') return explainDeletion(survey, node)

  const before = survey.causes.length
  await blameFault(survey, node, stake)
  if (node.role === 'composite') await explainComposite(survey, node, object, stake)
  else
    for (const xr of node.children)
      await explainReadiness(survey, xr, { ...stake, blocking: stake.blocking && xr.state !== 'Ready' })
  if (!stake.blocking || survey.causes.slice(before).some(({ blocking }) => blocking)) return

  const failing = conditionsOf(object).filter(({ status }) => status !== 'True')
  const told = failing.map(({ type, reason, message }) => [type, reason, message].filter(Boolean).join(': '))
  const message = [...told, await survey.warningsOn(object)].filter(Boolean).join('\n') || undefined
  const struct = LazyStruct.from(object)
  if (node.role === 'composite' && failing.some(({ type, message }) => type === 'Ready' && !message)) {
    survey.blame(node, 'condition', 'is kept from being Ready by a step of its pipeline', { message, ...stake })
  } else if (!node.role && hasUnknownReadiness(struct)) {
    const advice = 'If its kind reports no readiness, a step must mark it ready.'
    survey.blame(node, 'unready', 'has no Ready condition', { message, advice, ...stake })
  } else if (awaitsStatus(struct) && !isUsage(object)) {
    const advice = `Check that ${node.role ? 'Crossplane' : 'its provider or controller'} is running.`
    survey.blame(node, 'unattended', 'has no status, so nothing has reconciled it yet', { message, advice, ...stake })
  } else {
    survey.blame(node, isUsage(object) && !message ? 'pending' : 'unready', 'is not ready yet', { message, ...stake })
  }
}

async function explainComposite(survey: Survey, node: Node, xr: KubeObject, stake: Stake): Promise<void> {
  const { waits, cycles, unready: unknowable } = readWaits(xr)
  const isStuck = stake.blocking && node.state !== 'Ready'
  const stakeOf = (source: string | undefined, blocking: boolean): Stake => ({
    blocking: isStuck && blocking,
    holdsUp: [...waitersFor(source ?? '', waits).map((key) => [...node.path, key].join('/')), ...stake.holdsUp],
  })
  const children = new Map(node.children.map((child) => [child.key, child]))
  for (const { by, source, isHeld } of waits) {
    const sources = [...new Set(waits.filter((wait) => wait.by === by).map((wait) => wait.source))]
    const child = by === undefined ? undefined : children.get(by)
    if (child) child.note = `waits for ${sources.join(', ')}`
    else if (by && isHeld && source) node.held.set(by, `waits for ${sources.join(', ')}`)
  }

  const unready = unreadyKeys(xr)
  for (const child of node.children) {
    const under = child.object?.metadata.annotations?.[KEY_ANNOTATION] ?? ''
    const isNamed = unready.keys.includes(under)
    if (child.object && isBeingDropped(child.object) && (await survey.usagesOf(child.object)).length > 0) {
      await explainDeletion(survey, child)
    } else if (child.state === 'Ready' && isNamed) {
      const advice =
        'Add function-auto-ready to the pipeline, or have a step mark it. If it has only just come up, look again.'
      survey.blame(child, 'unmarked', 'is up, but no step marks it ready', { advice, ...stakeOf(child.key, true) })
    } else {
      const matters = isNamed || !unready.isAll || !child.object || waits.some(({ source }) => source === child.key)
      // A step may have marked ready what has no readiness of its own.
      const isMarked =
        !isNamed &&
        child.object &&
        !child.role &&
        hasUnknownReadiness(LazyStruct.from(child.object)) &&
        !unknowable.some((item) => item.startsWith(`${child.key} `))
      await explainReadiness(survey, child, stakeOf(child.key, matters && child.state !== 'Ready' && !isMarked))
    }
  }

  for (const wait of new Map(waits.map((each) => [`${each.source} ${each.trouble ?? each.field}`, each])).values()) {
    if (!node.held.has(wait.source))
      await explainWait(survey, node, wait, children.get(wait.source), stakeOf(wait.source, true))
  }
  for (const cycle of cycles)
    survey.blame(node, 'cycle', `has resources that wait for each other: ${cycle}`, stakeOf(undefined, true))
  for (const { type, status, reason, message } of conditionsOf(xr)) {
    if (status !== 'False' || RESERVED_CONDITION_TYPES.includes(type) || type === 'ResourcesComposed') continue
    const more = { message, ...stakeOf(undefined, false) }
    if (type === 'ChangesApplied' && reason === 'Protected')
      survey.blame(node, 'protected', 'cannot apply a change to a protected resource', more)
    else if (type === 'UsagesReady')
      survey.blame(node, 'usage', 'has a Usage that cannot become Ready', { ...more, blocking: isStuck })
    else survey.blame(node, 'condition', `has the condition ${type}=False ${reason ?? ''}`.trimEnd(), more)
  }
}

/** A source that is composed and not ready has been explained as a resource. */
async function explainWait(
  survey: Survey,
  xr: Node,
  wait: ReportedWait,
  source: Node | undefined,
  stake: Stake,
): Promise<void> {
  const { field = 'what is read', trouble } = wait
  if (trouble === 'requirement') {
    const isAsking = wait.source.endsWith('(not fetched yet)')
    return survey.blame(
      xr,
      isAsking ? 'pending' : 'requirement',
      `waits for ${wait.source.replace(/^required /, 'the required ')}`,
      stake,
    )
  }
  if (trouble === 'uncomposed')
    return survey.blame(xr, 'lacking', `reads ${field} of "${wait.source}", which it does not compose`, stake)
  const [, kind, namespace, name] = source ? [] : (/^([A-Z]\w*) (?:(\S+)\/)?(\S+)$/.exec(wait.source) ?? [])
  const found = source ?? (kind && name ? await findRequired(survey, xr, kind, namespace, name) : undefined)
  if (!found?.object) {
    if (!source) survey.blame(xr, 'pending', `waits for ${field} of ${wait.source}`, stake)
  } else if (trouble === 'lacking' || found.state === 'Ready') {
    const hasNoSecret = field.startsWith('connection') && !connectionSecretKey(found.object)
    const advice = hasNoSecret
      ? 'It has no spec.writeConnectionSecretToRef, so its connection details never arrive.'
      : found.role && 'Its Composition does not write that.'
    survey.blame(found, 'lacking', `is ready, but does not report ${field}`, { ...(advice && { advice }), ...stake })
  } else if (!source) {
    await explainReadiness(survey, found, stake)
  }
}

/** The condition names a required object's kind, and not its group. One that has been explained already gives nothing. */
async function findRequired(
  survey: Survey,
  xr: Node,
  kind: string,
  namespace: string | undefined,
  name: string,
): Promise<Node | undefined> {
  for (const info of survey.kinds.named(kind).filter(({ namespaced }) => namespaced === (namespace !== undefined))) {
    const { object } = await survey.read({ apiVersion: info.apiVersion, kind, namespace, name })
    if (!object || survey.nodes.has(object.metadata.uid ?? '')) continue
    const node = await survey.load(object, xr.path)
    xr.children.push(Object.assign(node, { note: 'required' }))
    return node
  }
  return undefined
}

/** Crossplane names three at most, and none if a step has decided the XR's readiness. */
function unreadyKeys(xr: KubeObject): { keys: string[]; isAll: boolean } {
  const listed = /^Unready resources: (.*)$/.exec(conditionOf(xr, 'Ready')?.message ?? '')?.[1]
  const keys = listed?.split(/, (?:and )?| and /) ?? []
  return { keys, isAll: listed !== undefined && !/\d+ more$/.test(listed) }
}

/**
 * Crossplane takes its label off a resource before it deletes it. If a Usage then refuses, it starts the reconcile again
 * for ever, and says nothing.
 */
function isBeingDropped({ metadata }: KubeObject): boolean {
  return (
    !!metadata.annotations?.[DELETION_ATTEMPT] && !metadata.labels?.[COMPOSITE_LABEL] && !metadata.deletionTimestamp
  )
}
