/** A place in an author's own source. Both numbers start at 1. */
export interface Place {
  file: string
  line: number
  column: number
}

/** Source text that cannot be compiled. */
export class ScriptError extends Error implements Place {
  override name = 'SyntaxError'
  readonly file: string
  readonly line: number
  readonly column: number

  constructor(message: string, place: Place) {
    super(message)
    this.file = place.file
    this.line = place.line
    this.column = place.column
  }
}
