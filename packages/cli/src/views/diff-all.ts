import { type AllDiff, flatten, gather, type XrResult } from '@crossweave/pipeline/review'
import { summarize } from '@crossweave/resource'
import { printable, type Style } from '../terminal/style.ts'
import { count, indent } from '../terminal/table.ts'
import { viewChanges, warningsIn } from './diff.ts'

const MAX_NAMES = 20

/** A part of the report. Only `body` has users' text. */
export interface Part {
  title: string
  body: string
}

export function viewAllDiff(all: AllDiff, style: Style): string {
  // The gravest last, where the eye ends up.
  const parts = partsOf(all, style).toReversed()
  return `${parts.map(({ title, body }) => `${style.bold(title)}\n${indent(body)}\n\n`).join('')}${printable(summaryOfAll(all))}.\n`
}

/** The gravest first. */
export function partsOf({ xrs, groups }: AllDiff, style: Style): Part[] {
  const labels = new Map(xrs.map((xr) => [xr.name, labelOf(xr)]))
  const names = (members: readonly string[]) =>
    printable(
      summarize(
        members.map((name) => labels.get(name) ?? name),
        MAX_NAMES,
      ),
    )
  /** Equal messages are given once, with the XRs that they are about. */
  const messages = (title: string, of: (xr: XrResult) => string[]): Part[] => {
    const gathered = gather(xrs.flatMap((xr) => [...new Set(of(xr))].map((message) => [xr.name, message] as const)))
    const body = [...gathered]
      .map(([message, members]) => `${style.cyan(names(members))}\n${indent(printable(message))}`)
      .join('\n')
    return body ? [{ title, body }] : []
  }
  return [
    ...messages('Failed', (xr) => (xr.outcome === 'failed' ? [xr.message] : [])),
    ...groups.map(({ xrs: members, diff }) => ({
      title: members.length > 1 ? `${members.length} XRs change alike` : '1 XR changes',
      body: `${style.cyan(names(members))}\n\n${viewChanges(diff, style).trimEnd() || 'A reconcile would fail: see the warnings.'}`,
    })),
    ...messages('Warnings', (xr) => ('diff' in xr ? warningsIn(xr.diff) : [])),
    ...messages('Skipped', (xr) => (xr.outcome === 'skipped' ? [xr.message] : [])),
    ...messages('Not compared', (xr) => ('diff' in xr ? flatten(xr.diff).flatMap(([, { notes }]) => notes) : [])),
  ]
}

function summaryOfAll(all: AllDiff): string {
  return all.xrs.length === 0 ? `No live ${all.kind} uses the Composition ${all.composition}` : countsOf(all)
}

export function countsOf({ xrs, groups }: AllDiff): string {
  const total = (outcome: XrResult['outcome']) => xrs.filter((xr) => xr.outcome === outcome).length
  const others = (['skipped', 'failed'] as const).flatMap((outcome) =>
    total(outcome) > 0 ? `${total(outcome)} ${outcome}` : [],
  )
  const counts = [
    `${total('changed')} changed${groups.length > 1 ? ` in ${groups.length} ways` : ''}`,
    `${total('unchanged')} unchanged`,
    ...(total('nested') > 0 ? [`${total('nested')} nested in those`] : []),
    ...others,
  ]
  return `${count(xrs.length, 'XR')}: ${counts.join(', ')}`
}

function labelOf({ name, claim, parent }: XrResult): string {
  return claim ? `${name} (claim ${claim})` : parent ? `${name} (in ${parent})` : name
}
