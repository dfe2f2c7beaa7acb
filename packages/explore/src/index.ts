export {
  COMPARE_RUNS,
  type CompareFacts,
  type CompareInputs,
  type CompareOptions,
  CompareSearcher,
  type Comparison,
  type Counterexample,
  compare,
  type Difference,
  type Disagreement,
  describeSituation,
  type Situation,
} from './compare/index.ts'
export { DEFAULT_RUNS, type Exploration, explore } from './explore/explore.ts'
export { type Case, Explorer, type Facts } from './explore/explorer.ts'
export { type Finding, HARMS, type Harm } from './explore/finding.ts'
export { type Replayed, readHistories, replay, replayAll } from './explore/replay.ts'
export type { Setting } from './explore/stage.ts'
export { headlineOf, stepsOf, storyOf } from './explore/story.ts'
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
export {
  type Coverage,
  InvalidExampleError,
  withoutSecrets,
  type XrCase,
  type XrSources,
  XrSpace,
} from './xrs/index.ts'
