export type { ModuleResolver, ModuleSource, Prepare } from '@crossweave/compiler'
export type { Logger, PassOptions } from './options.ts'
export { describeError } from './run/errors.ts'
export { runPass } from './run/run-pass.ts'
