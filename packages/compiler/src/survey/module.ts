import { type Label, type Reveal, Survey, type Tracker } from '@crossweave/tracking'
import type * as ES from 'estree'
import type { Accessor } from '../access.ts'
import type { Region } from '../regions.ts'
import type { FunctionNode } from '../syntax.ts'
import type { Outline } from './outline.ts'
import { type Surroundings, Variables } from './variables.ts'
import { Walker } from './walker.ts'

/** What the generated code of one running module calls to have its tests surveyed. */
export class ModuleSurveys implements Surroundings {
  /** Set by the module as it starts. */
  variables: Accessor | undefined

  constructor(
    private readonly t: Tracker,
    readonly outline: () => Outline,
    /** Names that the loader gives the module, such as `require`. */
    readonly given: Readonly<Record<string, unknown>>,
    /** What a library leaves alone is seldom a resource's field, and its tests are many. */
    private readonly wantsEdges: boolean,
  ) {}

  /** Surveys the region of the test with this index. `outcome` is which way an `if` or `?:` went. */
  survey(label: Label, outcome: boolean | undefined, index: number, access?: Accessor): void {
    if (!label.unsure && !this.wantsEdges) return
    const outline = this.outline()
    const site = outline.syntax.nodes[index] as ES.Node
    const region = outline.regionOf(site)
    const parts = label.unsure ? [...region.arms, ...region.rest] : skippedParts(outline, site, region, outcome)
    if (parts.length === 0) return
    let walker: Walker | undefined
    Survey.run(this.t, label, (survey) => {
      survey.module = this
      survey.spot = outline.spotOf(site)
      walker ??= Walker.ofRegion(new Variables(survey, this, region.anchor, access), site, region)
      for (const part of parts) walker.part(part)
    })
  }

  reveal(index: number, access?: Accessor): Reveal {
    return (survey) => {
      survey.module ??= this
      if (survey.module !== this) return undefined
      const node = this.outline().syntax.nodes[index] as FunctionNode
      return Walker.ofFunction(new Variables(survey, this, node, access), node)
    }
  }
}

/** What runs gets its edge from the flow, so for a known test only the other code matters. */
function skippedParts({ jumps }: Outline, site: ES.Node, { arms, rest }: Region, outcome: boolean | undefined) {
  if (site.type !== 'IfStatement' && site.type !== 'ConditionalExpression') return [...arms, ...rest]
  const taken = outcome ? site.consequent : site.alternate
  return [...arms.filter((arm) => arm !== taken), ...(taken && jumps.canLeave(taken) ? rest : [])]
}
