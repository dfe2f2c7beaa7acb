import { isUsage, type Read } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import type { EvaluatedResource, Output } from '../evaluation.ts'
import { describeRead, keyOf } from '../reads.ts'
import { StepError } from '../step-error.ts'
import type { Deciding } from './deciding.ts'
import { Live } from './live.ts'
import { exemptForProgress } from './progress.ts'
import { LIVE_RESOURCE, NEW_RESOURCE } from './rules.ts'

/** Puts the script's resources into desired state, as far as they are certain. */
export function decideResources(deciding: Deciding): void {
  const { request, response, evaluation } = deciding
  const fresh: [EvaluatedResource, Output][] = []
  for (const resource of evaluation.resources.values()) {
    const { key, isComposed, ready } = resource
    const output = isComposed ? (resource.output ?? frozenOutput(deciding, resource)) : undefined
    const live = request.observed.resources.get(key)
    if (!isComposed) {
      response.desired.resources.delete(key)
    } else if (output === undefined) {
      const earlier = request.desired.resources.get(key)
      if (earlier !== undefined && earlier.ready !== ready) {
        response.desired.resources.set(key, {
          resource: earlier.resource,
          connectionDetails: earlier.connectionDetails,
          ready,
        })
      }
    } else if (live === undefined) {
      fresh.push([resource, output])
    } else {
      emit(deciding, resource, output, updateOf(deciding, resource, output, new Live(request, live.resource)))
    }
  }

  const awaited = new Map<string, Read[]>()
  for (const [resource, output] of fresh) {
    const guesses = guessesAbout(deciding, resource, output)
    if (guesses.length > 0) awaited.set(resource.key, guesses)
  }
  const left = exemptForProgress(deciding, awaited)
  for (const [resource, output] of fresh) {
    const mayBeMoved = resource.lifecycle?.mayMove === true && hasStray(deciding, output.json.kind)
    if (mayBeMoved) deciding.outcome.mayBeMoved.push(resource.key)
    const verdict = deciding.outcome.verdicts.of(NEW_RESOURCE, {
      key: resource.key,
      mayBeMoved,
      isHeldEarlier: resource.heldEarlier,
      hasBlockers: resource.blockers.length > 0,
      hasUnknowns: output.holes.some(({ missing }) => missing.length > 0),
      awaitsGuess: left.has(resource.key),
    })
    if (verdict === 'create') emit(deciding, resource, output, output.json)
    else hold(deciding, resource, output, left.get(resource.key) ?? [])
  }
}

function hasStray({ request, evaluation }: Deciding, kind: unknown): boolean {
  return [...request.observed.resources].some(
    ([key, { resource }]) => !evaluation.resources.get(key)?.isComposed && resource.stringAt('kind') === kind,
  )
}

/** Code that cannot be followed might have changed what an earlier step desired, too. */
function frozenOutput({ request, draft }: Deciding, { key }: EvaluatedResource): Output | undefined {
  const json = draft.freezes.length > 0 ? request.desired.resources.get(key)?.resource.toJSON() : undefined
  if (json === undefined || isUsage({ apiVersion: String(json.apiVersion), kind: String(json.kind) })) return undefined
  return { json, holes: [], skipped: [], guards: [], carried: [] }
}

function updateOf({ draft, outcome }: Deciding, resource: EvaluatedResource, output: Output, live: Live): JsonObject {
  const { key, guessed } = resource
  const verdict = outcome.verdicts.of(LIVE_RESOURCE, {
    key,
    isFrozen: draft.isFrozen,
    isRepairable: draft.isFrozen && draft.isRepairable(key),
    isKindGuessed: guessed.length > 0 && output.json.kind !== live.observed.get('kind'),
  })
  if (output.holes.length > 0) {
    outcome.addWaits(key, guessed)
    outcome.addHoles(key, [], output.holes, (guess) => !guessed.includes(guess))
    if (resource.unknownsFatal) outcome.fatal.push(key)
  }
  if (draft.isFrozen) outcome.frozen.push(key)
  if (verdict === 'keep') {
    outcome.carryKept(['resources', key], draft.causes())
    return live.applied()
  }
  const overruled = output.guards.length > 0 ? live.overruled(output) : []
  for (const { path, reads } of overruled) outcome.carryKept(['resources', key, ...path], reads)
  const json = live.fill(output.json, overruled.length > 0 ? [...output.holes, ...overruled] : output.holes)
  if (resource.keepsExternalName) live.keepExternalName(json)
  return json
}

/** The guesses that bear on a new resource. Those that an earlier step has let it pass are not asked again. */
function guessesAbout({ request, evaluation, draft }: Deciding, resource: EvaluatedResource, output: Output): Read[] {
  if (!draft.isFrozen && resource.guessed.length + output.holes.length + output.skipped.length === 0) return []
  const { frozen = [], carried = [] } = evaluation.earlier
  const inherited = frozen.flatMap(({ reads }) => reads)
  const own = [...output.holes, ...output.skipped].flatMap(({ guessed }) => guessed)
  const all = [...new Set([...resource.guessed, ...own, ...draft.freezes.flatMap(({ reads }) => reads), ...inherited])]
  if (resource.replaced || !request.desired.resources.has(resource.key)) return all
  const ofResource = carried.filter(({ path }) => path[0] === 'resources' && path[1] === resource.key)
  const passed = new Set(
    [...inherited, ...ofResource.flatMap(({ reads }) => reads.filter(({ unknown }) => unknown))].map(keyOf),
  )
  return all.filter((read) => keyOf(read) === undefined || !passed.has(keyOf(read)))
}

function emit(
  { request, response, outcome }: Deciding,
  resource: EvaluatedResource,
  output: Output,
  json: JsonObject,
): void {
  const { key, ready, replaced } = resource
  const earlier = replaced ? undefined : request.desired.resources.get(key)
  if (earlier === undefined && (typeof json.apiVersion !== 'string' || typeof json.kind !== 'string')) {
    const lacks = typeof json.kind === 'string' ? 'apiVersion' : 'kind'
    throw new StepError(
      `Resource "${key}" has no ${lacks}. Start it with this.resources[${JSON.stringify(key)}](apiVersion, kind)`,
    )
  }
  response.desired.resources.set(key, { resource: json, connectionDetails: earlier?.connectionDetails, ready })
  for (const carried of output.carried) outcome.carried.push(carried)
}

function hold({ response, outcome }: Deciding, resource: EvaluatedResource, output: Output, guesses: Read[]): void {
  const { key, type, guessed, blockers, preview } = resource
  const { apiVersion, kind } = output.json
  response.desired.resources.delete(key)
  outcome.held.push({ resource: key, ...(type ?? { apiVersion: String(apiVersion), kind: String(kind) }) })
  if (resource.heldEarlier) return
  const holes = [...output.holes, ...output.skipped]
  const left = new Set(guesses)
  const ofFields = new Set<Read>(holes.flatMap((hole) => hole.guessed).filter((guess) => !guessed.includes(guess)))
  // What a field waits for is told of that field alone.
  const told = new Set([...ofFields, ...holes.flatMap(({ missing }) => missing)].map(describeRead))
  outcome.addWaits(key, [...blockers, ...guesses.filter((guess) => !told.has(describeRead(guess)))])
  outcome.addHoles(key, [], holes, (guess) => ofFields.has(guess) && left.has(guess))
  outcome.previews.set(key, preview ?? output.json)
  // A preview is masked as the resource would be.
  outcome.carried.push(...output.carried.filter(({ reads }) => reads.some(({ secret, unknown }) => secret && !unknown)))
}
