import type { JsonObject } from '@crossweave/proto'
import { optional } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'

/** What a resource reports once it exists. Nothing is made up for a resource that has one. */
export interface Report {
  /** Ready and Synced are added, unless it has `conditions` of its own. */
  status?: JsonObject
  connection?: Record<string, string>
  /** @default `status.atProvider.id`, or else the resource's name */
  externalName?: string
}

const FIELDS = ['status', 'connection', 'externalName']

/** Reads documents that map resources' keys to their reports. */
export function readReports(manifests: readonly Manifest[]): Map<string, Report> {
  const reports = new Map<string, Report>()
  for (const manifest of manifests) {
    if (typeof manifest.value.kind === 'string') {
      const reason = `expected resources' keys, each with ${FIELDS.join(', ')}; whole objects are observed resources`
      throw new InputError(reason, manifest.placeOf(['kind']))
    }
    for (const key of Object.keys(manifest.value)) {
      const stray = Object.keys(optional(manifest, [key], 'a map') ?? {}).find((field) => !FIELDS.includes(field))
      if (stray !== undefined) {
        const reason = `"${key}" can have ${FIELDS.join(', ')}, but not "${stray}"`
        throw new InputError(reason, manifest.placeOf([key, stray], 'key'))
      }
      const details = Object.entries(optional(manifest, [key, 'connection'], 'a map') ?? {}).map(([name, value]) => {
        return [
          name,
          typeof value === 'number' ? String(value) : (optional(manifest, [key, 'connection', name], 'text') ?? ''),
        ]
      })
      reports.set(key, {
        status: optional(manifest, [key, 'status'], 'a map'),
        connection: Object.fromEntries(details),
        externalName: optional(manifest, [key, 'externalName'], 'text'),
      })
    }
  }
  return reports
}
