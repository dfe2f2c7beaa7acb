export {
  ASKED_KEY,
  ENVIRONMENT_KEY,
  EXTRA_RESOURCES_KEY,
  GRAPH_KEY,
  HELD_KEY,
  isOwnKey,
  OWN_PREFIX,
  REPEAT_KEY,
} from './context-keys.ts'
export {
  formatIdentity,
  type Identity,
  identify,
  identifyObserved,
  idOf,
  isSameKind,
  parseIdentity,
} from './identity.ts'
export { CHANGES_CONDITION, isOutstanding, reportChanges } from './lifecycle/changes.ts'
export { displayKeys, groupInstances, type Instance, readInstance, scriptKeys } from './lifecycle/instances.ts'
export { type Keeping, keepProtected, release } from './lifecycle/keep-protected.ts'
export {
  type Holding,
  type Kept,
  MARK_PREFIX,
  type Marks,
  mayHaveMarks,
  type Place,
  readMarks,
  withMarks,
} from './lifecycle/marks.ts'
export { type Renaming, renameGraph } from './lifecycle/rename-graph.ts'
export { isGone, REQUIREMENT_PREFIX } from './lookups.ts'
export { mergeGraphs } from './merge-graphs.ts'
export type {
  Carried,
  Change,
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
export { delayedKeys } from './steps.ts'
export { runAgainSoonIfThrottled } from './ttl.ts'
export { isUpdatableByDefault, noteUpdatableKinds } from './updatable-kinds.ts'
export { isUsage } from './usage.ts'
export { withdrawUsages } from './withdraw.ts'
