export { checkInput } from './check/input.ts'
export { findUnmatchedPatterns, type UnmatchedPattern } from './check/unmatched.ts'
export type { Problem } from './model.ts'
