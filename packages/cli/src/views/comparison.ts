import { type Comparison, type Counterexample, type Difference, describeSituation } from '@crossweave/explore'
import { toYaml } from '@crossweave/pipeline/files'
import { fieldChanges } from '@crossweave/pipeline/review'
import { firstFew, summarize } from '@crossweave/resource'
import { printable, printableData, type Style } from '../terminal/style.ts'
import { count, indent } from '../terminal/table.ts'
import { viewField } from './diff-fields.ts'

const MAX_DIFFERENCES = 12
const MAX_COUNTEREXAMPLES = 8
const MAX_LISTED = 20

export function viewComparison(raw: Comparison, style: Style): string {
  const comparison = printableData(raw)
  const { counterexamples, omitted, timing, addedUsages, varying, uncompared, notes } = comparison
  const more = omitted + Math.max(0, counterexamples.length - MAX_COUNTEREXAMPLES)
  const list = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? `${style.bold(title)}\n${indent(firstFew(lines, MAX_LISTED).join('\n'))}` : []
  const blocks = [
    counterexamples.slice(0, MAX_COUNTEREXAMPLES).map((each, index) => viewCounterexample(each, index + 1, style)),
    more > 0 ? `and ${count(more, 'more counterexample')}` : [],
    list('Only the timing differs', timing),
    list('Usages that are added', addedUsages),
    list('Not compared, as the old Composition gives another value in each run', varying),
    list(
      'Not compared',
      uncompared.map((each) => `${histories(each.count)}: ${firstFew(each.reason.split('\n'), 2).join('\n  ')}`),
    ),
    list('Notes', notes),
    viewVerdict(comparison, style),
  ]
  return `${blocks.flat().join('\n\n')}\n`
}

function viewVerdict(comparison: Comparison, { bold, green, red, yellow }: Style): string {
  const { verdict, xrs, liveXrs, compared, seed, neverVaried } = comparison
  const live = liveXrs > 0 ? `, ${liveXrs} of them live,` : ''
  const skipped = comparison.histories - compared
  const tried = `Tried ${count(xrs, 'XR')}${live} in ${histories(comparison.histories)}${skipped > 0 ? `, of which ${skipped} could not be compared` : ''} (seed ${seed}).`
  const heading = {
    same: green('No difference found.'),
    different: red('The two differ.'),
    inconclusive: yellow(
      compared > 0 ? `Not every ${liveXrs > 0 ? 'live ' : ''}XR could be compared.` : 'No XR could be compared.',
    ),
  }[verdict]
  const unvaried =
    verdict === 'same' && neverVaried.length > 0 ? `\nNever varied: ${summarize(neverVaried, MAX_LISTED)}` : ''
  return `${bold(heading)} ${tried}${unvaried}`
}

function viewCounterexample({ xr, live, events, differences }: Counterexample, number: number, style: Style): string {
  const story = events.flatMap((event) => {
    const edits = event.type === 'edit' ? fieldChanges(xr?.spec, event.spec, ['spec']) : []
    return [`once ${describeSituation(event)}`, ...edits.map((change) => indent(viewField(change, style)))]
  })
  const section = (when: Difference['when'], title: string) => {
    const lines = differences.filter((each) => each.when === when).map((each) => viewDifference(each, style))
    return lines.length > 0 ? [title, indent(firstFew(lines, MAX_DIFFERENCES).join('\n'))] : []
  }
  const body = [
    ...(xr ? [indent(printable(toYaml(xr).trimEnd()))] : []),
    ...story,
    ...section('settled', 'they settle differently, old → new:'),
    ...section('switch', 'the switch does this to a live XR:'),
  ]
  return `${style.bold(`${number}. With ${live === undefined ? `this ${xr?.kind}` : `the live XR ${live}`}`)}\n${indent(body.join('\n'))}`
}

function viewDifference(difference: Difference, style: Style): string {
  const { when, part, resource, kind, path, before, after } = difference
  const [isGone, isSwitch] = [after === undefined, when === 'switch']
  switch (part) {
    case 'outcome':
      return `${style.red('!')} only the ${isGone ? 'old' : 'new'} Composition ${before ?? after}`
    case 'resource': {
      const what = isSwitch
        ? isGone
          ? 'is deleted'
          : 'is created'
        : `is composed only by the ${isGone ? 'old' : 'new'} one`
      return `${isGone ? style.red('-') : style.green('+')} ${resource} (${kind}) ${what}`
    }
    case 'readiness':
      return viewField({ path: ['Ready'], before, after }, style)
    default: {
      const owner = resource ?? (part === 'condition' ? 'condition' : 'XR')
      return viewField({ path, before, after }, style).replace(' ', () => ` ${owner} `)
    }
  }
}

function histories(number: number): string {
  return number === 1 ? '1 history' : `${number} histories`
}
