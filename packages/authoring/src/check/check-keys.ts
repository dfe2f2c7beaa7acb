import type { RunFunction } from '@crossweave/pipeline'
import { describePlace, type Finding, warningAt } from './finding.ts'
import type { Effect, Start, Write } from './flow/effects.ts'
import type { Trace } from './flow/trace.ts'
import { ANY, originId } from './flow/values.ts'
import type { Rehearsal } from './rehearse.ts'
import { type Restart, watchStarts } from './watch-starts.ts'

/** A start, and what is written to its resource until the next. */
interface Life {
  start: Start
  writes: Write[]
}

/**
 * Keys that one step starts twice, which drops what it wrote first. The trace shows those that are spelt out, for any
 * XR, and a rehearsal those that are computed. Starting an earlier step's key is how a later one replaces it.
 */
export async function checkKeys(rehearsals: Rehearsal[], traces: ReadonlyMap<string, Trace>, run: RunFunction) {
  const findings = new Map<string, Finding>()
  for (const [name, trace] of traces) {
    const restarts = [...restartsIn(trace.effects)]
    // In a made-up XR, two fields are equal for no reason.
    const calls = rehearsals
      .filter(({ origin }) => origin !== 'made up')
      .flatMap(({ calls }) => calls.filter(({ step }) => step.name === name))
    for (const call of calls) restarts.push(...(await watchStarts(trace, call, run)))
    const seen = new Set<string>()
    for (const restart of restarts) {
      const finding = seen.has(restart.key) ? undefined : findingOf(restart, trace)
      seen.add(restart.key)
      const id = `${finding?.file}:${finding?.line}:${finding?.column}`
      if (finding && !findings.has(id)) findings.set(id, finding)
    }
  }
  return [...findings.values()]
}

function* restartsIn(effects: readonly Effect[]): Iterable<Restart> {
  const lives = new Map<string, Life[]>()
  const pairs: { first: Life; second: Life }[] = []
  for (const effect of effects) {
    if (effect.type === 'remove' && effect.key === ANY) lives.clear()
    if (effect.type === 'remove') lives.delete(effect.key)
    if (effect.type === 'write' && effect.member[0] === 'resources' && effect.member[2] !== 'name') {
      for (const { writes } of lives.get(effect.member[1] ?? ANY)?.slice(-1) ?? []) writes.push(effect)
    }
    if (effect.type !== 'start' || effect.key === ANY) continue
    const earlier = lives.get(effect.key) ?? []
    const second = { start: effect, writes: [] }
    const first = earlier.findLast(({ start }) => runTogether(start, effect))
    if (first) pairs.push({ first, second })
    lives.set(effect.key, [...earlier, second])
  }
  for (const { first, second } of pairs) {
    // A helper that composes the same thing whenever it is called loses nothing.
    const again = new Set(second.writes.map(contentOf))
    const loses = first.writes.some((write) => !again.has(contentOf(write)))
    if (loses) yield { key: first.start.key, first: first.start.spelling, second: second.start.spelling }
  }
}

/** Whether one start is sure to run if the other does, and the second has not looked for the first. */
function runTogether(first: Start, second: Start): boolean {
  const beyond = (a: Start, b: Start) => a.guards.filter((guard) => !b.guards.includes(guard))
  const hasLooked = beyond(second, first).some(({ tested }) =>
    tested.some(([root, key, part]) => root === 'resources' && (part === undefined || key === first.key)),
  )
  const [isFirstSure, isSecondSure] = [beyond(first, second).length === 0, beyond(second, first).length === 0]
  // A test that the first turn of a loop is sure to pass, such as `index === 0`, may well stop the second.
  return !hasLooked && (first.spelling === second.spelling ? isFirstSure && isSecondSure : isFirstSure || isSecondSure)
}

function contentOf({ member, constant, origins }: Write): string {
  const made = origins.filter(({ type }) => type !== 'snapshot').map(originId)
  return [member, String(constant?.is), ...made].join('\0')
}

function findingOf({ key, first, second }: Restart, { program }: Trace): Finding | undefined {
  const [before, place] = [program.placeOf(first), program.placeOf(second)]
  if (!before || !place) return undefined
  const message =
    first === second
      ? `this starts the resource "${key}" more than once, and only the last is kept: give each a key of its own`
      : `the resource "${key}" was started at ${describePlace(before, place)}, and starting it again drops what was written to it: give each a key of its own, or add to it through this.resources['${key}'], with no call`
  return warningAt(place, 'key', message)
}
