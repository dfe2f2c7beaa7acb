import { isRefusal } from '@crossweave/stand-ins'
import type { Coverage } from '../xrs/index.ts'
import type { Comparison, Remark } from './model.ts'
import type { Facts } from './searcher.ts'

const MAX_REMARKS = 400
const MAX_REASONS = 8

/** Adds up what the histories showed, in memory that does not grow with their count. */
export class Tally {
  xrs = 0
  liveXrs = 0
  compared = 0
  /** Whether any XR was compared with all well. */
  hasComparedXr = false
  /** A live XR was not compared, or a stand-in could not say what a Composition does with some XR. */
  hasGap = false
  readonly #coverage: Coverage | undefined
  readonly #remarks: Remark[] = []
  readonly #reasons = new Map<string, { reason: string; count: number }>()

  constructor(coverage: Coverage | undefined) {
    this.#coverage = coverage
  }

  add({ xr, isFirst, live, remarks, uncompared }: Facts): void {
    if (isFirst) this.xrs++
    if (live !== undefined) this.liveXrs++
    // Keys vary with the XR, so of later XRs only what is of a new sort is kept.
    const known = new Set(this.#remarks.map(({ about, id }) => about + id))
    const fresh = remarks.filter(({ about, id }) => !known.has(about + id))
    this.#remarks.push(...fresh.slice(0, MAX_REMARKS - this.#remarks.length))
    if (uncompared === undefined) {
      this.compared++
      this.hasComparedXr ||= isFirst
      // A field that varied only where nothing was compared has not been put to the test.
      this.#coverage?.add(xr)
      return
    }
    if (live !== undefined || isRefusal(uncompared)) this.hasGap = true
    const reason = live === undefined ? uncompared : `${live}: ${uncompared}`
    const sort = reason.replace(/"[^"]*"|\S*\/\S* \(not found\)/g, '').slice(0, 300)
    const id = this.#reasons.has(sort) || this.#reasons.size < MAX_REASONS ? sort : ''
    const entry = this.#reasons.get(id) ?? { reason: id ? reason : 'other reasons', count: 0 }
    this.#reasons.set(id, { ...entry, count: entry.count + 1 })
  }

  remarks(about: Remark['about']): string[] {
    return [...new Set(this.#remarks.filter((each) => each.about === about).map(({ text }) => text))]
  }

  get uncompared(): Comparison['uncompared'] {
    return [...this.#reasons.values()].sort((a, b) => b.count - a.count)
  }

  get neverVaried(): string[] {
    return this.#coverage?.neverVaried() ?? []
  }
}
