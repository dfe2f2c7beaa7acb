export { type Converted, convertComposition, SCRIPT_FUNCTION } from './pipeline/convert-composition.ts'
export type { Given } from './project/inputs.ts'
export { type Conversion, type Plan, planProject } from './project/plan.ts'
