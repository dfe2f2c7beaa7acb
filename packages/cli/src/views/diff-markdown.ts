import { type AllDiff, type Diff, deletionsIn, flatten } from '@crossweave/pipeline/review'
import { summarize } from '@crossweave/resource'
import { PLAIN, printable } from '../terminal/style.ts'
import { count } from '../terminal/table.ts'
import { summaryOf, viewChanges, warningsIn } from './diff.ts'
import { countsOf, type Part, partsOf } from './diff-all.ts'

/** A comment on GitHub holds 65,536 characters. The rest is left for what a CI job puts around this. */
const MAX_BYTES = 60_000
/** With less room than this, a part would say nothing. */
const MIN_PART_BYTES = 2000
const MAX_LINE = 500

type StandIn = { step: string; function: string }

// Users' text goes only into code, where no link, mention, image or HTML is read.

export function diffAsMarkdown(diff: Diff, standIns: readonly StandIn[]): string {
  const notes = flatten(diff).flatMap(([, each]) => each.notes)
  const parts = [
    { title: 'Deletes', body: deletionsIn(diff).join('\n') },
    { title: 'Warnings', body: warningsIn(diff).join('\n') },
    { title: 'Changes', body: viewChanges(diff, PLAIN).trimEnd() },
    { title: 'Not compared', body: notes.join('\n') },
  ]
  return document(`**${summaryOf(diff)}.**`, parts, standIns)
}

export function allDiffAsMarkdown(all: AllDiff, standIns: readonly StandIn[]): string {
  const deletions = all.groups.flatMap(({ xrs, diff }) => {
    const deleted = deletionsIn(diff)
    return deleted.length > 0 ? `${summarize(deleted, 10)} of ${summarize(xrs, 5)}` : []
  })
  const head = `### Composition ${inlineCode(all.composition)}\n\n**${all.xrs.length > 0 ? countsOf(all) : 'No live XR uses it'}.**`
  return document(head, [{ title: 'Deletes', body: deletions.join('\n') }, ...partsOf(all, PLAIN)], standIns)
}

/** The parts come gravest first, and share the room. What is left out is said. */
function document(head: string, given: readonly Part[], standIns: readonly StandIn[]): string {
  const steps = standIns.map(({ step, function: name }) => `${step}: ${name}`).join('\n')
  const parts = [...given, { title: 'Steps that ran as stand-ins', body: steps }].filter(({ body }) => body)
  const sizes = parts.map(({ body }) => Math.min(Buffer.byteLength(body) + 100, MAX_BYTES))
  const blocks = [head]
  let room = MAX_BYTES - Buffer.byteLength(head) - 200
  for (const [index, { title, body }] of parts.entries()) {
    if (room < Math.min(MIN_PART_BYTES, sizes[index] ?? 0)) {
      blocks.push(
        `${count(parts.length - index, 'more part')} did not fit. Run the command without \`--markdown\` to see all.`,
      )
      break
    }
    const fair = room / (parts.length - index)
    const kept = sizes.slice(index + 1).reduce((sum, size) => sum + Math.min(size, fair), 0)
    const block = `#### ${title}\n\n${codeBlock(body, Math.min(room, Math.max(MIN_PART_BYTES, room - kept)) - title.length - 10)}`
    blocks.push(block)
    room -= Buffer.byteLength(block) + 2
  }
  return `${blocks.join('\n\n')}\n`
}

/** Lines go from the middle, as a diff ends with its deletions. */
function codeBlock(text: string, bytes: number): string {
  const lines = printable(text)
    .split('\n')
    .map((line) => (line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).replace(/\p{Cs}$/u, '')}…` : line))
    // GitHub colours a line by its first character.
    .map((line) => line.replace(/^( +)([+-]) /, '$2$1 '))
  const fence = fenceFor(lines.join('\n'), 3)
  const [first, last]: [string[], string[]] = [[], []]
  let room = bytes - 2 * fence.length - 50
  while (first.length + last.length < lines.length) {
    const isFirst = first.length <= last.length
    const line = lines.at(isFirst ? first.length : -1 - last.length) ?? ''
    room -= Buffer.byteLength(line) + 1
    if (room < 0) break
    ;(isFirst ? first : last).push(line)
  }
  const cut = lines.length - first.length - last.length
  return [
    `${fence}diff`,
    ...first,
    ...(cut > 0 ? [`… ${count(cut, 'line')} left out …`] : []),
    ...last.reverse(),
    fence,
  ].join('\n')
}

function inlineCode(text: string): string {
  const line = printable(text).replace(/\s/g, ' ').slice(0, MAX_LINE)
  const fence = fenceFor(line, 1)
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence
}

/** More backticks than the text has in a row, so that nothing in it ends the code. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least))
}
