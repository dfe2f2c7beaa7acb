import type { Rule } from './cases.ts'

// Every choice to create, change, keep or remove something is made in this file.

export interface NewFacts {
  key: string
  isHeldEarlier: boolean
  hasBlockers: boolean
  /** Some field is made from a missing one. */
  hasUnknowns: boolean
  /** Some guess bears on it, be that through a freeze, and progress does not exempt it from that guess. */
  awaitsGuess: boolean
}

export const NEW_RESOURCE: Rule<NewFacts, 'create' | 'hold'> = {
  cases: [
    {
      when: (r) => r.isHeldEarlier,
      verdict: 'hold',
      because: 'an earlier step holds it, and has not said what is in it',
    },
    { when: (r) => r.hasBlockers, verdict: 'hold', because: 'it was told to wait, with addDependency' },
    { when: (r) => r.hasUnknowns, verdict: 'hold', because: 'one of its fields is unknown' },
    { when: (r) => r.awaitsGuess, verdict: 'hold', because: 'a resource is created only when all of it is certain' },
  ],
  otherwise: 'create',
}

export interface LiveFacts {
  key: string
  isFrozen: boolean
  /** It is a broken source, or one needs it. */
  isRepairable: boolean
  isKindGuessed: boolean
}

/** To update a resource is to apply its certain fields. The others keep their live values. */
export const LIVE_RESOURCE: Rule<LiveFacts, 'update' | 'keep'> = {
  cases: [
    { when: (r) => r.isKindGuessed, verdict: 'keep', because: 'under another kind, the host would abandon the object' },
    {
      when: (r) => r.isFrozen && r.isRepairable,
      verdict: 'update',
      because: 'the pass would stay frozen for ever if a broken source could not be repaired',
    },
    { when: (r) => r.isFrozen, verdict: 'keep', because: 'in a frozen pass, any field may be wrong' },
  ],
  otherwise: 'update',
}

export interface FieldFacts {
  key: string
  isRepairable: boolean
  /** A guess decides whether it is composed. */
  isGuessed: boolean
  /** The script failed on a guess, and nothing has seen what it would have gone on to write. */
  stoppedMidway: boolean
}

/** In a draft or an unsteady pass, for the live fields that a resource lacks: which of them stay. */
export const MISSING_FIELDS: Rule<FieldFacts, 'all' | 'named'> = {
  cases: [
    {
      when: (r) => r.isRepairable && !r.isGuessed && !r.stoppedMidway,
      verdict: 'named',
      because: 'a repair may remove a bad field, but none that skipped code would write',
    },
  ],
  otherwise: 'all',
}

export interface RemovalFacts {
  key: string
  isFrozen: boolean
  /** Code that is not run for now would compose it. */
  isPerhapsComposed: boolean
  /** It is a broken source, and the pass has no doubt about anything else. */
  isOnlyCause: boolean
}

/** In a draft or an unsteady pass, for a live resource that is not composed. */
export const MISSING_RESOURCE: Rule<RemovalFacts, 'remove' | 'keep'> = {
  cases: [
    { when: (r) => r.isFrozen, verdict: 'keep', because: 'code that cannot be followed may compose it' },
    { when: (r) => r.isPerhapsComposed, verdict: 'keep', because: 'skipped code would compose it' },
    { when: (r) => r.isOnlyCause, verdict: 'remove', because: 'it is broken, and would keep itself for ever' },
    { when: () => true, verdict: 'keep', because: 'nothing is removed until all is known' },
  ],
  otherwise: 'keep',
}
