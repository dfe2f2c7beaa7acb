import type { KubeObject } from '@crossweave/resource'
import { conditionOf } from '../live/standing.ts'

// A script says what it waits for only in the words of the XR's condition. They are made in composite/src/decide/report.ts.

const SECTION =
  /(?:^|\. )(Cycle|Frozen|Keeping observed values|Live resources have unknowns|Held back|Deletion is postponed|Undecided until known|Left out|Not ready): /
const WAITING = ['Held back', 'Keeping observed values', 'Live resources have unknowns', 'Undecided until known']
const REQUIREMENT = /(?:^| of )((?:required|requirement|the lost Secret) .*)$/
const LACKING = /, but .+ (is ready and lacks it|is not composed, and so lacks it)$/
const SILENT = /, which has no status .*$/

export interface ReportedWait {
  /** The key that waits. Absent when a branch does. */
  by?: string
  /** It is not created yet. */
  isHeld: boolean
  /** The source's field, if a single one is read. */
  field?: string
  /** A key, a required object as `Kind namespace/name`, or a requirement in words. */
  source: string
  trouble?: 'requirement' | 'lacking' | 'uncomposed'
}

export function readWaits(xr: KubeObject): { waits: ReportedWait[]; cycles: string[]; unready: string[] } {
  const [, ...parts] = (conditionOf(xr, 'ResourcesComposed')?.message ?? '').split(SECTION)
  const sections = new Map<string, string[]>()
  for (let index = 0; index < parts.length; index += 2) {
    const items = (parts[index + 1] ?? '').split('; ').filter((item) => !/^and \d+ more$/.test(item))
    sections.set(parts[index] ?? '', items)
  }
  return {
    waits: WAITING.flatMap((title) => (sections.get(title) ?? []).map((item) => readWait(item, title === 'Held back'))),
    cycles: sections.get('Cycle') ?? [],
    unready: sections.get('Not ready') ?? [],
  }
}

function readWait(item: string, isHeld: boolean): ReportedWait {
  const [, by, read = item] = /^(\S+).*? waits for (.*)$/.exec(item) ?? []
  const requirement = REQUIREMENT.exec(read.replace(LACKING, ''))?.[1]
  if (requirement) return { by, isHeld, source: requirement, trouble: 'requirement' }
  const lack = LACKING.exec(read)?.[1]
  const plain = read.replace(LACKING, '').replace(SILENT, '')
  const [, field, source = plain] = /^(.+) of (.+)$/.exec(plain) ?? []
  return {
    by,
    isHeld,
    field,
    source,
    trouble: lack ? (lack.startsWith('is ready') ? 'lacking' : 'uncomposed') : undefined,
  }
}

/** The keys that wait for a source, directly or through others. */
export function waitersFor(source: string, waits: readonly ReportedWait[]): string[] {
  const found = new Set([source])
  for (const each of found) for (const wait of waits) if (wait.source === each && wait.by) found.add(wait.by)
  found.delete(source)
  return [...found].sort()
}
