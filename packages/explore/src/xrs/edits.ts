import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { interleave } from './plan.ts'
import { type Change, childSlot, idOf, slotsBelow } from './slots.ts'
import type { Subject } from './subject.ts'
import { variationsOf } from './variations.ts'

/** Changes to one field of an XR's spec. Those that shift a list come first, as keys made of an index then move. */
export function editsOf(xr: JsonObject, { builder, root }: Subject): Change[] {
  const shifts: Change[] = []
  const bySlot = [...slotsBelow(childSlot(root, 'spec'), xr.spec, 2)].map((slot) => {
    const { path } = slot
    const now = getField(xr, path)
    if (Array.isArray(now) && now.length > 1)
      shifts.push({ path, value: now.slice(1) }, { path, value: now.toReversed() })
    const { main } = variationsOf(slot, now ?? builder.full(slot), builder)
    // At another path, there is no example to repeat.
    const another = typeof now === 'object' ? [] : [builder.full({ ...slot, path: ['spec', ''] }, 1)]
    return [...another, ...main].filter((value) => idOf(value) !== idOf(now)).map((value) => ({ path, value }))
  })
  return [...shifts, ...interleave(...bySlot)]
}
