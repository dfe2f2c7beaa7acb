import fs, { type Stats } from 'node:fs'
import type { SyncFiles } from './lookup.ts'

/** What a path was when it was last looked at. */
interface Probe {
  path: string
  stats: Stats | undefined
  wasYoung: boolean
  /** Counts the times that it has been found changed. */
  version: number
  checkedIn: number
}

/** A value that was worked out from files, with the paths that it rests on. */
export interface Answer<T> {
  value: T
  restsOn: { probe: Probe; version: number }[]
  checkedIn: number
}

const MAX_PROBES = 50_000
/** File systems keep coarse times, so a file this young may change again with no sign of it. */
const YOUNG_MS = 2000

/**
 * Files that tell whether what was worked out from them still holds, as an npm package has too many to resolve and read
 * anew on each call. Between two calls of `lookAgain` each path is looked at once.
 */
export class WatchedFiles implements SyncFiles {
  readonly #probes = new Map<string, Probe>()
  #round = 0
  #now = 0
  /** The paths that the answer in progress has looked at. */
  #used: Set<Probe> | undefined

  lookAgain(): void {
    this.#round++
    this.#now = Date.now()
    if (this.#probes.size > MAX_PROBES) this.#probes.clear()
  }

  /** `known` if it still holds, or else what `work` gives. That must reach files through this object alone. */
  answer<T>(known: Answer<T> | undefined, work: () => T): Answer<T> {
    if (known && this.#holds(known)) return known
    const used = new Set<Probe>()
    this.#used = used
    try {
      const value = work()
      return { value, restsOn: [...used].map((probe) => ({ probe, version: probe.version })), checkedIn: this.#round }
    } finally {
      this.#used = undefined
    }
  }

  has(path: string): boolean {
    return this.#stat(path) !== undefined
  }

  statSync(path: string): Stats {
    const stats = this.#stat(path)
    if (stats === undefined) throw Object.assign(new Error(`${path} does not exist`), { code: 'ENOENT' })
    return stats
  }

  readFileSync(path: string): Buffer {
    this.statSync(path)
    return fs.readFileSync(path)
  }

  #stat(path: string): Stats | undefined {
    const probe = this.#probes.get(path) ?? { path, stats: undefined, wasYoung: false, version: 0, checkedIn: -1 }
    this.#probes.set(path, probe)
    this.#used?.add(probe)
    return this.#check(probe).stats
  }

  #holds(answer: Answer<unknown>): boolean {
    if (answer.checkedIn === this.#round) return true
    if (answer.restsOn.some(({ probe, version }) => this.#check(probe).version !== version)) return false
    answer.checkedIn = this.#round
    return true
  }

  #check(probe: Probe): Probe {
    if (probe.checkedIn === this.#round) return probe
    const stats = statOf(probe.path)
    if (probe.wasYoung || !isSame(probe.stats, stats)) probe.version++
    probe.stats = stats
    probe.wasYoung = stats?.isFile() === true && this.#now - stats.ctimeMs < YOUNG_MS
    probe.checkedIn = this.#round
    return probe
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined
    throw error
  }
}

function isSame(before: Stats | undefined, now: Stats | undefined): boolean {
  if (before === undefined || now === undefined) return before === now
  if (before.ino !== now.ino || before.mode !== now.mode) return false
  return now.isDirectory() || (before.ctimeMs === now.ctimeMs && before.size === now.size)
}
