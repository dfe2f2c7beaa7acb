export { COMPARE_RUNS, type CompareOptions, compare } from './compare.ts'
export type { CompareInputs, Comparison, Counterexample, Difference } from './model.ts'
export { CompareSearcher, type Disagreement, type Facts as CompareFacts } from './searcher.ts'
export { describeSituation, type Situation } from './situations.ts'
