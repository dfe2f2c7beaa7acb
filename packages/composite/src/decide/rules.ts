import type { Rule } from './cases.ts'

// Every choice to create, change, keep or remove something is made in this file.

export interface NewFacts {
  key: string
  isHeldEarlier: boolean
  hasBlockers: boolean
  /** Skipped code would call `movedFrom`, and a live object of its kind is not composed. */
  mayBeMoved: boolean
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
    { when: (r) => r.mayBeMoved, verdict: 'hold', because: 'it may be live already, under an old key' },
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

export interface ReplacementFacts {
  key: string
  /** The script writes something else at a `replaceOn` path, whatever the missing fields turn out to be. */
  hasChanged: boolean
  isProtected: boolean
  /** All of it is. */
  isCertain: boolean
  /** A `replaceOn` field is made from a resource that is to be replaced too. */
  followsReplacement: boolean
}

/** For a live resource with `replaceOn`. To refuse or to wait is to keep it as it was last applied. */
export const REPLACEMENT: Rule<ReplacementFacts, 'update' | 'refuse' | 'wait' | 'replace'> = {
  cases: [
    { when: (r) => r.hasChanged && r.isProtected, verdict: 'refuse', because: 'a replacement would delete it' },
    {
      when: (r) => r.hasChanged && !r.isCertain,
      verdict: 'wait',
      because: 'a replacement is created only when all of it is certain',
    },
    { when: (r) => r.hasChanged && r.followsReplacement, verdict: 'wait', because: 'it would be replaced twice' },
    { when: (r) => r.hasChanged, verdict: 'replace', because: 'a field of replaceOn has changed' },
  ],
  otherwise: 'update',
}

export interface SpareFacts {
  key: string
  removesNothing: boolean
  /** It manages the same external resource as the object in service. */
  isProtected: boolean
  isTwin: boolean
  /** It was in service, and the one that is now is not ready. */
  isFallback: boolean
  isNeeded: boolean
}

/** For an object that was replaced, or was made for an edit that no longer stands. Any verdict but `remove` keeps it. */
export const SPARE_OBJECT: Rule<SpareFacts, 'remove' | 'protected' | 'draft' | 'twin' | 'fallback' | 'needed'> = {
  cases: [
    { when: (r) => r.isProtected, verdict: 'protected', because: 'its old object has the data' },
    { when: (r) => r.isTwin, verdict: 'twin', because: 'to delete its spare would delete what is in service' },
    { when: (r) => r.removesNothing, verdict: 'draft', because: 'nothing is removed until all is known' },
    { when: (r) => r.isFallback, verdict: 'fallback', because: 'its old object may be the only one that works' },
    { when: (r) => r.isNeeded, verdict: 'needed', because: 'a dependent may still point at its old object' },
  ],
  otherwise: 'remove',
}
