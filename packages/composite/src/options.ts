import type { ModuleResolver } from '@crossweave/compiler'

export interface Logger {
  debug(message: string, fields?: Record<string, unknown>): void
  info(message: string, fields?: Record<string, unknown>): void
  warn(message: string, fields?: Record<string, unknown>): void
  error(message: string, fields?: Record<string, unknown>): void
  readonly debugEnabled: boolean
}

export interface HostOptions {
  crossplaneV1?: boolean
  /** Publishes held resources in the context, with the source of each unknown in its place. */
  renderUnknowns?: boolean
}

export interface PassOptions extends HostOptions {
  /** With `kind`, the class is the export of that name. With `orDefault`, a default export that is alone will do. */
  script:
    | { source: string }
    | { module: string; exportName: string }
    | { module: string; kind: string | undefined; orDefault: boolean }
  logger: Logger
  modules?: ModuleResolver
  /** Ends a pass that is still awaiting, with a fatal result that gives the signal's reason. */
  signal?: AbortSignal
}
