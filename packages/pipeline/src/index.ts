export { type FieldChange, fieldChanges } from './changes.ts'
export { diff } from './diff/diff.ts'
export type { Diff, DiffEntry } from './diff/model.ts'
export { Catalog, describeOtherChoice, type Included } from './host/catalog.ts'
export { compositeFor, isClaim, isClaimFor } from './host/claim.ts'
export type { StatusCondition } from './host/conditions.ts'
export { isResourcesMode, resourcesModeSteps } from './host/resources-mode.ts'
export type { PipelineEvent } from './host/run-pipeline.ts'
export { withoutSerial } from './keys.ts'
export { readLive } from './live.ts'
export type { MadeUp } from './providers/inventor.ts'
export { singular, wordsOf } from './providers/plausible.ts'
export { isManaged } from './providers/ready-status.ts'
export { isFilledByReference } from './providers/reference-fields.ts'
export type { Report } from './providers/reports.ts'
export { PENDING_STATE, type Setback } from './providers/setbacks.ts'
export {
  type Inputs,
  isOperation,
  type OperationInputs,
  PipelineError,
  type Rendered,
  type RunFunction,
  render,
  renderOperation,
  type Step,
  type Surroundings,
} from './render/index.ts'
export { restsOn } from './schemas/rests-on.ts'
export { isSecretPlace } from './secrets/by-shape.ts'
export { looksSecret } from './secrets/by-text.ts'
export { MASK } from './secrets/hide.ts'
export type { Round } from './simulate/engine.ts'
export { describeField, describeSource } from './simulate/obstacles.ts'
export { type LiveResource, Rehearsal, type XrView } from './simulate/rehearsal.ts'
export { flattenRound } from './simulate/rounds.ts'
export { type Overall, SimulatedXr } from './simulate/simulated-xr.ts'
export { Simulation, type SimulationInputs, StuckError } from './simulate/simulation.ts'
export type { Loss } from './simulate/status-loss.ts'
export { describeUnwritten, type Unwritten } from './simulate/unwritten.ts'
