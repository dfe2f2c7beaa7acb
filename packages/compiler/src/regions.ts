import type * as ES from 'estree'
import type { Jumps } from './jumps.ts'
import { isFunction, isLoop, type Syntax } from './syntax.ts'

/** All the code whose running one test decides. */
export interface Region {
  /** Where the test is. The variables that can be seen from there exist when it is made. */
  readonly anchor: ES.Node
  /** The statements of the test's arms, or the expressions that give its result. */
  readonly arms: readonly ES.Node[]
  /** What a jump out of the arms would skip. A loop among these stands for its later rounds. */
  readonly rest: readonly ES.Node[]
  /** Expressions in the region that have been evaluated already, such as what a running loop runs over. */
  readonly saved: readonly ES.Node[]
}

/** The emitter and the survey both ask here, so that they mean the same code. */
export function regionOf(syntax: Syntax, jumps: Jumps, site: ES.Node): Region {
  const rest = skippedAfter(syntax, jumps, site)
  const region = (arms: (ES.Node | null | undefined)[], anchor = site, saved: ES.Node[] = []): Region => {
    const loops = [site, ...rest.filter((part) => syntax.contains(part, site))]
    const sources = loops.flatMap((loop) =>
      loop.type === 'ForOfStatement' || loop.type === 'ForInStatement' ? loop.right : [],
    )
    return { anchor, arms: arms.filter((arm) => arm != null), rest, saved: [...saved, ...sources] }
  }
  switch (site.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return region([site.consequent, site.alternate])
    case 'SwitchStatement':
      return region(site.cases)
    case 'ForStatement':
      return region([site], site.test ?? site)
    case 'ThrowStatement':
      return region([])
    case 'LogicalExpression':
    case 'AssignmentPattern':
      return region([site.right])
    case 'MemberExpression':
    case 'CallExpression': {
      const chain = [...syntax.ancestorsOf(site)].find(({ type }) => type === 'ChainExpression')
      return region([chain], site, site.type === 'MemberExpression' ? [site.object] : [])
    }
    default:
      return region([site])
  }
}

/** The code between the end of `site` and the place where the flow is restored. */
function skippedAfter(syntax: Syntax, jumps: Jumps, site: ES.Node): ES.Node[] {
  const skipped: ES.Node[] = []
  const isThrow = site.type === 'ThrowStatement'
  let child = site
  for (const parent of syntax.ancestorsOf(site)) {
    if (isFunction(parent) || !(isThrow || jumps.canLeave(child))) break
    if (isLoop(parent)) {
      if (!isThrow && jumps.onlyContinues(parent)) break
      skipped.push(parent)
    } else {
      const siblings = sequenceOf(parent)
      skipped.push(...siblings.slice(siblings.indexOf(child) + 1))
    }
    if (parent.type === 'StaticBlock') break
    child = parent
  }
  return skipped
}

/** The parts of `node` that can run one after another. */
function sequenceOf(node: ES.Node): readonly ES.Node[] {
  switch (node.type) {
    case 'Program':
    case 'BlockStatement':
    case 'StaticBlock':
      return node.body
    case 'SwitchStatement':
      return node.cases
    case 'SwitchCase':
      return node.consequent
    case 'TryStatement':
      return [node.block, node.handler, node.finalizer].filter((part) => part != null)
    default:
      return []
  }
}
