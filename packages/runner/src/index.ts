// What any handler needs from the protocol, so that a function can depend on this package alone.
export {
  decodeResponse,
  encodeRequest,
  type FunctionRequest,
  type FunctionResponse,
  fatalResponse,
  Ready,
  responseTo,
  Severity,
  Status,
  Target,
} from '@crossweave/proto'
export { type ConnectOptions, connect, type FunctionClient } from './connect.ts'
export { type ContainerLimits, containerLimits } from './container.ts'
export type { Flag, Flags, FlagValues } from './flags.ts'
export type { FunctionSizes } from './function-sizes.ts'
export { createLogger, type Logger, type LoggerOptions, silentLogger } from './logger.ts'
export { describeProblem, type InputProblem, type ReadInput, readInput } from './read-input.ts'
export { type FunctionDefinition, type FunctionInstance, runFunction } from './run-function.ts'
export { type Call, type Handler, runHandler } from './run-handler.ts'
export { type FunctionServer, serve } from './serve.ts'
export type { ServeOptions } from './serve-options.ts'
export { type ServerSizes, serverMemoryMiB, serverSizes } from './server-sizes.ts'
