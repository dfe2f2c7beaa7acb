import { InputError } from '@crossweave/pipeline/files'
import { compositeTypeOf } from '@crossweave/pipeline/render'
import { type Bounds, type Searcher, type SearchProgress, search } from '../search/search.ts'
import { needsNames } from './compositions.ts'
import { signatureOf } from './differences.ts'
import type { CompareInputs, Comparison, Counterexample } from './model.ts'
import { CompareSearcher, type Disagreement, type Facts } from './searcher.ts'
import { Tally } from './tally.ts'

export interface CompareOptions extends Bounds {
  onProgress?(progress: SearchProgress): void
  /** More cores, each with a `CompareSearcher` of the same inputs. */
  helpers?: readonly Promise<Searcher<Disagreement, Facts>>[]
}

export const COMPARE_RUNS = 200

/** Runs two Compositions on the same XRs and states, and then plays the switch from the old to the new. */
export async function compare(given: CompareInputs, options: CompareOptions = {}): Promise<Comparison> {
  checkInputs(given)
  const inputs = { ...given, live: given.live?.filter(({ idle }) => !idle) }
  const { seconds, onProgress, helpers = [], runs = seconds === undefined ? COMPARE_RUNS : Infinity } = options
  const searcher = new CompareSearcher(inputs)
  const tally = new Tally(searcher.space?.coverage())
  const liveCount = inputs.live?.length ?? 0
  const { faults, histories, omitted } = await search([searcher, ...helpers], {
    runs: runs + liveCount,
    seconds,
    onProgress,
    onOutcome: ({ facts }) => tally.add(facts),
  })
  const counterexamples = withoutRepeats(faults.map(({ shown }) => shown))
  const unreached = liveCount - tally.liveXrs
  const isIncomplete = !(inputs.events ? tally.compared > 0 : tally.hasComparedXr) || tally.hasGap || unreached > 0
  return {
    verdict: counterexamples.length > 0 ? 'different' : isIncomplete ? 'inconclusive' : 'same',
    seed: inputs.seed ?? 1,
    xrs: tally.xrs,
    liveXrs: tally.liveXrs,
    histories,
    compared: tally.compared,
    counterexamples,
    omitted,
    timing: tally.remarks('timing'),
    addedUsages: tally.remarks('usage'),
    varying: tally.remarks('varying'),
    uncompared: [
      ...tally.uncompared,
      ...(unreached > 0 ? [{ reason: 'the time ran out before this live XR', count: unreached }] : []),
    ],
    neverVaried: tally.neverVaried,
    notes: [
      ...notesOn(given),
      ...(searcher.space?.unchecked ?? []).map((what) => `the XRs were not checked against ${what}`),
      ...tally.remarks('note'),
    ],
  }
}

function checkInputs({ old, new: next, xrd, examples = [], live = [] }: CompareInputs): void {
  const [before, after] = [old, next].map(compositeTypeOf).map(({ apiVersion, kind }) => `${kind} in ${apiVersion}`)
  if (before !== after) {
    const reason = `this Composition is for ${after}, but the one in ${old.file} is for ${before}`
    throw new InputError(reason, next.placeOf(['spec', 'compositeTypeRef']))
  }
  if (!xrd && examples.length + live.length === 0) {
    throw new InputError(`there are no XRs to compare on: give the XRD of ${before}, or an XR`, { file: old.file })
  }
}

function* notesOn(inputs: CompareInputs): Iterable<string> {
  const { xrd, live } = inputs
  if (!xrd) yield 'with no XRD, no XRs were made, and only the given ones were compared'
  if (live?.length === 0) yield 'no XR in the cluster uses the old Composition'
  for (const { name, idle } of live ?? []) if (idle) yield `${name} was left out, as ${idle}`
  if (needsNames(inputs)) {
    yield 'the old Composition has resources with no name, whose live objects have no key: name them resource-0, resource-1 and so on, as crossweave convert does, and apply that before the switch'
  }
}

/** A counterexample that shows nothing that an earlier one did not is left out. Each live XR is told of. */
function withoutRepeats(all: readonly Counterexample[]): Counterexample[] {
  const seen = new Set<string>()
  return all.filter(({ differences, live }) => {
    const before = seen.size
    if (live === undefined) for (const each of differences) seen.add(signatureOf(each))
    return live !== undefined || seen.size > before
  })
}
