/** Somewhere in a user's file. Lines and columns count from 1. */
export interface Place {
  file: string
  line?: number
  column?: number
}

/** A mistake in what the user gave us. Its message is complete, so it is shown with no stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError'
  /** The message without its place. */
  readonly reason: string
  readonly place: Place | undefined

  constructor(reason: string, place?: Place) {
    super(place ? `${formatPlace(place)}: ${reason}` : reason)
    this.reason = reason
    this.place = place
  }
}

/** `file:line:column`, which terminals and editors turn into a link. */
export function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':')
}
