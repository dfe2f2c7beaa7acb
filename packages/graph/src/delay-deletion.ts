import { type JsonObject, Ready, Severity } from '@crossweave/proto'
import { lastApplied, setField } from '@crossweave/resource'
import { append } from './collections.ts'
import { annotationOf, formatIdentity, type Identity, idOf, parseIdentity } from './identity.ts'
import type { LiveUsage } from './inventory.ts'
import { isGone } from './lookups.ts'
import type { Protection } from './protection.ts'
import { isUsage } from './usage.ts'

/**
 * A dropped Usage is no longer observed, yet refuses deletions until it has really gone. Functions keep no state, so
 * the resource it protected remembers it in this annotation: one `group/version/kind/namespace/name` a line.
 */
const AWAITS_ANNOTATION = 'crossweave.fn.crossplane.io/awaits-usages'

/** Keeps the annotation well inside Kubernetes' limit. Further Usages go in a later reconcile. */
const MAX_AWAITED = 500

/** Keeps dropped resources in desired state for as long as a Usage would refuse their deletion. */
export class DelayedDeletions {
  readonly #protection: Protection
  readonly #awaited = new Map<string, Identity[]>()
  readonly #blockers = new Map<string, string[]>()
  readonly #stuck: string[] = []

  constructor(protection: Protection) {
    this.#protection = protection
    const { inventory, request, response } = protection
    let observed: Set<string> | undefined
    for (const key of inventory.live.keys()) {
      if (protection.isWanted(key)) continue
      for (const usage of parseAwaited(annotationOf(inventory.observed(key), AWAITS_ANNOTATION))) {
        // One that is observed again is judged afresh.
        observed ??= new Set([...inventory.usages.values()].map(idOf))
        if (!observed.has(idOf(usage)) && !isGone(request, response, usage)) append(this.#awaited, key, usage)
      }
    }
  }

  /** Notes a Usage of `ofKey` that stays. `stuck` means that waiting will not help. */
  blockedBy(ofKey: string | undefined, why: string, stuck = false): void {
    if (!this.#isDropped(ofKey)) return
    append(this.#blockers, ofKey, why)
    if (stuck) this.#stuck.push(`${ofKey} (${why})`)
  }

  /** Notes a Usage of `ofKey` that is dropped now. False if it has to wait its turn. */
  release(ofKey: string | undefined, usage: LiveUsage): boolean {
    if (!this.#isDropped(ofKey)) return true
    if ((this.#awaited.get(ofKey)?.length ?? 0) >= MAX_AWAITED) return false
    append(this.#awaited, ofKey, usage)
    return true
  }

  /** Puts the resources back, as they were last applied, and returns their keys. */
  apply(): string[] {
    const { inventory, response, report } = this.#protection
    const keys = [...new Set([...this.#awaited.keys(), ...this.#blockers.keys()])].sort()
    for (const key of keys) {
      const observed = inventory.observed(key)
      if (!observed) continue
      const resource: JsonObject = inventory.desired(key)?.toJSON() ?? lastApplied(observed)
      setAwaited(resource, this.#awaited.get(key) ?? [])
      // Had it been deleted at once, it would not have counted against the XR's readiness either.
      const ready = response.desired.resources.get(key)?.ready ?? Ready.TRUE
      response.desired.resources.set(key, { resource, ready })
    }
    report(Severity.WARNING, 'StillInUse', 'No longer composed, but kept while in use', this.#stuck)
    const waiting = keys.map(
      (key) => `${key} (${this.#blockers.get(key)?.sort()[0] ?? 'its Usages are being deleted'})`,
    )
    if (this.#stuck.length === 0) report(Severity.NORMAL, 'DeletingInOrder', 'Waiting to delete', waiting)
    return keys
  }

  #isDropped(key: string | undefined): key is string {
    return key !== undefined && !this.#protection.isWanted(key)
  }
}

function parseAwaited(text: string | undefined): Identity[] {
  return (text?.split('\n', MAX_AWAITED) ?? []).flatMap((line) => parseIdentity(line) ?? []).filter(isUsage)
}

function setAwaited(resource: JsonObject, usages: readonly Identity[]): void {
  const lines = usages.map(formatIdentity)
  if (lines.length > 0) {
    setField(resource, ['metadata', 'annotations', AWAITS_ANNOTATION], lines.sort().join('\n'))
    return
  }
  const metadata = resource.metadata as { annotations?: JsonObject } | undefined
  if (!metadata?.annotations || !(AWAITS_ANNOTATION in metadata.annotations)) return
  delete metadata.annotations[AWAITS_ANNOTATION]
  if (Object.keys(metadata.annotations).length === 0) delete metadata.annotations
}
