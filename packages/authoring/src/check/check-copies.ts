import { formatFieldPath } from '@crossweave/resource'
import { describePlace, type Finding, warningAt } from './finding.ts'
import type { Change, Copy } from './flow/effects.ts'
import type { Trace } from './flow/trace.ts'
import { ANY, type Member, type Thing } from './flow/values.ts'

/** Changes to an object that has been copied into the response, and that nothing reads afterwards. */
export function checkCopies({ effects, program }: Trace): Finding[] {
  const copies = new Map<Thing, Copy>()
  const unread = new Map<Thing, Change[]>()
  const late = new Map<Change, Copy>()
  // A line that may change either of two objects is right if one is read. So is a line that runs again and again, in a
  // loop or a helper, and changes what the next time copies.
  const useful = new Set<unknown>()
  for (const effect of effects) {
    if (effect.type === 'copy') copies.set(effect.thing, effect)
    if (effect.type === 'change') {
      const copy = copies.get(effect.thing)
      if (copy) late.set(effect, copy)
      unread.set(effect.thing, [...(unread.get(effect.thing) ?? []), effect])
    }
    if (effect.type === 'use') {
      const changes = unread.get(effect.thing) ?? []
      const isRead = ({ key }: Change) => key === effect.key || key === ANY || effect.key === ANY
      for (const change of changes.filter(isRead)) useful.add(late.has(change) ? change.node : idOf(change))
      unread.set(
        effect.thing,
        changes.filter((change) => !isRead(change)),
      )
    }
  }
  const findings = new Map<unknown, Finding>()
  for (const [change, copy] of late) {
    if (change.thing.hasEscaped || useful.has(change.node) || useful.has(idOf(change))) continue
    const [place, copied] = [program.placeOf(change.node), program.placeOf(copy.node)]
    if (!place || !copied || findings.has(change.node)) continue
    const instead = copy.member ? `, or make it to ${describeMember(copy.member)}` : ''
    const message = `this change has no effect, as ${describePlace(copied, place)} has copied the object already: make it before that${instead}`
    findings.set(change.node, warningAt(place, 'copy', message))
  }
  return [...findings.values()]
}

function describeMember(member: Member): string {
  const [root, , ...rest] = member
  if (root !== 'resources') return `this.${formatFieldPath(member)}`
  return rest.length > 0 ? `the resource's ${formatFieldPath(rest)}` : 'the resource'
}

function idOf({ calls, node }: Change): string {
  return [...calls, node].map(({ range }) => range).join(' ')
}
