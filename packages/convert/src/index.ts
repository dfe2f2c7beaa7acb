export { type Converted, convertComposition } from './pipeline/convert-composition.ts'
export type { Given } from './project/inputs.ts'
export { type Conversion, type Plan, planProject } from './project/plan.ts'
