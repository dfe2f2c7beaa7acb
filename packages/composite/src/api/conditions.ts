/** A status condition of a composed or required object. */
export interface ObservedCondition {
  readonly type: string
  /** `undefined` when the status is Unknown, or there is no such condition. */
  readonly status: boolean | undefined
  readonly reason: string
  readonly message: string
  readonly lastTransitionTime: string
}

/** Conditions by type, as in `vpc.conditions.Synced.status`. */
export interface ObservedConditions extends Iterable<ObservedCondition> {
  readonly [type: string]: ObservedCondition
}

export interface ConditionFields {
  /** PascalCase, for programs. */
  reason?: string
  /** For people. Keep clocks out of it, so that a repeated reconcile changes nothing. */
  message?: string
  /** `undefined` is Unknown. */
  status?: boolean
  /** Also set the condition on the claim of a legacy XR. */
  claim?: boolean
}

/** A condition of the XR. Call it, or set its fields. What the script has not set reads as it was observed. */
export interface Condition extends ConditionFields {
  (reason: string, message?: string, status?: boolean, claim?: EventTarget): Condition
  (fields: ConditionFields): Condition
  readonly type: string
  readonly lastTransitionTime?: string
}

/** The XR's conditions by type. Crossplane ignores Ready, Synced, Healthy, UpToDate and Responsive. */
export interface Conditions extends Iterable<Condition> {
  [type: string]: Condition
}

/** `true`, or `{ claim: true }`, also sends the event to the claim of a legacy XR. */
export type EventTarget = boolean | { claim?: boolean }

export interface RecordedEvent {
  readonly info: boolean
  readonly warning: boolean
  readonly fatal: boolean
  reason: string | undefined
  message: string
  claim: boolean
}

/** Records events, and reads as the list of those recorded. A lone sentence is taken for the message. */
export interface Events extends ReadonlyArray<RecordedEvent> {
  /** Records a Normal event on the XR. */
  info(reason: string, message?: string | { claim?: boolean }, claim?: EventTarget): RecordedEvent
  /** Records a Warning event on the XR. */
  warning(reason: string, message?: string | { claim?: boolean }, claim?: EventTarget): RecordedEvent
  /** Fails the pipeline: Crossplane applies and deletes nothing, and tries again. */
  fatal(reason: string, message?: string | { claim?: boolean }, claim?: EventTarget): RecordedEvent
}
