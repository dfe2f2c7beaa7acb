import { metadataOf } from '@crossweave/resource'
import type { Lookup, MultiResolutionRequest, Reference, ResolutionRequest, Selector } from './model.ts'

export type AnyRequest = ResolutionRequest & MultiResolutionRequest

/** What a request comes to once its policies are applied. */
export type Plan = { by: 'nothing' | 'references'; references: Reference[] } | { by: 'selector'; selector: Selector }

/**
 * The objects that resolving this request needs. There are none if the referrer is being deleted, if there is neither
 * reference nor selector, or if the value is set and the policy is not `Always`.
 */
export function lookupsFor(request: ResolutionRequest | MultiResolutionRequest): Lookup[] {
  const plan = planFor(request)
  if (plan.by === 'selector') return [selectorLookup(request, plan.selector)]
  return plan.by === 'references' ? plan.references.map((reference) => referenceLookup(request, reference)) : []
}

export function planFor(request: AnyRequest): Plan {
  const { from, selector, reference, currentValue, currentValues } = request
  const references = reference ? [reference] : [...(request.references ?? [])]
  if (metadataOf(from).deletionTimestamp) return { by: 'nothing', references }
  if (selector?.policy?.resolve === 'Always') return { by: 'selector', selector }

  // Beside a selector, the policies of the references do not count.
  const always = !selector && references.some(({ policy }) => policy?.resolve === 'Always')
  if ((currentValue || currentValues?.length) && !always) return { by: 'nothing', references }
  if (references.length > 0) return { by: 'references', references }
  return selector ? { by: 'selector', selector } : { by: 'nothing', references }
}

export function referenceLookup(request: AnyRequest, { name, namespace }: Reference): Lookup {
  if (!name || typeof name !== 'string') throw new TypeError(`the reference to a ${request.to.kind} has no name`)
  return { ...scope(request, namespace), name }
}

export function selectorLookup(request: AnyRequest, { matchLabels, namespace }: Selector): Lookup {
  return { ...scope(request, namespace), matchLabels: matchLabels ?? {} }
}

function scope({ from, to }: AnyRequest, written: string | undefined) {
  const namespace = written || metadataOf(from).namespace
  return { apiVersion: to.apiVersion, kind: to.kind, ...(namespace && { namespace }) }
}
