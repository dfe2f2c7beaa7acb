import type { FieldChange } from '@crossweave/pipeline'
import type { AllDiff, Diff } from '@crossweave/pipeline/review'
import { formatFieldPath } from '@crossweave/resource'

/** With each field's path as text. */
export function diffAsJson(diff: Diff): object {
  const asText = (fields: FieldChange[]) => fields.map((field) => ({ ...field, path: formatFieldPath(field.path) }))
  const [created, changed, replaced] = [diff.created, diff.changed, diff.replaced].map((entries) =>
    entries.map((entry) => ({ ...entry, fields: asText(entry.fields) })),
  )
  const composite = diff.composite && {
    ...diff.composite,
    status: asText(diff.composite.status),
    connection: diff.composite.connection.map(({ path: [key], ...change }) => ({ key, ...change })),
  }
  const children = Object.fromEntries(Object.entries(diff.children).map(([key, child]) => [key, diffAsJson(child)]))
  return { ...diff, created, changed, replaced, composite: composite ?? null, children }
}

export function allDiffAsJson(all: AllDiff): object {
  return {
    ...all,
    xrs: all.xrs.map((xr) => ('diff' in xr ? { ...xr, diff: diffAsJson(xr.diff) } : xr)),
    groups: all.groups.map(({ xrs, diff }) => ({ xrs, diff: diffAsJson(diff) })),
  }
}
