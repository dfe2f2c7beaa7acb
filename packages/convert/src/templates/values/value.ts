import type { Expression } from '../../code/syntax.ts'
import type { Piece } from '../pieces.ts'

export type Value = Expression | View

/** A value that a script has in another shape, such as the request. It becomes code only once it is clear what is read. */
export interface View {
  kind: 'view'
  /** The whole of it. */
  code(): Expression
  /** A field or an item, where there is a better way than to read it from the whole. */
  get?(key: Expression): Value | undefined
  /** Whether it has a key, where that is not told by the field. */
  has?(key: Expression): Expression
  /** Whether it is true to Go, as a test. */
  test?(): Expression
  /** For a map: the list of its keys, in order. */
  keys?(): Expression
  /** For a list whose items the template sees in another shape. */
  list?: { items: Expression; wrap(item: Expression): Value }
  /** For text that is YAML with a structure of its own. */
  pieces?(): Piece[]
  /** What `toString` gives, where that is not the text of the whole. */
  text?: Expression
  /** What `toYaml` writes, where that is not the whole. */
  yaml?: Expression
  /** For a `dict` with literal keys. */
  fields?: ReadonlyMap<string, Value>
  /** The expressions that it was made from, which must keep their values for as long as it is used. */
  operands?: readonly Expression[]
}

export function view(members: Omit<View, 'kind'>): View {
  return { kind: 'view', ...members }
}

export function codeOf(value: Value): Expression {
  return value.kind === 'view' ? value.code() : value
}
