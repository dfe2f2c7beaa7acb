import type { Span } from './template/syntax.ts'

/** Where in which template something went wrong. `span` is what was being evaluated. */
export interface Place {
  template: string
  line: number
  span?: Span | undefined
}

/** Where Go might have gone on, the cause on our side. */
export interface Causes {
  /** What we do not support, such as `the function genCA`. */
  refused?: string | undefined
  overLimit?: boolean | undefined
}

/** A template that cannot be parsed or executed. Code that does not know the place leaves it to its caller. */
export class TemplateError extends Error implements Causes {
  readonly place: Place | undefined
  readonly refused: string | undefined
  readonly overLimit: boolean

  constructor(
    readonly problem: string,
    { place, refused, overLimit = false }: Causes & { place?: Place | undefined } = {},
  ) {
    super(place ? `template: ${place.template}:${place.line}: ${problem}` : problem)
    this.place = place
    this.refused = refused
    this.overLimit = overLimit
  }

  /** The same error in other words, or with a place. */
  with(problem: string, place = this.place): TemplateError {
    return new TemplateError(problem, { place, refused: this.refused, overLimit: this.overLimit })
  }
}

export function fail(problem: string): never {
  throw new TemplateError(problem)
}

/** Stops at what we cannot do exactly as Go does. */
export function refuse(what: string): never {
  throw new TemplateError(`${what} is not supported`, { refused: what })
}

/** The result, or `fallback` where Go ignores an error. A refusal or a limit is never ignored. */
export function orElse<T, F>(run: () => T, fallback: F): T | F {
  try {
    return run()
  } catch (error) {
    if (error instanceof TemplateError && !error.refused && !error.overLimit) return fallback
    throw error
  }
}
