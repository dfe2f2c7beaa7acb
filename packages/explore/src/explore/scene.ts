import { type LiveResource, type Rehearsal, withoutSerial, type XrView } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import type { FieldPath, KubeObject } from '@crossweave/resource'
import { textOf, wordPattern } from './source/lines.ts'
import { placeOf, placeOfGuard } from './source/locate.ts'

/** A rehearsal as it stood after one round, for the checks to share. Only `run` moves on. */
export class Scene {
  readonly run: Rehearsal
  readonly xrs: XrView[]
  readonly live: Map<string, LiveResource>

  constructor(run: Rehearsal) {
    this.run = run
    this.xrs = run.xrs()
    this.live = new Map(run.live().map((each) => [each.path, each]))
  }

  /** The XR that composes, or composed, the resource at a path. */
  ownerOf(path: string): { owner: XrView; key: string } {
    const owner = this.xrs.findLast(({ prefix }) => path.startsWith(prefix)) as XrView
    return { owner, key: withoutSerial(path.slice(owner.prefix.length)) }
  }

  desiredAt(path: string): KubeObject | undefined {
    const { owner } = this.ownerOf(path)
    return owner.desired.get(path.slice(owner.prefix.length))
  }

  /** A name that all the resources from one place in a Composition share, though their keys depend on the XR. */
  familyOf(path: string, kind = this.live.get(path)?.object.kind): string {
    const { owner, key } = this.ownerOf(path)
    const isWritten = new RegExp(wordPattern(key)).test(textOf(owner.steps))
    return `${owner.xr.kind} ${isWritten ? key.replace(/\d+/g, '') : ''} ${kind}`
  }

  placeOf(path: string, field?: FieldPath): Place | undefined {
    const { owner, key } = this.ownerOf(path)
    return placeOf(owner.steps, { key, kind: this.live.get(path)?.object.kind, field })
  }

  placeOfGuard(path: string, kind = this.live.get(path)?.object.kind): Place | undefined {
    const { owner, key } = this.ownerOf(path)
    return placeOfGuard(owner.steps, { key, kind })
  }
}

/** A message without what differs from one XR to the next. */
export function gistOf(message: string): string {
  const line = /\bline \d+ of|\w:\d+:\d+:|patch at index \d+/.exec(message)?.[0] ?? ''
  return line + message.replace(/"(?:[^"\\]|\\.)*"|\d+|\(after finding.*/g, '').slice(0, 160)
}

export function fieldPattern(path: FieldPath): string {
  return path
    .filter((segment) => typeof segment === 'string')
    .slice(0, 3)
    .join('.')
}

export function brief(value: unknown): string {
  const text = JSON.stringify(value)
  return text.length > 70 ? `${text.slice(0, 69)}…` : text
}
