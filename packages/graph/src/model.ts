/** A composed resource, by its key. */
export type ComposedTarget = { resource: string }

/** A required resource, which the XR reads but does not compose. */
export type RequiredTarget = { apiVersion: string; kind: string; namespace?: string; name: string }

export type Target = ComposedTarget | RequiredTarget

/** A requirement that has no object to name: it is not answered yet, or nothing matched. */
export type RequirementTarget = { requirement: string }

/** `to` is a field path in the dependent, `from` one in what it uses. */
export type EdgeField = { to: string; from: string }

export type Edge = {
  by: string
  of: Target
  fields: EdgeField[]
  /** The first line of the Usage's reason. Our steps set it, and `inferred`, through `because`. */
  found?: string
  /** Deduced, not declared. In a cycle such an edge gives way to the others. */
  inferred?: true
  /** No value travels along it: the dependent only tested its source, and can be ready without it. */
  tested?: true
}

/** A resource that is not live yet, and is kept out of desired state for now. */
export type Held = { resource: string; apiVersion?: string; kind?: string }

/** A field that a step read from another object. */
export type Read = {
  of: Target | RequirementTarget
  /** A field path in the observed object, or `connection.<key>` for a connection detail. */
  from: string
  /** What a requirement asks for, in words. */
  about?: string
}

/** A field that a step needed and did not get. */
export type Wait = Read & {
  /** The key of the resource that waits. Absent when the XR, the context or a branch does. */
  by?: string
  /** The field that waits. Absent for a branch or loop. */
  to?: string
  /** The source is settled, so waiting will not bring the field. */
  lacking?: true
  /** The source is a required object with no status at all, so there is no telling whether it will have one. */
  silent?: true
  /** How the script used the field, where that tells its type. */
  usedAs?: 'list' | 'map' | 'number' | 'boolean' | 'json'
}

/** Where a value that a step wrote came from, or what it is still waiting for. */
export type Carried = {
  /** Starts with `context`, `status`, `connection`, or `resources` and a key. `ready`, alone or with a key, is for readiness. */
  path: (string | number)[]
  reads: (Read & {
    /** The field is still missing. */
    unknown?: true
    /** With `unknown`: it only decided which value was taken. */
    guessed?: true
    /** It is a condition that is not True, or an object that may gain keys. */
    unsteady?: 'flapping' | 'partial'
    secret?: true
  })[]
}

/** Code that a guess ran or skipped, and whose effects cannot be told. All that its pass wrote is uncertain. */
export type Freeze = {
  /** Where it is in the author's source. Absent when no line of a script was running. */
  place?: { file: string; line: number; column: number }
  /** What the code does, as a phrase that can follow "it". */
  does: string
  /** How to write it so that the pass need not freeze. */
  advice: string
  /** The missing fields that the guess was about. */
  reads: Read[]
}

/** A move, replacement or refusal, in words for the XR's condition. */
export type Change = {
  resource: string
  reason: 'Protected' | 'Replacing' | 'Moving' | 'DeletionRefused' | 'Moved'
  message: string
}

/** Names and paths, never values. Every field but `edges` is left out when empty. */
export type Graph = {
  edges: Edge[]
  held?: Held[]
  waits?: Wait[]
  /** Live resources that a draft kept, although its script did not compose them. */
  postponed?: string[]
  /** The fields whose absence made a pass a draft. While there are any, no later step may remove anything. */
  draft?: Read[]
  /** What froze a draft. Later script steps are frozen too, as any of their inputs may be wrong. */
  frozen?: Freeze[]
  /** Facts that resources rest on, and that are expected to change. No later script step may remove anything. */
  unsteady?: Read[]
  carried?: Carried[]
  /** Resources whose own `usages` is false. No step makes a Usage for what they use. */
  unprotected?: string[]
  changes?: Change[]
}
