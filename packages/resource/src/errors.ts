/** A refusal by the API server, or by the in-memory client in its place. */
export class ApiError extends Error {
  override readonly name = 'ApiError'
  /** The HTTP status code. */
  readonly code: number
  /** The reason of the Kubernetes `Status`: `NotFound`, `AlreadyExists`, `Conflict`, `Invalid`, `Forbidden`… */
  readonly reason: string

  constructor(message: string, status: { code: number; reason: string }) {
    super(message)
    this.code = status.code
    this.reason = status.reason
  }
}

/** The existing object belongs to something else. */
export class NotControllableError extends Error {
  override readonly name = 'NotControllableError'
}

/** `allowUpdateIf` turned an update down. */
export class NotAllowedError extends Error {
  override readonly name = 'NotAllowedError'
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.reason === 'NotFound'
}

/** Whether a write lost a race: the object has changed since it was read. */
export function isConflict(error: unknown): boolean {
  return error instanceof ApiError && error.reason === 'Conflict'
}

/** Gives `undefined` where the call fails because its object does not exist. */
export async function ignoreNotFound<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call
  } catch (error) {
    if (isNotFound(error)) return undefined
    throw error
  }
}
