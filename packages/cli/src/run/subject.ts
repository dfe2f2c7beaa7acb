import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError, type Manifest, readManifests } from '@crossweave/pipeline/files'
import { compositeTypeOf, type Included, isClaimFor } from '@crossweave/pipeline/render'
import { checkWritten, kindsIn } from '@crossweave/pipeline/schemas'
import { findDefinition, pickDefinition, readCompositions } from './pick.ts'

export interface Given {
  included: readonly Included[]
  /** What the files that were named hold. */
  xrd?: Manifest[]
  xrs?: Manifest[]
  /** The Composition came from a file, which may have neighbours. */
  isFile: boolean
}

/** A larger file beside a Composition is a provider's CRDs or the like. */
const MAX_NEIGHBOUR_BYTES = 2 ** 20

/** The Composition that a search is about, where there is no XR to select one. */
export function onlyComposition(path: string): { written: Manifest; isIncluded: boolean } {
  const { only, isIncluded } = readCompositions(path)
  if (only) return { written: only, isIncluded }
  throw new InputError('expected one Composition here: give the file of one, and this with --include', { file: path })
}

/** A Composition's XRD and example XRs: those that were given, or else those that are included or lie beside it. */
export function subjectOf(composition: Manifest, given: Given): { xrd?: Manifest; examples: Manifest[] } {
  const neighbours = given.isFile && !(given.xrd && given.xrs) ? neighboursOf(composition.file) : []
  const definitions = neighbours.filter(({ value }) => value.kind === 'CompositeResourceDefinition')
  const xrd = given.xrd
    ? pickDefinition(given.xrd, composition, given.xrd[0]?.file ?? 'the XRD')
    : (findDefinition(given.included, composition) ?? findDefinition(definitions, composition))
  const type = compositeTypeOf(composition)
  const isExample = ({ value }: Manifest) => value.kind === type.kind || isClaimFor(value, type, xrd)
  if (!given.xrs)
    return { xrd, examples: neighbours.filter((each) => isExample(each) && isValid(each, xrd, type.apiVersion)) }
  const examples = given.xrs.filter(isExample)
  if (examples.length > 0) return { xrd, examples }
  const [first] = given.xrs
  if (!first) throw new InputError(`expected a ${type.kind} or a claim for one, but the XR's file is empty`)
  throw new InputError(
    `expected a ${type.kind} or a claim for one, but found ${first.value.kind ?? 'no kind'}`,
    first.placeOf(['kind']),
  )
}

function neighboursOf(file: string): Manifest[] {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return []
  const paths = readdirSync(dirname(file)).filter((name) => /\.ya?ml$/.test(name))
  return paths.sort().flatMap((name) => {
    const path = join(dirname(file), name)
    const stats = statSync(path, { throwIfNoEntry: false })
    try {
      return stats?.isFile() && stats.size <= MAX_NEIGHBOUR_BYTES ? readManifests(path) : []
    } catch (error) {
      // Nobody named this file, so it may be anything.
      if (error instanceof InputError) return []
      throw error
    }
  })
}

/** A neighbour may be a patch, or be wrong on purpose. */
function isValid(example: Manifest, xrd: Manifest | undefined, apiVersion: string): boolean {
  const { value } = example
  if (value.apiVersion !== apiVersion || !value.metadata) return false
  const kind = xrd && kindsIn(xrd).find((each) => each.kind === value.kind && each.apiVersion === apiVersion)
  return !kind || checkWritten(example, kind).mistakes.length === 0
}
