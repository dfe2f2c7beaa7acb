import type { JsonObject } from '@crossweave/proto'
import {
  lookupsFor,
  type MultiResolutionRequest,
  ResolutionError,
  type ResolutionRequest,
  resolve,
  resolveMultiple,
} from '@crossweave/reference'
import { parseFieldPath } from '@crossweave/resource'
import {
  contentsLabel,
  Label,
  labelOf,
  listOf,
  Missing,
  marked,
  opaque,
  operations,
  raw,
  refusal,
  write,
} from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { EXTERNAL_NAME } from '../reads.ts'
import { HARMLESS, method, optionsOf, typeArguments } from './hosts.ts'
import { blankError, requirePublicKey } from './public-text.ts'
import type { RequiredHost } from './required-host.ts'
import { rootOf } from './subject.ts'

/** `this.resolve(…)` and, when `many`, `this.resolveAll(…)`. */
export function resolveMethod(pass: Pass, many: boolean): object {
  return method(pass, (args) => resolveReference(pass, args, many), HARMLESS)
}

function resolveReference(pass: Pass, [key, first, second, given]: unknown[], many: boolean): unknown {
  const { t } = pass
  const [valueName, refName] = many ? (['values', 'refs'] as const) : (['value', 'ref'] as const)
  const options = optionsOf(pass, given, [valueName, refName, 'selector', 'extract'])
  const { apiVersion, kind } = typeArguments(pass, first, second)
  const inputs = [key, apiVersion, kind, options[valueName], options[refName], options.selector]
  const label = inputs.reduce<Label>((all, input) => all.join(contentsLabel(t, input)), Label.NONE)
  if (label.waiting) return opaque(label)
  if (label.blank) throw refusal(pass.t, blankError(label, 'a reference'))
  requirePublicKey(pass, labelOf(key), "A reference's key")

  const [name, to, of, current, reference, selector] = JSON.parse(JSON.stringify(inputs.map(raw))).map(
    (input: unknown) => input ?? undefined,
  )
  const request: ResolutionRequest & MultiResolutionRequest = {
    from: { metadata: pass.xr.structAt('metadata')?.toJSON() ?? {} },
    to: { apiVersion: to, kind: of },
    selector,
    ...(many ? { currentValues: current, references: reference } : { currentValue: current, reference }),
  }
  const lookups = lookupsFor(request).map(({ name: matchName, matchLabels, ...where }, index) => {
    const requirement = pass.requirement(index === 0 ? name : `${name}-${index}`)
    for (const [field, value] of Object.entries({ ...where, matchName, matchLabels }))
      write(t, requirement.fields, field, value)
    return requirement.lookup
  })
  const unanswered = lookups.find(({ found }) => found === undefined)
  if (unanswered !== undefined) return marked(new Missing(unanswered.absent), label)

  const candidates = new Map(
    lookups.flatMap(({ found }) => found ?? []).map((host) => [host.resource.resource.toJSON(), host]),
  )
  const extracted = new Map<JsonObject | undefined, unknown>()
  request.extract = (object) => {
    if (!extracted.has(object))
      extracted.set(object, extract(pass, candidates.get(object) as RequiredHost, options.extract))
    const value = extracted.get(object)
    return labelOf(value).waiting || raw(value) == null ? undefined : String(raw(value))
  }
  const sourced = (value: unknown, object: JsonObject | undefined) =>
    marked(value, labelOf(extracted.get(object)).join(label))
  try {
    if (!many) {
      const { value, source } = resolve(request, [...candidates.keys()])
      return sourced(value, source)
    }
    const { values, sources } = resolveMultiple(request, [...candidates.keys()])
    return listOf(
      t,
      values.map((value, index) => sourced(value, sources[index])),
    )
  } catch (error) {
    if (!(error instanceof ResolutionError)) throw error
    const lacking = [...extracted.values()].map(labelOf).find(({ waiting }) => waiting)
    const about = `reference ${name}${label.secret ? '' : ` (${error.message})`}`
    return opaque(label.join(lacking ?? rootOf({ requirement: name }, about, false).label('waiting')))
  }
}

function extract({ t }: Pass, host: RequiredHost, how: unknown): unknown {
  if (raw(how) === undefined) return host.observed.text(EXTERNAL_NAME)
  if (typeof raw(how) !== 'string') return operations.call(t, how, undefined, [host.proxy], 'extract')
  return parseFieldPath(raw(how) as string).reduce((value, key) => operations.get(t, value, key), host.observed.whole())
}
