import { findCycles, isUsage } from '@crossweave/graph'
import { controllerOf, type KubeObject, keyOf } from '@crossweave/resource'
import { isPaused } from '../host/paused.ts'
import { textAt } from '../json.ts'
import { Keys } from '../keys.ts'
import { describeObject } from '../live/standing.ts'
import { endOf } from '../simulate/usages.ts'
import { blameFault, blameUnreadable } from './faults.ts'
import type { Cause } from './model.ts'
import type { Node, Survey } from './survey.ts'

/** These go by themselves once all that is below the object has gone. */
const WAITING_FINALIZERS = [
  'foregroundDeletion',
  'composite.apiextensions.crossplane.io',
  'finalizer.apiextensions.crossplane.io',
]
const IN_USE_LABEL = 'crossplane.io/in-use'

/** Who uses whom, where both are to go. */
interface Use {
  user: Node
  used: Node
}

/** Finds what keeps an object, and all that is below it, from going. */
export async function explainDeletion(survey: Survey, root: Node): Promise<void> {
  const start = survey.causes.length
  const doomed = new Set(below(root))
  const uses: Use[] = []
  const visited = new Set<Node>()

  async function visit(node: Node): Promise<void> {
    if (visited.has(node)) return
    visited.add(node)
    const { object } = node
    if (node.state === 'Unreadable') blameUnreadable(survey, node)
    if (!object) {
      for (const child of node.children) await visit(child)
    } else if (node.state === 'Deleting') {
      await visitTerminating(node, object)
    } else if (!isUsage(object) && !(await blameUsages(node, object))) {
      survey.blame(node, 'pending', 'has not been deleted yet', {
        advice: 'The garbage collector tries again, at growing intervals.',
      })
    }
  }

  async function visitTerminating(node: Node, object: KubeObject): Promise<void> {
    const before = survey.causes.length
    for (const child of node.children) await visit(child)
    // A claim's error only repeats that the deletion of its XR was refused.
    if (node.role === 'claim' && survey.causes.length > before && !isPaused(object)) return
    if (await blameFault(survey, node, {})) return
    const finalizers = object.metadata.finalizers ?? []
    const others = finalizers.filter((finalizer) => !WAITING_FINALIZERS.includes(finalizer))
    if (isUsage(object)) {
      const warnings = await survey.warningsOn(object)
      if (warnings && !uses.some(({ user }) => isEnd(object, user)))
        survey.blame(node, 'finalizer', 'cannot be released', { message: warnings })
    } else if (others.length > 0 || survey.causes.length === before) {
      const summary = `has been deleting since ${object.metadata.deletionTimestamp}, and waits for the finalizer ${(others.length > 0 ? others : finalizers).join(' and ')}`
      survey.blame(node, others.length > 0 ? 'finalizer' : 'pending', summary)
    }
  }

  /** Tells whether any Usage refuses the deletion. */
  async function blameUsages(node: Node, object: KubeObject): Promise<boolean> {
    const usages = await survey.usagesOf(object)
    if (usages.length === 0 && object.metadata.labels?.[IN_USE_LABEL] && !(await survey.mayListUsages())) {
      survey.blame(node, 'usage', 'is marked as in use, by a Usage that you may not read')
      return true
    }
    for (const usage of usages) await blameUsage(node, usage)
    return usages.length > 0
  }

  async function blameUsage(node: Node, usage: KubeObject): Promise<void> {
    const [name, by] = [describeObject(keyOf(usage)), endOf(usage, 'by')]
    const message = textAt(usage, 'spec.reason')
    if (marksOf(usage).guard) {
      const kept = [...below(node)].filter(({ object }) => object && marksOf(object).protect === true)
      const advice = 'To delete it, set protect = false in the script, and let the XR reconcile.'
      for (const each of kept.length > 0 ? kept : [node])
        survey.blame(each, 'protected', 'is protected, so its deletion is refused', { advice })
      return
    }
    if (!by) {
      const isGoing = usage.metadata.deletionTimestamp !== undefined
      survey.blame(node, isGoing ? 'pending' : 'usage', `is held by ${name}`, {
        message,
        ...(!isGoing && { advice: 'Delete that Usage to let it go.' }),
      })
      return
    }
    const found = await survey.read(by)
    if (found.state === 'Gone') {
      survey.blame(node, 'pending', `is held by ${name}, whose user is gone`, {
        message: await survey.warningsOn(usage),
        advice: 'Crossplane removes such a Usage within a minute.',
      })
      return
    }
    const known = survey.nodes.get(found.object?.metadata.uid ?? '')
    const user =
      known ?? (found.object?.metadata.deletionTimestamp ? await survey.load(found.object, node.path) : undefined)
    const label = known?.key ?? describeObject(found.object ? keyOf(found.object) : by)
    node.note = node.note ? `${node.note}, ${label}` : `used by ${label}`
    if (user && (doomed.has(user) || user.state === 'Deleting')) {
      uses.push({ user, used: node })
      for (const each of below(user)) doomed.add(each)
      return visit(user)
    }
    const owner = found.object && controllerOf(found.object)
    const whose = owner && !known ? `, which ${owner.kind} ${owner.name} composes` : ''
    survey.blame(node, 'usage', `is used by ${label}${whose}, so ${name} refuses its deletion`, {
      message,
      advice: 'Delete what uses it first, or else that Usage.',
    })
  }

  await visit(root)
  blameCircles(survey, [...visited], uses)
  for (const cause of survey.causes.slice(start)) cause.holdsUp = heldUpBy(cause, uses)
}

function blameCircles(survey: Survey, nodes: readonly Node[], uses: readonly Use[]): void {
  const idOf = (node: Node) => String(nodes.indexOf(node))
  const edges = uses.map(({ user, used }) => ({ by: idOf(user), of: { resource: idOf(used) }, fields: [] }))
  for (const cycle of findCycles(edges)) {
    const members = cycle.map((id) => nodes[Number(id)] as Node)
    const names = [...members, members[0] as Node].map(({ key, at }) => key ?? describeObject(at))
    survey.blame(members[0] as Node, 'cycle', `is in a circle of Usages: ${names.join(' → ')}`, {
      advice: 'Delete one of those Usages.',
    })
  }
}

/** What cannot go before the cause is mended: all that its object, or an XR above that, uses directly or through others. */
function heldUpBy(cause: Cause, uses: readonly Use[]): string[] {
  const isStuck = (node: Node) => [...below(node)].some(({ at }) => at === cause.object)
  const stuck = new Set(uses.map(({ user }) => user).filter(isStuck))
  const reached = new Set(stuck)
  for (const each of reached) for (const { user, used } of uses) if (user === each) reached.add(used)
  return [...reached].filter((node) => !stuck.has(node)).map(({ path, at }) => path.join('/') || describeObject(at))
}

function* below(node: Node): Iterable<Node> {
  yield node
  for (const child of node.children) yield* below(child)
}

function marksOf(object: KubeObject) {
  return new Keys([['', object]]).marksOf('')
}

function isEnd(usage: KubeObject, { at }: Node): boolean {
  const by = endOf(usage, 'by')
  return by?.kind === at.kind && by.name === at.name
}
