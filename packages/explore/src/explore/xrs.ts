import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { safeExamples, XrSpace } from '../xrs/index.ts'
import type { Setting } from './stage.ts'

/** What a search needs of the XRs that it may try. */
export type Xrs = Pick<XrSpace, 'plannedAt' | 'smaller' | 'edits' | 'accepts' | 'unchecked'> &
  Partial<Pick<XrSpace, 'caseAt' | 'coverage'>>

/** With no XRD nothing says what is valid, so the examples are all there is. */
export function xrsFor({ xrd, composition, included = [], required }: Setting, given: readonly Manifest[]): Xrs {
  const examples = safeExamples(given, { xrd, required })
  const nested = included.filter(({ value, failure }) => value.kind === 'Composition' && !failure)
  if (xrd) return new XrSpace({ xrd, compositions: [composition, ...nested], examples })
  const cases = examples.map(({ value }) => ({ xr: value, isExample: true }))
  if (cases.length === 0) {
    throw new InputError(
      'found no XRD for this Composition: give it with --xrd, or an XR with --xr',
      composition.placeOf(),
    )
  }
  return {
    plannedAt: (index) => cases[index],
    smaller: () => [],
    edits: () => [],
    accepts: () => true,
    unchecked: ['other XRs than those given, as there is no XRD'],
  }
}
