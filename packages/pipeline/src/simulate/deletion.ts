import { goesInForeground, isComposite, isUsage } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { identityOf } from '../host/store.ts'
import { DELETION_ATTEMPT, describeOther, endOf, replays, usagesOf } from './usages.ts'

/** A composed resource, at any depth. */
export interface Member {
  path: string
  object: KubeObject
  /** It only enforces `protect`, and is taken to have been lifted. */
  isGuard: boolean
  /** What a nested XR composes, if its Composition ran. */
  members?: Member[]
  /** For a claim: whether it deletes its XR in the foreground. */
  claimsForeground?: boolean
}

export interface Deletion {
  /** The paths of the resources whose deletion starts together. Usages are not listed. */
  waves: string[][]
  /** Each that cannot be deleted, with the path of each resource that uses it, or the kind and name of an outsider. */
  blocked: { path: string; usedBy: string[] }[]
  /** All that goes, Usages included. */
  gone: Member[]
}

/**
 * How resources go once their XR is deleted. Kubernetes tries to delete them all at once, the webhook refuses those in
 * use, and a Usage lasts until the resource that uses is gone. A nested XR's resources follow as soon as it is deleted. In
 * the background the XR goes at once, and in the foreground, which passes down to the XRs below, it outlasts them.
 */
export function planDeletion(top: readonly Member[], all: readonly KubeObject[], inForeground: boolean): Deletion {
  const members = flatten(top)
  const byIdentity = new Map(members.map((member) => [identityOf(keyOf(member.object)), member]))
  const memberAt = (end: ObjectKey | undefined) =>
    end && (byIdentity.get(identityOf(end)) ?? byIdentity.get(identityOf({ ...end, namespace: undefined })))

  const holds = new Map<Member, { usage?: Member; by?: Member; user: string; hasUser: boolean }[]>()
  for (const object of all.filter(isUsage)) {
    const [of, by, usage] = [endOf(object, 'of'), endOf(object, 'by'), byIdentity.get(identityOf(keyOf(object)))]
    const used = of && byIdentity.get(identityOf(of))
    if (!used || usage?.isGuard) continue
    const user = memberAt(by)?.path ?? (by || !usage ? describeOther(by ?? keyOf(object)) : usage.path)
    const hold = { usage, by: memberAt(by), user, hasUser: !!getField(object, 'spec.by') }
    holds.set(used, [...(holds.get(used) ?? []), hold])
  }

  /** Those whose owner is going, each with whether it is to go in the foreground. */
  const attempted = new Map(top.map((member) => [member, inForeground]))
  const [started, gone] = [new Set<Member>(), new Set<Member>()]
  const holdsOn = (member: Member) =>
    (holds.get(member) ?? []).filter(({ usage, by, hasUser }) => {
      const hasLostUser = hasUser ? by !== undefined && gone.has(by) : usage !== undefined
      return !hasLostUser || (usage !== undefined && !attempted.has(usage))
    })
  const takesTime = (member: Member) => !isUsage(member.object) && !gone.has(member)

  const waves: string[][] = []
  for (let before = -1; before < started.size + gone.size; ) {
    before = started.size + gone.size
    const wave: Member[] = []
    for (let known = -1; known < started.size + gone.size; ) {
      known = started.size + gone.size
      for (const [member, inherited] of attempted) {
        if (isUsage(member.object) || gone.has(member)) continue
        if (started.has(member)) {
          if (member.members && !member.members.some(takesTime)) gone.add(member)
        } else if (holdsOn(member).length === 0) {
          started.add(member)
          wave.push(member)
          const struct = LazyStruct.from(member.object)
          const waits = member.claimsForeground ?? (inherited || goesInForeground(struct))
          for (const below of member.members ?? []) attempted.set(below, waits)
          if (!waits && (member.members || isComposite(struct))) gone.add(member)
        }
      }
    }
    for (const member of wave) if (!member.members) gone.add(member)
    if (wave.length > 0) waves.push(wave.map(({ path }) => path).sort())
  }

  const replayed = replayedOthers(all, (object) => byIdentity.has(identityOf(keyOf(object))))
  const left = [...attempted.keys()].filter((member) => !started.has(member))
  const usages = left.filter(({ object }) => {
    const by = memberAt(endOf(object, 'by'))
    return isUsage(object) && (!getField(object, 'spec.by') || (by && gone.has(by)))
  })
  return {
    waves: replayed.length > 0 ? [...waves, replayed] : waves,
    blocked: left.filter(takesTime).map((member) => {
      return { path: member.path, usedBy: [...new Set(holdsOn(member).map(({ user }) => user))].sort() }
    }),
    gone: [...gone, ...usages],
  }
}

export function describeBlocked({ path, usedBy }: Deletion['blocked'][number]): string {
  return `${path} stays in use by ${usedBy.join(', ')}`
}

function flatten(members: readonly Member[]): Member[] {
  return members.flatMap((member) => [member, ...flatten(member.members ?? [])])
}

/** What the XR does not compose, and is deleted all the same when the XR's Usages go. */
function replayedOthers(all: readonly KubeObject[], isComposed: (object: KubeObject) => boolean): string[] {
  return all
    .filter((object) => !isComposed(object) && object.metadata.annotations?.[DELETION_ATTEMPT])
    .filter((object) => {
      const usages = usagesOf(object, all)
      return usages.every(isComposed) && usages.some((usage) => replays(usage, object))
    })
    .map((object) => describeOther(keyOf(object)))
    .sort()
}
