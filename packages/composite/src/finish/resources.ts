import { type FunctionResponse, type JsonObject, Ready, toJson } from '@crossweave/proto'
import { getField, lastApplied, setField } from '@crossweave/resource'
import { Label, labelOf, type Path, raw } from '@crossweave/tracking'
import type { Composed } from '../members/composed.ts'
import { EXTERNAL_NAME } from '../members/observed.ts'
import { describeUnknown } from '../members/public-text.ts'
import { isAwaited, isUnresolved, type Pass } from '../pass.ts'
import { StepError } from '../run/find-class.ts'
import { fillHoles } from './keep.ts'
import type { Outcome } from './outcome.ts'
import { type Rendered, render } from './render.ts'

/** Puts the script's resources into desired state, but for new ones that must wait. */
export function settleResources(pass: Pass, response: FunctionResponse, outcome: Outcome): void {
  const { resources } = response.desired
  const autoReady = pass.setting('autoReady')
  // A script that stopped halfway may have written half of a resource.
  const interrupted = pass.t.interruptions.reduce((label, { cause }) => label.join(cause), Label.NONE)
  const doubtful: [Composed, Rendered][] = []
  for (const key of pass.request.desired.resources.keys()) pass.resource(key)
  for (const { resource } of pass.earlier.held ?? []) pass.resource(resource)

  const emit = (resource: Composed, json: JsonObject) => {
    resources.set(resource.key, {
      resource: requireType(resource, json),
      connectionDetails: resource.earlier?.connectionDetails,
      ready: readinessOf(resource, autoReady),
    })
  }
  for (const resource of pass.resources.values()) {
    const { key, earlier, live } = resource
    if (!resource.isComposed) {
      resources.delete(key)
      continue
    }
    if (earlier !== undefined && !resource.isOpen && resource.dependencies === undefined) {
      const ready = readinessOf(resource, autoReady)
      if (ready !== earlier.ready)
        resources.set(key, { resource: earlier.resource, connectionDetails: earlier.connectionDetails, ready })
      continue
    }
    // A new resource cannot wait for its own status.
    const accept = live === undefined ? (label: Label) => waitsOnlyFor(resource, label) : undefined
    const rendered = render(pass.t, resource.desired, { accept })
    outcome.addEdges(resource, rendered.fields)
    if (rendered.skipped.length > 0) outcome.skipped.set(key, rendered.skipped)
    if (interrupted.waiting) rendered.holes.push({ path: [], keep: [], label: interrupted, usable: true })
    if (live !== undefined) {
      emit(resource, updateOf(resource, rendered, outcome))
      continue
    }
    const blockers = blockersOf(resource)
    if (rendered.holes.length === 0 && !blockers.waiting && !resource.heldEarlier) emit(resource, rendered.json)
    else if (!blockers.waiting && !resource.heldEarlier && rendered.holes.every(({ usable }) => usable))
      doubtful.push([resource, rendered])
    else hold(resource, rendered, blockers, response, outcome)
  }

  // A default that a skipped branch overrides is in doubt too, unless the branch's test needs this resource to exist.
  for (const [resource, rendered] of doubtful) {
    const tested = rendered.holes.flatMap(({ label }) =>
      label.influences.filter(isAwaited).map(({ source }) => source.owner),
    )
    const users = dependentsOf(resource.key, outcome)
    if (tested.some((owner) => users.has((owner as Composed).key)))
      emit(resource, render(pass.t, resource.desired, { accept: () => true }).json)
    else hold(resource, rendered, Label.NONE, response, outcome)
  }
}

export function readinessOf(resource: Composed, autoReady: boolean): Ready {
  const stated = resource.statedReady
  if (stated !== undefined)
    return raw(stated) && !isUnresolved(resource.pass.t, labelOf(stated)) ? Ready.TRUE : Ready.FALSE
  return (raw(resource.settings?.autoReady) ?? autoReady) && resource.observedReady ? Ready.TRUE : Ready.UNSPECIFIED
}

/** The keys that use `key`, directly or not. */
export function dependentsOf(key: string, { edges }: Outcome): Set<string> {
  const users = new Map<string, string[]>()
  for (const { by, of } of edges)
    if ('resource' in of && users.get(of.resource)?.push(by) === undefined) users.set(of.resource, [by])
  const found = new Set([key])
  for (const used of found) for (const user of users.get(used) ?? []) found.add(user)
  return found
}

function waitsOnlyFor(resource: Composed, label: Label): boolean {
  return label.influences.every((influence) => !isAwaited(influence) || influence.source.owner === resource)
}

/** What a new resource waits for besides its fields. */
function blockersOf(resource: Composed): Label {
  const { control, dependencies = [] } = resource
  const guessed = waitsOnlyFor(resource, control)
    ? Label.NONE
    : control.map((influence) => (isAwaited(influence) ? influence.source.label('waiting', true) : Label.NONE))
  return dependencies.reduce((label, { condition }) => label.join(labelOf(condition())), guessed)
}

function hold(
  resource: Composed,
  { json, holes }: Rendered,
  blockers: Label,
  response: FunctionResponse,
  outcome: Outcome,
): void {
  const { key, pass, heldEarlier } = resource
  const { apiVersion, kind } = heldEarlier ? resource.desired : json
  response.desired.resources.delete(key)
  outcome.held.push({
    resource: key,
    ...(typeof apiVersion === 'string' && { apiVersion }),
    ...(typeof kind === 'string' && { kind }),
  })
  if (heldEarlier) return
  outcome.addWaits(key, undefined, blockers)
  for (const { path, label } of holes) outcome.addWaits(key, path, label, resource.control)
  if (!pass.options.renderUnknowns) return
  const accept = (label: Label) =>
    label.influences.every((influence) => !isAwaited(influence) || resource.control.influences.includes(influence))
  outcome.previews.set(key, render(pass.t, resource.desired, { accept, fill: describeUnknown }).json)
}

function updateOf(resource: Composed, rendered: Rendered, outcome: Outcome): JsonObject {
  const { control, live, pass } = resource
  // Under a new kind the host would abandon the old object.
  if (isUnresolved(pass.t, control) && rendered.json.kind !== live?.resource.get('kind')) {
    rendered.holes.push({ path: [], keep: [], label: control, usable: false })
  }
  const json = rendered.holes.length === 0 ? rendered.json : keepObserved(resource, rendered, outcome)
  if (resource.externalNameWasRead) keepExternalName(resource, json)
  return json
}

/** `if (!r.externalName) r.externalName = …` writes it only once, and without it a provider would create a second one. */
function keepExternalName(resource: Composed, json: JsonObject): void {
  const isTracked = resource.live?.resource.listAt('metadata', 'managedFields') !== undefined
  const applied =
    isTracked && getField(json, EXTERNAL_NAME) === undefined ? getField(keptObject(resource), EXTERNAL_NAME) : undefined
  if (applied !== undefined) setField(json, EXTERNAL_NAME, applied)
}

/** A live resource is never dropped for an unknown: each such field stays as it is. */
function keepObserved(resource: Composed, { json, holes }: Rendered, outcome: Outcome): JsonObject {
  const { key, control } = resource
  outcome.addWaits(key, undefined, control)
  for (const { path, label } of holes) outcome.addWaits(key, path, label, control)
  for (const { path, keep, label } of holes)
    outcome.carryUnknown(['resources', key, ...path.slice(0, keep.length)], label)
  if (resource.setting('unknownsFatal')) outcome.fatal.push(key)
  let applied: JsonObject | undefined
  return fillHoles(json, holes, (path: Path) => {
    const observed = path.length === 0 ? {} : toJson(resource.live?.resource.at(...path))
    if (observed !== undefined && typeof observed !== 'object') return observed
    // Of a map or a list, only what we applied: the rest belongs to the provider.
    applied ??= keptObject(resource)
    if (path.length === 0) return applied
    if (path[0] === 'stringData') return getField(applied, path) ?? getField(decodedData(resource), path)
    return getField(applied, path) ?? (Array.isArray(observed) ? observed : undefined)
  })
}

/** What Crossplane last applied to a live resource, as a step would desire it. */
export function keptObject({ live, pass }: Composed): JsonObject {
  const applied = lastApplied((live as NonNullable<typeof live>).resource)
  // The host adds a namespaced XR's namespace by itself, and one that is written changes the keys of Usages.
  if (pass.xr.stringAt('metadata', 'namespace')) delete (applied.metadata as JsonObject).namespace
  return applied
}

/** The API server keeps a Secret's `stringData` in `data`. */
function decodedData({ live }: Composed): JsonObject {
  const data = live?.resource.structAt('data')?.entries() ?? []
  const texts = data.map(([key, encoded]) => [key, Buffer.from(String(encoded), 'base64').toString()])
  return texts.length === 0 ? {} : { stringData: Object.fromEntries(texts) }
}

function requireType({ key, earlier }: Composed, json: JsonObject): JsonObject {
  if (earlier !== undefined || (typeof json.apiVersion === 'string' && typeof json.kind === 'string')) return json
  const lacks = typeof json.kind === 'string' ? 'apiVersion' : 'kind'
  throw new StepError(
    `Resource "${key}" has no ${lacks}. Start it with this.resources[${JSON.stringify(key)}](apiVersion, kind)`,
  )
}
