import { inspect } from 'node:util'

/** The text of anything thrown. An error from a `node:vm` context is no `instanceof Error`, so go by its shape. */
export function messageOf(thrown: unknown): string {
  if (typeof thrown === 'string') return thrown
  const message = (thrown as { message?: unknown } | null | undefined)?.message
  return typeof message === 'string' && message !== '' ? message : inspect(thrown)
}
