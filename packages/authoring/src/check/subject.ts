import type { Manifest } from '@crossweave/pipeline/files'
import type { Definition } from '@crossweave/pipeline/schemas'
import type { Catalog } from './catalog.ts'
import type { Trace } from './flow/trace.ts'
import type { Source } from './sources.ts'

/** A Composition under check, and what is known about it. */
export interface Subject {
  manifest: Manifest
  sources: Source[]
  /** What each step's script may do, by the step's name. */
  traces: ReadonlyMap<string, Trace>
  catalog: Catalog
  /** The definition of its XR. */
  composite: Definition | undefined
  /** Whether a step that cannot be run here may compose or change resources. */
  hasUnseenSteps: boolean
}
