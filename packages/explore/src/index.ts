export {
  type CompareInputs,
  type CompareOptions,
  CompareSearcher,
  type Comparison,
  type Counterexample,
  compare,
  type Difference,
} from './compare/index.ts'
export { describeEvent, EVERY, type Event, type History } from './histories/events.ts'
export { Player, type Watcher } from './histories/player.ts'
export {
  type Bounds,
  type Fault,
  type Outcome,
  type Searched,
  type Searcher,
  type SearchProgress,
  search,
} from './search/search.ts'
export { type SearcherThread, serveSearcher, startSearcher } from './search/threads.ts'
export { type Coverage, type XrCase, type XrSources, XrSpace } from './xrs/index.ts'
