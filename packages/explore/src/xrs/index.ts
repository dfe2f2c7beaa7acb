export type { Coverage } from './coverage.ts'
export { type XrCase, type XrSources, XrSpace } from './space.ts'
