export { createFunction, type ScriptFunction } from './function.ts'
export type { FunctionOptions } from './options.ts'
export { compositeFunction, main } from './server.ts'
