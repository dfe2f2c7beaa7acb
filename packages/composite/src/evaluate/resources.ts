import { Ready } from '@crossweave/proto'
import { Label, labelOf, operations, raw } from '@crossweave/tracking'
import type { EvaluatedResource } from '../evaluation.ts'
import type { Composed } from '../members/composed.ts'
import { describeUnknown } from '../members/public-text.ts'
import type { Pass } from '../pass.ts'
import { type Doubts, isUncertain } from './doubts.ts'
import type { Edges } from './edges.ts'
import { addLifecycle, doubtLifecycle } from './lifecycle.ts'
import { normalizeMetadata } from './metadata.ts'
import { render } from './render.ts'

export function evaluateResources(pass: Pass, doubts: Doubts, edges: Edges): Map<string, EvaluatedResource> {
  for (const key of [...pass.request.desired.resources.keys(), ...pass.heldEarlier()]) pass.resource(key)
  for (const { label } of pass.newKeys) {
    doubts.restOn(label)
    for (const key of pass.request.observed.resources.keys()) pass.resource(key)
  }
  const defaults = { autoReady: pass.setting('autoReady'), unknownsFatal: pass.setting('unknownsFatal') }
  const evaluated = new Map<string, EvaluatedResource>()
  for (const resource of pass.resources.values()) {
    const hasLifecycle = resource.lifecycle !== undefined || resource.settings?.protect !== undefined
    if (hasLifecycle) doubtLifecycle(resource, doubts)
    const { key, isComposed, control, settings, dependencies } = resource
    const perhaps = isComposed ? Label.NONE : resource.perhaps
    doubts.restOn(isComposed ? control : resource.skippedBy)
    const autoReady = Boolean(raw(settings?.autoReady) ?? defaults.autoReady)
    const result: EvaluatedResource = {
      key,
      isComposed,
      output: undefined,
      replaced: resource.replaced,
      heldEarlier: resource.heldEarlier,
      guessed: doubts.waitsOf(control),
      skippedBy: doubts.causesOf(perhaps),
      blockers: doubts.waitsOf(
        dependencies?.reduce((all, { condition }) => all.join(labelOf(condition())), Label.NONE) ?? Label.NONE,
      ),
      ready: readinessOf(resource, autoReady),
      autoReady,
      usages: usagesOf(settings?.usages),
      unknownsFatal: Boolean(raw(settings?.unknownsFatal) ?? defaults.unknownsFatal),
      keepsExternalName: resource.externalNameWasRead,
    }
    const isUntouched =
      resource.earlier !== undefined && !resource.isOpen && dependencies === undefined && !hasLifecycle
    if (isComposed && !isUntouched) addOutput(result, resource, doubts, edges)
    if (hasLifecycle) addLifecycle(result, resource, doubts)
    evaluated.set(key, result)
  }
  return evaluated
}

function addOutput(result: EvaluatedResource, resource: Composed, doubts: Doubts, edges: Edges): void {
  const { key, pass, desired, control } = resource
  const options = { name: `resource "${key}"`, prefix: ['resources', key], isResource: true }
  const { output, fields } = render(pass.t, desired, doubts, options)
  edges.add(resource, fields)
  result.output = output
  if (normalizeMetadata(output.json, options.name)) result.keepsExternalName = true
  if (resource.live !== undefined) return
  const [apiVersion, kind] = ['apiVersion', 'kind'].map((field) => publicField(resource, field))
  result.type = { ...(apiVersion && { apiVersion }), ...(kind && { kind }) }
  if (!pass.options.renderUnknowns || output.holes.length === 0) return
  // A resource that is composed on a guess is shown as that guess has it.
  const fill = (label: Label) => (isUncertain(label.without(control)) ? describeUnknown(label) : undefined)
  result.preview = render(pass.t, desired, doubts, { ...options, fill }).output.json
}

function publicField({ pass: { t }, desired }: Composed, field: string): string | undefined {
  const stored = desired[field]
  if (typeof stored === 'string' && t.shadows.get(desired)?.slots === undefined) return stored
  const value = operations.get(t, desired, field)
  const text = raw(value)
  return typeof text === 'string' && !labelOf(value).secret && labelOf(value).onlyGuessed ? text : undefined
}

function readinessOf(resource: Composed, autoReady: boolean): Ready {
  const stated = resource.statedReady
  if (stated !== undefined) return raw(stated) && !isUncertain(labelOf(stated)) ? Ready.TRUE : Ready.FALSE
  return autoReady && resource.observedReady ? Ready.TRUE : Ready.UNSPECIFIED
}

/** To take protection away is a removal, which a guess may not make. */
function usagesOf(setting: unknown): boolean | undefined {
  if (raw(setting) == null) return undefined
  return Boolean(raw(setting)) || (isUncertain(labelOf(setting)) ? undefined : false)
}
