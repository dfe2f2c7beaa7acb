import type { Engine, Round } from './engine.ts'

/** Hides the secrets that a message quotes. A provider's error may hold any value of the resource's spec. */
export function messageMask(engine: Engine): (message: string) => string {
  const { latest, world } = engine
  if (!latest) return (message) => message
  const mask = engine.secrets.mayBeIn(engine, latest) ? engine.maskFor(latest, world.live()) : undefined
  return (message) => mask?.text(message) ?? message
}

export function withMaskedMessages(round: Round, engine: Engine): Round {
  const mask = messageMask(engine)
  const masked = <T extends { message?: string }>(each: T): T =>
    each.message ? { ...each, message: mask(each.message) } : each
  const { events, invalid, conditions } = round
  return { ...round, events: events.map(masked), invalid: invalid.map(masked), conditions: conditions.map(masked) }
}
