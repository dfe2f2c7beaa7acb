export { standInFor } from './recognize.ts'
export { isRefusal } from './refusal.ts'
export type { StandInName } from './registry.ts'
export { runStandIn } from './run-stand-in.ts'
