import type { JsonObject } from '@crossweave/proto'

export type Policy = {
  /** `Always` resolves again though the value is set. @default 'IfNotPresent' */
  resolve?: 'IfNotPresent' | 'Always'
  /** `Optional` gives an empty result where `Required` fails. @default 'Required' */
  resolution?: 'Required' | 'Optional'
}

/** The content of a `…Ref` field, or one item of a `…Refs` field. */
export type Reference = {
  name: string
  /** @default the referrer's namespace */
  namespace?: string
  policy?: Policy
}

/** The content of a `…Selector` field. */
export type Selector = {
  matchLabels?: Record<string, string>
  /** Selects only objects that have the referrer's controller. */
  matchControllerRef?: boolean
  /** @default the referrer's namespace */
  namespace?: string
  policy?: Policy
}

/** Takes the wanted value from a referenced object: empty or `undefined` while it has none. */
export type Extractor = (object: JsonObject) => string | undefined

interface Request {
  /** The referrer: the object that holds the reference. Only its metadata is read. */
  from: JsonObject
  /** What is referred to, since a reference carries no kind. */
  to: { apiVersion: string; kind: string }
  selector?: Selector
  /** @default externalName */
  extract?: Extractor
}

export interface ResolutionRequest extends Request {
  currentValue?: string
  reference?: Reference
}

export interface MultiResolutionRequest extends Request {
  currentValues?: readonly string[]
  references?: readonly Reference[]
}

/** What to write to the value and reference fields. Each is absent when its field should be empty. */
export interface Resolution {
  value?: string
  reference?: Reference
  /** The object that was read, if any was. */
  source?: JsonObject
}

export interface MultiResolution {
  values: string[]
  references: Reference[]
  /** The object that each value was read from; none if nothing had to be resolved. */
  sources: JsonObject[]
}

/** Objects to fetch: one by `name`, or all with `matchLabels`. With no namespace, a list spans them all. */
export type Lookup = { apiVersion: string; kind: string; namespace?: string } & (
  | { name: string; matchLabels?: undefined }
  | { name?: undefined; matchLabels: Record<string, string> }
)

/** A required reference that cannot be resolved yet. */
export class ResolutionError extends Error {
  override readonly name = 'ResolutionError'
  /** The named object does not exist, the selector fits none, or the object lacks the value. */
  readonly reason: 'NotFound' | 'NoMatch' | 'EmptyValue'

  constructor(reason: ResolutionError['reason'], message: string) {
    super(message)
    this.reason = reason
  }
}
