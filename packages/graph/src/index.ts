export {
  ASKED_KEY,
  ENVIRONMENT_KEY,
  EXTRA_RESOURCES_KEY,
  GRAPH_KEY,
  HELD_KEY,
  isOwnKey,
  OWN_PREFIX,
} from './context-keys.ts'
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
export { goesInForeground, isComposite } from './nested-xrs.ts'
export type { ProtectOptions } from './options.ts'
export { findCycles, waves } from './order.ts'
export { protect } from './protect.ts'
export { readGraph } from './read-graph.ts'
export { because, type Evidence, evidenceIn, type Reason, readReason } from './reasons.ts'
export { earlierContext, prepareRepeat, setContextKey, stepId } from './repeat.ts'
export { countTracingSteps, declareSecretsTraced, secretPaths } from './secrets.ts'
export { runAgainSoonIfThrottled } from './ttl.ts'
export { isUpdatableByDefault, noteUpdatableKinds } from './updatable-kinds.ts'
export { isUsage } from './usage.ts'
export { withdrawUsages } from './withdraw.ts'
