import { type JsonValue, toJson } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'
import { contentsLabel, type Label, labelOf, operations, type Path, raw } from '@crossweave/tracking'
import { scrub } from '../members/public-text.ts'
import { SECRET_PATHS } from '../members/secrets.ts'
import type { Pass } from '../pass.ts'

/**
 * A live resource has the secret that was written to it before, and a script can read that back with no label, also
 * while the secret's source is missing. Which fields those are is known only at the end, so messages wait until then.
 */
export function withholdSecretsReadBack(pass: Pass): void {
  if (pass.readBack.size === 0) return
  for (const resource of pass.readBack) {
    const live = resource.isOpen ? toJson(resource.live?.resource) : undefined
    if (live !== undefined) noteSecretFields(pass, resource.desired, live, [])
  }
  pass.readBack.clear()
  for (const report of [...pass.reports.results, ...pass.reports.conditions.values()]) {
    for (const field of ['reason', 'message'] as const) if (report[field]) report[field] = scrub(pass, report[field])
  }
  for (const write of pass.waitingLogs.splice(0)) write()
}

function noteSecretFields(pass: Pass, written: unknown, live: JsonValue, path: Path): void {
  const object = raw(written)
  if (isSecret(labelOf(written))) noteTexts(pass, getField(live, path))
  else if (Array.isArray(object) && isSecret(contentsLabel(pass.t, written))) noteTexts(pass, getField(live, path))
  else if (isObject(object)) {
    for (const key of Object.keys(object))
      noteSecretFields(pass, operations.get(pass.t, object, key), live, [...path, key])
  }
}

/** A Secret that is missing cannot say that it is one, so its `data` has to. */
function isSecret(label: Label): boolean {
  const isData = (path: Path) => SECRET_PATHS.some(([field, below]) => below === undefined && path[0] === field)
  return label.secret || label.only('waiting').influences.some(({ source, control }) => !control && isData(source.path))
}

function noteTexts(pass: Pass, value: JsonValue | undefined): void {
  if (typeof value === 'string') pass.secrets.add(value)
  else if (typeof value === 'object') for (const member of Object.values(value ?? {})) noteTexts(pass, member)
}
