export { type CompareOptions, compare } from './compare.ts'
export type { CompareInputs, Comparison, Counterexample, Difference } from './model.ts'
export { CompareSearcher } from './searcher.ts'
export { describeSituation } from './situations.ts'
