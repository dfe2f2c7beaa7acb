import type { Span } from './template/syntax.ts'

/** Where in which template something went wrong. `span` is what was being evaluated. */
export interface Place {
  template: string
  line: number
  span?: Span | undefined
}

/** A template that cannot be parsed or executed. Code that does not know the place leaves it to its caller. */
export class TemplateError extends Error {
  readonly place: Place | undefined
  /** Go might have gone on: the fault is a limit of ours, not the template's. */
  readonly unsupported: boolean

  constructor(
    readonly problem: string,
    { place, unsupported = false }: { place?: Place | undefined; unsupported?: boolean } = {},
  ) {
    super(place ? `template: ${place.template}:${place.line}: ${problem}` : problem)
    this.place = place
    this.unsupported = unsupported
  }

  /** The same error in other words, or with a place. */
  with(problem: string, place = this.place): TemplateError {
    return new TemplateError(problem, { place, unsupported: this.unsupported })
  }
}

export function fail(problem: string): never {
  throw new TemplateError(problem)
}

/** Stops at what we cannot do exactly as Go does. */
export function refuse(what: string): never {
  throw new TemplateError(`${what} is not supported`, { unsupported: true })
}

/** The result, or `fallback` where Go ignores an error. A refusal or a limit is never ignored. */
export function orElse<T, F>(run: () => T, fallback: F): T | F {
  try {
    return run()
  } catch (error) {
    if (error instanceof TemplateError && !error.unsupported) return fallback
    throw error
  }
}
