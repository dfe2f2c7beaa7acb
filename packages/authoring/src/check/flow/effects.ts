import type * as ES from 'estree'
import type { Guard, Member, Origin, Thing, Value } from './values.ts'

/** Something that a script may do. The walk lists them in the order in which they would happen. */
export type Effect = Write | Start | Remove | Copy | Change | Use

/** A field of the response is written. An object gives one of these for itself, and one for each field. */
export interface Write {
  type: 'write'
  member: Member
  constant: Value['constant']
  origins: readonly Origin[]
  node: ES.Node
}

/** A resource is started afresh, by a call or by a whole manifest. */
export interface Start {
  type: 'start'
  key: string
  node: ES.Node
  /** The expression that gives the resource or its key, if there is one. */
  subject: ES.Node | undefined
  /** Where the key is written: here, or in the call of a helper that passes it on. */
  spelling: ES.Node
  guards: readonly Guard[]
}

export interface Remove {
  type: 'remove'
  key: string
}

/** One of the script's objects is copied into the response. */
export interface Copy {
  type: 'copy'
  thing: Thing
  /** Where the copy can still be changed, unless it is text or mixed with others. */
  member?: Member
  node: ES.Node
}

export interface Change {
  type: 'change'
  thing: Thing
  key: string
  node: ES.Node
  calls: readonly ES.Node[]
}

/** A field of one of the script's objects is read. */
export interface Use {
  type: 'use'
  thing: Thing
  key: string
}
