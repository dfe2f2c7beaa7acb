import type { Logger } from '@crossweave/runner'

/** Adds the input's `step` to every line. */
export function stepLogger(logger: Logger, step: string | undefined): Logger {
  if (!step) return logger
  return {
    debugEnabled: logger.debugEnabled,
    debug: (message, fields) => logger.debug(message, { step, ...fields }),
    info: (message, fields) => logger.info(message, { step, ...fields }),
    warn: (message, fields) => logger.warn(message, { step, ...fields }),
    error: (message, fields) => logger.error(message, { step, ...fields }),
  }
}
