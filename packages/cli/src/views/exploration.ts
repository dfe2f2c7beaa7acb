import { type Exploration, headlineOf, storyOf } from '@crossweave/explore'
import { firstFew } from '@crossweave/resource'
import { printable, type Style } from '../terminal/style.ts'

const MAX_LISTED = 10

/** `seed` is absent for a replay. */
export function explorationText(
  result: Exploration,
  seed: number | undefined,
  { bold, dim, red, green }: Style,
): string {
  const { findings, omitted, xrs, histories, neverVaried, refusals, unchecked } = result
  const stories = findings.map((finding) => {
    const story = storyOf(finding).map((line) => `  ${printable(line)}`)
    return [`${red('✗')} ${bold(printable(headlineOf(finding)))}`, ...story].join('\n')
  })
  const list = (title: string, items: readonly string[]) => {
    const lines = firstFew(items, MAX_LISTED).map((item) => printable(item).replace(/^/gm, '  '))
    return items.length > 0 ? [[title, ...lines.map(dim)].join('\n')] : []
  }
  const tried = `${count(histories, 'history', 'histories')} of ${count(xrs, 'XR', 'XRs')}`
  const found = `${count(findings.length, 'finding', 'findings')}${omitted > 0 ? `, and ${omitted} more not shown,` : ''}`
  const outcome = findings.length > 0 ? red(found) : green('No harm found')
  const parts = [
    ...stories,
    ...list('Refused on purpose, though the XRD allows it:', refusals),
    ...list('Not checked:', unchecked),
    ...(seed === undefined ? [] : list('Never varied:', neverVaried)),
    `${bold(outcome)} in ${tried}${seed === undefined ? '' : `, with seed ${seed}`}.`,
  ]
  return `${parts.join('\n\n')}\n`
}

function count(number: number, one: string, many: string): string {
  return `${number} ${number === 1 ? one : many}`
}
