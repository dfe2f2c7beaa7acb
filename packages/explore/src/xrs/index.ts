export type { Coverage } from './coverage.ts'
export { safeExamples, withoutSecrets } from './secrets.ts'
export { InvalidExampleError, type XrCase, type XrSources, XrSpace } from './space.ts'
