/** A stretch of the source, in UTF-16 offsets: `source.slice(start, end)` is its text. */
export interface Span {
  start: number
  end: number
}

/** Text, names and string constants hold UTF-8 bytes, as all strings in a template do: see `fromBytes`. */
export type Operand =
  | (Span &
      (
        | { kind: 'constant'; value: string | boolean | bigint | number }
        | { kind: 'nil' }
        | { kind: 'dot' }
        | { kind: 'variable'; name: string }
        | { kind: 'function'; name: string }
        | { kind: 'field'; of: Operand; name: string }
      ))
  | Pipeline

export type Command = [head: Operand, ...args: Operand[]]

/** Its span leaves out the delimiters of an action, and takes in the parentheses of an operand. */
export interface Pipeline extends Span {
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

/** The span of a block runs to the end of its `end`. That of text leaves out trimmed white space. */
export type Node = Span & { line: number } & (
    | { kind: 'text'; bytes: string }
    | { kind: 'comment'; bytes: string }
    | { kind: 'action'; pipeline: Pipeline }
    | { kind: 'template'; name: string; pipeline: Pipeline | undefined }
    | { kind: 'break' | 'continue' }
    | Block
  )

export interface Template {
  readonly name: string
  /** The body of each definition by name, and the template's own under its `name`. */
  readonly definitions: ReadonlyMap<string, readonly Node[]>
}
