import type { KeyPair } from './pem.ts'

/** What proves who is calling. */
export interface Credentials {
  /** The value of the Authorization header. */
  authorization?: string
  keyPair?: KeyPair
  /** In milliseconds since 1970. @default never */
  expiresAt?: number
}

export interface CredentialSource {
  current(): Promise<Credentials>
  /** The server has answered 401 to these. */
  refused?(credentials: Credentials): void
}

/** `label` says where the token came from. */
export function bearer(token: string, label: string): string {
  if (/[^\x20-\x7e]/.test(token)) throw new Error(`the token of ${label} has a line break, or is not ASCII`)
  return `Bearer ${token}`
}

/** Keeps credentials until they expire or are refused. Calls that come together share one `obtain`. */
export function cached(obtain: () => Promise<Credentials>): CredentialSource {
  let kept: Credentials | undefined
  let pending: Promise<Credentials> | undefined
  return {
    async current() {
      if (kept && Date.now() < (kept.expiresAt ?? Number.POSITIVE_INFINITY)) return kept
      pending ??= obtain().finally(() => {
        pending = undefined
      })
      kept = await pending
      return kept
    },
    refused(credentials) {
      if (credentials === kept) kept = undefined
    },
  }
}
