import { readClassReference } from '@crossweave/composite/class-reference'
import type { PassOptions } from '@crossweave/composite/host'
import type { FunctionRequest } from '@crossweave/proto'
import { MAX_SCRIPT_BYTES, MIB } from './limits.ts'

/** The text of `composite`, or of the XR's field that `inlined` names. The input must be valid. */
export function findScriptText(request: FunctionRequest, allowInlined: boolean): string {
  const field = request.input?.stringAt('inlined')
  const text = field ? inlinedText(request, field, allowInlined) : request.input?.stringAt('composite')
  if (!text?.trim()) throw new Error("The step's input has no script: set composite to a script, or to module#Export")
  const bytes = Buffer.byteLength(text)
  if (bytes > MAX_SCRIPT_BYTES) {
    throw new Error(
      `The script has ${bytes} bytes, over the limit of ${MAX_SCRIPT_BYTES / MIB} MiB. Move code into shared modules`,
    )
  }
  return text
}

export function parseScriptText(text: string): PassOptions['script'] {
  const { module, exportName = 'default' } = readClassReference(text) ?? {}
  return module ? { module, exportName } : { source: text }
}

function inlinedText(request: FunctionRequest, field: string, allowInlined: boolean): string {
  if (!allowInlined) {
    throw new Error(
      "The step's input has inlined, which lets whoever writes a composite resource run code in the function. " +
        'Start the function with --allow-inlined to permit that',
    )
  }
  const composite = request.observed.composite?.resource
  if (!composite?.has('kind')) throw new Error('inlined needs a composite resource: in an Operation, use composite')
  const text = composite.stringAt('spec', field)
  if (!text?.trim()) throw new Error(`The composite resource has no script in spec.${field}, which inlined names`)
  return text
}
