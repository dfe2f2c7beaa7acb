import { DEFAULT_LIMITS, withLimits } from '@crossweave/go-text'
import { parseDuration } from '@crossweave/go-text/sprig'
import { type FunctionRequest, type FunctionResponse, responseTo } from '@crossweave/proto'
import { Draft } from './draft.ts'
import { readTemplateInput } from './input.ts'
import { readManifests } from './manifests.ts'
import { render } from './render.ts'

const TTL_ANNOTATION = 'gotemplating.fn.crossplane.io/ttl'

/** crossplane-contrib/function-go-templating. It throws a `Refusal` for what it does not support. */
export function goTemplating(request: FunctionRequest): FunctionResponse {
  const input = readTemplateInput(request)
  const rendered = render(input, request)
  // All the documents share one allowance, which their aliases could otherwise each use up.
  const manifests = withLimits(DEFAULT_LIMITS, () => readManifests(rendered))
  const draft = new Draft(request, responseTo(request, ttlOf(request, input.ttl)))
  for (const manifest of manifests) draft.add(manifest)
  return draft.finish()
}

/** The XR's annotation wins. One that is no duration means no caching, while such a `ttl` means the default. */
function ttlOf(request: FunctionRequest, ttl: string): number | undefined {
  const annotation = request.observed.composite?.resource.stringAt('metadata', 'annotations', TTL_ANNOTATION)
  const nanos = annotation === undefined ? parseDuration(ttl) : (parseDuration(annotation) ?? 0n)
  return nanos === undefined ? undefined : Number(nanos) / 1e9
}
