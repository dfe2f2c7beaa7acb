import type { Read } from '@crossweave/graph'
import { describeSource } from '@crossweave/pipeline'
import { formatPlace } from '@crossweave/pipeline/files'
import { scriptStepsOf } from '../steps.ts'
import { type Finding, warningAt } from './finding.ts'
import type { Rehearsal } from './rehearse.ts'
import { placeInSources } from './sources.ts'
import type { Subject } from './subject.ts'

/** The lines that froze a pass, each once. While a pass is frozen, changes to the XR do not reach its resources. */
export function checkFreezes(rehearsals: Rehearsal[], { manifest, sources }: Subject): Finding[] {
  const findings = new Map<string, Finding>()
  for (const { step, freeze } of rehearsals.flatMap(({ freezes }) => freezes)) {
    const { place, does, advice, reads } = freeze
    const exact = place && placeInSources(sources, step, place)
    const script = scriptStepsOf(manifest.value).find(({ name }) => name === step)
    const at = exact ?? manifest.placeOf(script?.compositePath ?? ['spec', 'pipeline'])
    const what = exact ? 'this line' : place ? formatPlace(place) : 'this script'
    const id = `${formatPlace(at)} ${what}`
    const message = `${what} freezes the pass while ${describeRead(reads[0])} is missing, as it ${does}. ${advice}`
    if (!findings.has(id)) findings.set(id, warningAt(at, 'freeze', message))
  }
  return [...findings.values()]
}

function describeRead(read: Read | undefined): string {
  if (!read) return 'a field'
  return read.from ? `${read.from} of ${describeSource(read)}` : describeSource(read)
}
