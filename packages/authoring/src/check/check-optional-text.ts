import { formatFieldPath } from '@crossweave/resource'
import type { Schema } from '@crossweave/schemas'
import { type Finding, warningAt } from './finding.ts'
import type { Trace } from './flow/trace.ts'
import { ANY, type Member } from './flow/values.ts'

/** Optional fields of the XR that are made into text with no test or fallback, where the text reaches the response. */
export function checkOptionalText({ effects, program }: Trace): Finding[] {
  const findings = new Map<unknown, Finding>()
  for (const origin of effects.flatMap((effect) => (effect.type === 'write' ? effect.origins : []))) {
    if (origin.type !== 'text' || findings.has(origin.node)) continue
    const place = program.placeOf(origin.node)
    const message = `an XR may leave ${formatFieldPath(origin.member)} out, and then this text or sum cannot be made: test the field, add a fallback with ??, or require it or give it a default in the XRD`
    if (place) findings.set(origin.node, warningAt(place, 'optional', message))
  }
  return [...findings.values()]
}

/** Whether an XR that has the parent of this member of the composite may lack the member itself. */
export function isOptional(xr: Schema | undefined, member: Member): boolean {
  const [root, ...path] = member[0] === 'observed' ? member.slice(1) : member
  const key = path.pop()
  if (root !== 'spec' || key === undefined || key === ANY) return false
  const parent = path.reduce(
    (schema, step) => schema?.items ?? schema?.properties?.get(step) ?? schema?.rest,
    xr?.properties?.get('spec'),
  )
  const field = parent?.properties?.get(key) ?? (parent?.rest?.type && !(key in Object.prototype) && parent.rest)
  if (!parent || !field || field.default !== undefined || parent.required?.includes(key)) return false
  // A CEL rule that speaks of the field may require it whenever the script gets this far.
  return !parent.rules?.some(({ rule, message }) => `${rule} ${message}`.split(/\W+/).includes(key))
}
