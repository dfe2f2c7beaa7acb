/** Whether a desired resource counts as ready. */
export enum Ready {
  UNSPECIFIED = 0,
  TRUE = 1,
  FALSE = 2,
}

/** A fatal result stops the pipeline; the others become events. */
export enum Severity {
  UNSPECIFIED = 0,
  FATAL = 1,
  WARNING = 2,
  NORMAL = 3,
}

/** A condition's status. Unlike in `Ready`, TRUE is 2. */
export enum Status {
  UNSPECIFIED = 0,
  UNKNOWN = 1,
  TRUE = 2,
  FALSE = 3,
}

/** Where a result or a condition is shown. */
export enum Target {
  UNSPECIFIED = 0,
  COMPOSITE = 1,
  COMPOSITE_AND_CLAIM = 2,
}

/** What the host supports. Hosts before Crossplane v2.2 advertise nothing. */
export enum Capability {
  UNSPECIFIED = 0,
  CAPABILITIES = 1,
  REQUIRED_RESOURCES = 2,
  CREDENTIALS = 3,
  CONDITIONS = 4,
  REQUIRED_SCHEMAS = 5,
}
