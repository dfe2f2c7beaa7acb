import type { JsonObject } from '@crossweave/proto'
import { getField, isWithin } from '@crossweave/resource'
import type { Field, Plan } from './plan.ts'
import { idOf } from './slots.ts'

const MAX_FIELDS = 40
const MAX_XRS = 150

/** One of a field's main values, with those of other fields that it has not yet met in an XR. */
interface Choice {
  field: Field
  value: Field['main'][number]
  id: string
  unmet: Set<Choice>
}

/** A few XRs in which each main value of each field meets each of every other: a greedy covering array. */
export function* coveringXrs({ fields, subject, full }: Plan): Iterable<JsonObject> {
  const varied = fields.filter(({ main }) => main.length > 1)
  // A value that the XRD's rules forbid would stay unmet, and take a place in every XR.
  const isPossible = ({ path }: Field, value: Choice['value']) =>
    !subject.hasTies || subject.change(full, [{ path, value }])
  const ranked = varied.toSorted((a, b) => a.rank - b.rank)
  const byField = ranked
    .slice(0, MAX_FIELDS)
    .map((field) =>
      field.main
        .filter((value) => isPossible(field, value))
        .map((value): Choice => ({ field, value, id: idOf(value), unmet: new Set() })),
    )
  const choices = byField.flat()
  for (const one of choices) for (const other of choices) if (!overlap(one, other)) one.unmet.add(other)

  const containers = new Set(
    varied.filter((field) => varied.some((other) => other !== field && isWithin(other.path, field.path))),
  )
  for (let count = 0; count < MAX_XRS; count++) {
    // A list or an object that is chosen hides the fields inside it, so plain values go first.
    const need = ({ field, unmet }: Choice) => (weightOf(field) * sum(unmet)) / (containers.has(field) ? 2 : 1)
    const first = best(choices, need)
    const second = first && best([...first.unmet], need)
    if (!first || !second) return
    const row = [first, second]
    const gain = (choice: Choice) => sum(row.filter((other) => choice.unmet.has(other))) + choice.unmet.size / 1e4
    for (const options of byField) {
      const choice = best(options, gain)
      if (!choice || row.some((other) => overlap(choice, other))) continue
      if (!containers.has(choice.field) || (count % 3 === 2 && gain(choice) >= 1)) row.push(choice)
    }
    // The fields of a large XRD that are not paired still go through their values.
    const others = ranked
      .slice(MAX_FIELDS)
      .filter((field) => !containers.has(field))
      .map((field) => ({ field, value: field.main[count % field.main.length] }))
    const free = others.filter((other) => !row.some((choice) => overlap(choice, other)))
    const changes = [...row, ...free].map(({ field, value }) => ({ path: field.path, value }))
    const xr = subject.changeMost(full, changes)
    const held = row.filter(({ field, id }) => idOf(getField(xr, field.path)) === id)
    // The first two count as met even if the XRD forbids them, or they would be tried for ever.
    for (const group of [held, [first, second]])
      for (const one of group) for (const other of group) one.unmet.delete(other)
    yield xr
  }
}

function overlap({ field: one }: Pick<Choice, 'field'>, { field: other }: Pick<Choice, 'field'>): boolean {
  return isWithin(one.path, other.path) || isWithin(other.path, one.path)
}

/** Fields that decide a branch are the likeliest to matter together. */
function weightOf({ rank }: Field): number {
  return 4 ** (2 - rank)
}

function sum(choices: Iterable<Choice>): number {
  let total = 0
  for (const { field } of choices) total += weightOf(field)
  return total
}

function best<T>(all: readonly T[], score: (each: T) => number): T | undefined {
  let found = all[0]
  let most = -1
  for (const each of all) {
    const points = score(each)
    if (points > most) [found, most] = [each, points]
  }
  return found
}
