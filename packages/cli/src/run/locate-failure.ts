import { InputError } from '@crossweave/pipeline/files'
import { PipelineError } from '@crossweave/pipeline/render'

// What errors call an inline script: as it is, and once its imports have been bundled into it.
const INLINE = ['script', 'composite']

/** Starts a step's failure with its place in the Composition's file: the line of an inline script, or else the step. */
export function locateFailure(error: unknown): unknown {
  if (!(error instanceof PipelineError) || !error.step) return error
  const { manifest, path } = error.step.source
  const [, file, line, column] = /fatal result: (\S+):(\d+):(\d+): /.exec(error.message) ?? []
  // An error in a script that is a file names that file already.
  if (file && !INLINE.includes(file)) return error
  const place = file
    ? manifest.placeInString([...path, 'input', 'composite'], Number(line), Number(column))
    : manifest.placeOf([...path, 'step'])
  return new InputError(error.message, place)
}
