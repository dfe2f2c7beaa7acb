import { formatPlace, InputError, type Place } from '@crossweave/pipeline/files'

export interface BundleProblem {
  message: string
  place: Place
}

/** A script could not be bundled. The message has one line for each problem. */
export class BundleError extends InputError {
  /** The files in which a change could put it right. */
  readonly files: string[]

  constructor([first, ...rest]: BundleProblem[], files: string[]) {
    const others = rest.map(({ place, message }) => `\n${formatPlace(place)}: ${message}`)
    super(`${first?.message}${others.join('')}`, first?.place)
    this.files = files
  }
}
