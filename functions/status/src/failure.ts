/** A fault in the step's input or context, which the step reports in a condition. Any other error is a fatal result. */
export class Failure extends Error {
  /** The same failure, told after what was being done. */
  during(action: string): Failure {
    return new Failure(`${action}: ${this.message}`, { cause: this })
  }
}

export function attempt<T>(run: () => T): T | Failure {
  try {
    return run()
  } catch (error) {
    if (error instanceof Failure) return error
    throw error
  }
}
