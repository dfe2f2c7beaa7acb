export { createLogger, type Logger, type LoggerOptions, silentLogger } from './logger.ts'
export { type Call, type Handler, runHandler } from './run-handler.ts'
