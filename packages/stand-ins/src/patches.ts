// Patches as the stand-ins read them, for `convert` and `check`.
export { InvalidInput } from './errors.ts'
export { readFunctionInput } from './patch-and-transform/function-input.ts'
export type {
  ConnectionDetail,
  Dialect,
  Patch,
  ReadinessCheck,
  Templates,
  Transform,
} from './patch-and-transform/input.ts'
export {
  isCombine,
  isRequired,
  MERGE_POLICIES,
  type Side,
  sidesOf,
  sourcePaths,
  targetPath,
} from './patch-and-transform/patches.ts'
export { validateCombine, validateDetail } from './patch-and-transform/validate.ts'
export { validateTransform } from './patch-and-transform/validate-transform.ts'
export { readTemplates } from './resources-mode/input.ts'
export { lateMistakes } from './resources-mode/late-mistakes.ts'
