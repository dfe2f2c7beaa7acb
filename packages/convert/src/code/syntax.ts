// The TypeScript that is written, as plain data. Only the printer makes text of it, so a user's text cannot become code.
import type { Type } from './types.ts'

interface Commented {
  /** Lines of comment that go above it. Those of an expression show when it is an item or a property's value. */
  comments?: readonly string[]
}

export type Primitive = string | number | boolean | null | undefined

export type Expression = Commented & { type?: Type } & (
    | { kind: 'literal'; value: Primitive }
    | { kind: 'regexp'; pattern: string; flags: string }
    /** A variable, a global or `this`. With `from`, the script imports it from that module. */
    | { kind: 'name'; name: string; from?: string }
    | { kind: 'template'; parts: readonly (string | Expression)[] }
    | { kind: 'array'; items: readonly Expression[] }
    | { kind: 'object'; members: readonly Member[] }
    /** Only as an item, an argument or a member. */
    | { kind: 'spread'; value: Expression }
    | { kind: 'member'; object: Expression; key: Key; optional?: boolean }
    | { kind: 'call'; callee: Expression; args: readonly Expression[]; isNew?: boolean }
    | { kind: 'unary'; operator: '!' | '-' | '+' | 'typeof' | 'delete'; operand: Expression }
    | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
    | { kind: 'conditional'; test: Expression; whenTrue: Expression; whenFalse: Expression }
    | { kind: 'arrow'; parameters: readonly Parameter[]; body: Expression | readonly Statement[] }
    | { kind: 'as'; value: Expression; annotation: Annotation }
  )

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>

/** Text and numbers are literal keys, and an expression is a computed one. */
export type Key = string | number | Expression
export type Member = { kind: 'property'; key: Key; value: Expression } | ExpressionOf<'spread'>

export const PRECEDENCE = {
  '??': 3,
  '||': 4,
  '&&': 5,
  '===': 9,
  '!==': 9,
  '==': 9,
  '!=': 9,
  '<': 10,
  '<=': 10,
  '>': 10,
  '>=': 10,
  in: 10,
  '+': 12,
  '-': 12,
  '*': 13,
  '/': 13,
  '%': 13,
} as const
export type BinaryOperator = keyof typeof PRECEDENCE

/** A TypeScript type. It is written by the converter, and never holds a user's text. */
export type Annotation = string | { text: string; imports: readonly string[] }

/** A name, `[a, b]`, or `{ a, key: b }`. */
export type Pattern =
  string | { items: readonly (string | undefined)[] } | { fields: readonly (readonly [key: string, name: string])[] }

export interface Parameter {
  pattern: Pattern
  annotation?: Annotation
}

export type Statement = Commented &
  (
    | { kind: 'const' | 'let'; pattern: Pattern; annotation?: Annotation; value?: Expression }
    | { kind: 'assign'; target: Expression; operator: '=' | '+=' | '??=' | '||='; value: Expression }
    | { kind: 'expression'; value: Expression }
    | { kind: 'if'; test: Expression; body: readonly Statement[]; otherwise?: readonly Statement[] }
    | { kind: 'for'; pattern: Pattern; of: Expression; body: readonly Statement[] }
    /** `for (let name = from; name < below; name++)` */
    | { kind: 'count'; name: string; from: Expression; below: Expression; body: readonly Statement[] }
    | { kind: 'return'; value?: Expression }
    | { kind: 'throw'; value: Expression }
    | { kind: 'break' | 'continue' }
    | FunctionDeclaration
    /** Only its comments. */
    | { kind: 'comment' }
    /** An empty line. Those at the ends of a block, and repeated ones, are left out. */
    | { kind: 'blank' }
  )

export interface FunctionDeclaration extends Commented {
  kind: 'function'
  name: string
  parameters: readonly Parameter[]
  returns?: Annotation
  body: readonly Statement[]
}

/** One script. Its imports follow from the names in it. */
export interface Script {
  /** Above the class: constants, and functions that do not need `this`. */
  declarations: readonly Statement[]
  /** The body of `compose()`. */
  body: readonly Statement[]
  /** The other methods of the class. */
  methods: readonly FunctionDeclaration[]
  /** Whether a resource is given something that another one reports, which calls for a Usage. */
  hasDependencies?: boolean
  /** Whether it counts or goes through all observed resources, among which any Usage would show. */
  listsResources?: boolean
  /** Whether it counts on `autoReady`, also where function-auto-ready did not run. */
  needsAutoReady?: boolean
}
