import type { Value } from './values.ts'

export type Operand =
  | { kind: 'constant'; value: Value }
  | { kind: 'nil' }
  | { kind: 'dot' }
  | { kind: 'variable'; name: string }
  | { kind: 'function'; name: string }
  | { kind: 'field'; of: Operand; name: string }
  | Pipeline

export type Command = [head: Operand, ...args: Operand[]]

export interface Pipeline {
  kind: 'pipeline'
  variables: string[]
  /** `=` rather than `:=`. */
  assigns: boolean
  commands: Command[]
}

export interface Block {
  kind: 'if' | 'with' | 'range'
  pipeline: Pipeline
  body: Node[]
  otherwise: Node[]
}

export type Node = { line: number } & (
  | { kind: 'text'; bytes: string }
  | { kind: 'action'; pipeline: Pipeline }
  | { kind: 'template'; name: string; pipeline: Pipeline | undefined }
  | { kind: 'break' | 'continue' }
  | Block
)

/** The body of each definition by name. The template itself is named ''. */
export type Template = ReadonlyMap<string, readonly Node[]>
