import type { Carried } from '@crossweave/graph'
import { type Condition, Ready, Status } from '@crossweave/proto'
import { type Label, labelOf, raw } from '@crossweave/tracking'
import type { ConnectionOutput, Evaluation, Output } from '../evaluation.ts'
import { bytesOf } from '../members/connection.ts'
import { targetOf } from '../members/events.ts'
import { describeType } from '../members/hosts.ts'
import { desiredOf } from '../members/outputs.ts'
import { blankError } from '../members/public-text.ts'
import type { Pass } from '../pass.ts'
import type { Path } from '../reads.ts'
import { StepError } from '../step-error.ts'
import { carriedRead, type Doubts, isUncertain } from './doubts.ts'
import { normalizeMetadata } from './metadata.ts'
import { render } from './render.ts'

/** The desired XR. Call it before anything else is rendered: it tells which tests of the XR's status were guesses. */
export function evaluateComposite(pass: Pass, doubts: Doubts): Output | undefined {
  const { t, opened, xrStatus } = pass
  const desired = xrStatus.wasAsked ? desiredOf(pass) : opened.desired
  xrStatus.written = desired && render(t, desired, doubts, { name: 'the XR', prefix: [] }).output
  if (xrStatus.written !== undefined) normalizeMetadata(xrStatus.written.json, 'the XR')
  return xrStatus.written
}

/** The other outputs besides resources that the script has opened. */
export function evaluateOutputs(pass: Pass, doubts: Doubts): Pick<Evaluation, 'context' | 'connection' | 'output'> {
  const { t, opened, connection } = pass
  return {
    context: opened.context && render(t, opened.context, doubts, { name: 'the context', prefix: ['context'] }).output,
    output: opened.output && render(t, opened.output, doubts, { name: 'the output', prefix: ['output'] }).output,
    connection: connection.isOpen ? connectionOf(pass, doubts) : undefined,
  }
}

export function readinessOfXr(pass: Pass): Ready {
  const stated = pass.member('ready')
  if (isUncertain(labelOf(stated))) return Ready.FALSE
  return raw(stated) == null ? Ready.UNSPECIFIED : raw(stated) ? Ready.TRUE : Ready.FALSE
}

/** A response can only say ready or not, so a later step needs to be told where that is not sure. */
export function carriedReadiness(pass: Pass): Carried[] {
  const carried: Carried[] = []
  const add = (stated: unknown, key?: string) => {
    if (!labelOf(stated).unsure) return
    const reads = labelOf(stated).doubts().asControl().influences.map(carriedRead)
    carried.push({ path: key === undefined ? ['ready'] : ['ready', key], reads })
  }
  add(pass.member('ready'))
  for (const { key, statedReady } of pass.resources.values()) add(statedReady, key)
  return carried
}

export function ttlOf(pass: Pass): number | undefined {
  const ttl = pass.member('ttl')
  if (pass.composite === undefined || !labelOf(ttl).onlyGuessed) return 60
  const seconds = raw(ttl)
  if (seconds == null) return undefined
  if (typeof seconds === 'number' && seconds >= 0 && Number.isFinite(seconds)) return seconds
  throw new StepError(
    `this.ttl must be a number of seconds, and not ${typeof seconds === 'number' ? seconds : describeType(seconds)}`,
  )
}

export function conditionsOf(pass: Pass): Condition[] {
  return [...pass.reports.conditions].map(([type, { status, reason, message, claim }]) => ({
    type,
    status: status === undefined ? Status.UNKNOWN : status ? Status.TRUE : Status.FALSE,
    reason: reason ?? '',
    message,
    target: claim === undefined ? undefined : targetOf(claim),
  }))
}

function connectionOf({ connection }: Pass, doubts: Doubts): ConnectionOutput {
  const output: ConnectionOutput = { details: new Map(), holes: [], published: connection.published, carried: [] }
  const add = (keep: Path, label: Label): boolean => {
    // A key that is made from a secret stays out of the graph.
    const path = connection.hasSecretKeys ? [] : keep
    const influences = label.withoutBlanks().influences
    const told = new Set(label.doubts().influences)
    const reads = influences.filter((one) => told.has(one) || (one.source.secret && !one.control)).map(carriedRead)
    if (reads.length > 0) output.carried.push({ path: ['connection', ...path], reads })
    doubts.restOn(label)
    if (isUncertain(label)) output.holes.push({ ...doubts.doubtOf(label), path, keep })
    else if (label.blank) throw blankError(label, 'a connection detail')
    // Text made from an object that may gain keys could lose some of what is published.
    const isPartial = label.partial && keep.length > 0 && output.published.has(String(keep[0]))
    if (isPartial) output.holes.push({ missing: [], guessed: [], path, keep })
    return !isUncertain(label) && !isPartial
  }
  const isShapeCertain = add([], connection.shape.doubts())
  for (const [key, detail] of connection.details) {
    if (add([key], labelOf(detail)) && raw(detail) !== undefined && isShapeCertain)
      output.details.set(key, bytesOf(detail))
  }
  return output
}
