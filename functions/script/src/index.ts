export { createFunction, type ScriptFunction } from './function.ts'
export type { FunctionOptions } from './options.ts'
export { main } from './server.ts'
