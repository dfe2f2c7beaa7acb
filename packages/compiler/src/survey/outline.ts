import type { Spot } from '@crossweave/tracking'
import type * as ES from 'estree'
import { Jumps } from '../jumps.ts'
import { type Format, parseAs } from '../parse.ts'
import { type Region, regionOf } from '../regions.ts'
import type { Place } from '../script-error.ts'
import { Syntax, startOf } from '../syntax.ts'

/** A module's syntax, for surveys. Most modules never need one, so it is parsed again when the first does. */
export class Outline {
  readonly syntax: Syntax
  readonly jumps: Jumps
  readonly #regions = new Map<ES.Node, Region>()
  readonly #spots = new Map<ES.Node, Spot>()

  constructor(
    code: string,
    format: Format,
    private readonly locate: (offset: number) => Place,
  ) {
    this.syntax = new Syntax(parseAs(code, format))
    this.jumps = new Jumps(this.syntax)
  }

  regionOf(site: ES.Node): Region {
    const region = this.#regions.get(site) ?? regionOf(this.syntax, this.jumps, site)
    this.#regions.set(site, region)
    return region
  }

  /** There is one spot to a node, so that it also names what the node creates. */
  spotOf(node: ES.Node): Spot {
    let spot = this.#spots.get(node)
    if (spot === undefined) {
      let place: Place | undefined
      spot = { locate: () => (place ??= this.locate(startOf(node))) }
      this.#spots.set(node, spot)
    }
    return spot
  }
}
