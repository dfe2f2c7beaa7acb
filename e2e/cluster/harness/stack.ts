import { isUsage } from './journal.ts'

/** What scripts/stack.ts composes, and who uses whom. */
export const KEYS = ['database', 'network', 'replica', 'subnet-a', 'subnet-b']
export const EDGES = [
  ['subnet-a', 'network'],
  ['subnet-b', 'network'],
  ['database', 'subnet-a'],
  ['database', 'subnet-b'],
  ['replica', 'database'],
]

export const usagesIn = (live) => Object.values(live).filter(isUsage)
export const uidsIn = (live) =>
  Object.fromEntries(Object.entries(live).map(([key, { metadata }]) => [key, metadata.uid]))
