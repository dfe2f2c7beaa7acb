import { type FunctionRequest, type FunctionResponse, Ready } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'
import type { Identity } from '../identity.ts'
import type { Inventory } from '../inventory.ts'
import type { ProtectOptions } from '../options.ts'
import { place, usesV2 } from '../placement.ts'
import { runAgainSoon } from '../ttl.ts'
import { withMarks } from './marks.ts'

export type GuardOptions = Pick<ProtectOptions, 'crossplaneV1' | 'usageVersion'>

export const guardKey = (key: string): string => `${key}~guard`

const HOW_TO_GO_ON = 'set protect = false in the script, and let the XR reconcile'

/**
 * Adds a guard for each protected key: a Usage with no dependent, for which the webhook refuses every deletion. Guards
 * go with the XR, so the XR gets one too, and so does its claim.
 */
export function addGuards(
  request: FunctionRequest,
  response: FunctionResponse,
  inventory: Inventory,
  keys: readonly string[],
  options: GuardOptions,
): void {
  if (keys.length === 0) return
  const v2 = usesV2(request, inventory, options)
  const add = (key: string, of: Identity | undefined, reason: string, canBeV2 = v2) => {
    const live = request.observed.resources.get(key)?.resource
    const placement = of && place(of, of, inventory.xrNamespace, canBeV2)
    if (!of || typeof placement !== 'object') return
    const { namespace, ...type } = placement
    const usage = {
      // Under another kind, Crossplane would abandon the live guard, which would then refuse for ever.
      apiVersion: live?.stringAt('apiVersion') ?? type.apiVersion,
      kind: live?.stringAt('kind') ?? type.kind,
      metadata: { namespace: inventory.xrNamespace ? undefined : namespace },
      spec: { of: { apiVersion: of.apiVersion, kind: of.kind, resourceRef: { name: of.name } }, reason },
    }
    const isReady = live !== undefined && findCondition(live, 'Ready')?.status === 'True'
    response.desired.resources.set(key, {
      resource: withMarks(usage, { guard: true }),
      ready: isReady ? Ready.TRUE : Ready.UNSPECIFIED,
    })
    if (!isReady) runAgainSoon(response)
  }

  for (const key of keys) {
    const of = inventory.live.get(key)
    // Crossplane v1 composes nothing that is namespaced.
    add(
      guardKey(key),
      of,
      `It is protected. To delete it, ${HOW_TO_GO_ON}`,
      v2 || (!!of?.namespace && !options.crossplaneV1),
    )
  }
  const reason = `It has protected resources. To delete it, ${HOW_TO_GO_ON}`
  add('~guard', inventory.xr, reason)
  add('~claim-guard', claimOf(request), reason, v2 || request.observed.resources.has('~claim-guard'))
}

function claimOf({ observed }: FunctionRequest): Identity | undefined {
  const ref = observed.composite?.resource.structAt('spec', 'claimRef')
  const [apiVersion, kind, namespace, name] = ['apiVersion', 'kind', 'namespace', 'name'].map((field) =>
    ref?.stringAt(field),
  )
  return apiVersion && kind && name ? { apiVersion, kind, namespace, name } : undefined
}
