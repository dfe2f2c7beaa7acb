import type { Wait } from '@crossweave/graph'
import type { FunctionRequest, LazyStruct, Resource } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'
import { nameOf } from '../reads.ts'
import { withoutSecrets } from '../scrub.ts'
import type { Deciding } from './deciding.ts'

const MAX_SOURCES = 3
const MAX_LENGTH = 600

/** What differs between two tries of one failing call. Each change to the XR's condition would cause a reconcile. */
const VOLATILE = [
  /(?<=\b(?:request|correlation|trace|tracking|activity|operation|host)[ _-]?id\\?"?[:= ]+\\?"?)[\w+/=-]*\d[\w+/=-]*/gi,
  /\b\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d:?\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?/g,
  /(?<=Encoded authorization failure message: )[\w-]+/g,
  /(?<=tcp [\d.]+:)\d+(?=->)/g,
]

/** The sources that something waits for and that are not Synced, each with its provider's message. */
export function describeFailing({ request, evaluation }: Deciding, waits: readonly Wait[]): string {
  const failing = new Map<string, string>()
  for (const wait of new Map(waits.map((one) => [nameOf(one), one])).values()) {
    const source = sourceOf(request, wait)
    if (source === undefined || findCondition(source.resource, 'Synced')?.status !== 'False') continue
    const details = [...source.connectionDetails.values()].map((bytes) => Buffer.from(bytes).toString())
    failing.set(nameOf(wait), providerError(source.resource, [...evaluation.secrets, ...details]))
  }
  const names = [...failing.keys()].sort()
  const shown = names.slice(0, MAX_SOURCES).map((name) => `${name} is not synced${failing.get(name)}`)
  return [...shown, ...(names.length > MAX_SOURCES ? [`Nor are ${names.length - MAX_SOURCES} more`] : [])].join('. ')
}

/** The message of an object's Synced condition after a colon, or nothing. It is the same for each try. */
export function providerError(object: LazyStruct, secrets: Iterable<string>): string {
  const { message, reason = '' } = findCondition(object, 'Synced') ?? {}
  const line = withoutSecrets(message || reason, secrets)
    .slice(0, 8 * MAX_LENGTH)
    .replace(/\s+/g, ' ')
  const text = VOLATILE.reduce((rest, pattern) => rest.replace(pattern, '…'), line).replace(/[. ]+$/, '')
  return text && `: ${text.length > MAX_LENGTH ? `${[...text].slice(0, MAX_LENGTH).join('')}…` : text}`
}

function sourceOf(
  { observed, requiredResources, extraResources }: FunctionRequest,
  { of }: Wait,
): Resource | undefined {
  if ('resource' in of) return observed.resources.get(of.resource)
  if ('requirement' in of) return undefined
  const isIt = ({ resource }: Resource) =>
    resource.stringAt('metadata', 'name') === of.name &&
    resource.stringAt('kind') === of.kind &&
    (resource.stringAt('metadata', 'namespace') || undefined) === (of.namespace || undefined)
  return [...requiredResources.values(), ...extraResources.values()].flat().find(isIt)
}
