export { REQUIREMENT_PREFIX } from './lookups.ts'
export { mergeGraphs } from './merge-graphs.ts'
export type {
  Carried,
  ComposedTarget,
  Edge,
  EdgeField,
  Freeze,
  Graph,
  Held,
  Read,
  RequiredTarget,
  RequirementTarget,
  Target,
  Wait,
} from './model.ts'
export { GRAPH_KEY } from './model.ts'
export type { ProtectOptions } from './options.ts'
export { findCycles, waves } from './order.ts'
export { protect } from './protect.ts'
export { readGraph } from './read-graph.ts'
export { runAgainSoonIfThrottled } from './ttl.ts'
export { isUsage } from './usage.ts'
