import type { Read, RequirementTarget, Target } from '@crossweave/graph'
import { formatFieldPath } from '@crossweave/resource'
import { type Owner, type Path, Source } from '@crossweave/tracking'

/** Something that a script reads fields of, as the graph names it. */
export interface Subject extends Owner {
  readonly target: Target | RequirementTarget
  /** What a requirement asks for, in words. */
  readonly about?: string
}

/** Where readiness comes from. */
export const READINESS: Path = ['status', 'conditions']
export const READINESS_FIELD = formatFieldPath(READINESS)

export function subjectOf(source: Source): Subject {
  return source.owner as Subject
}

/** The root of something that is no resource of this pass. */
export function rootOf(target: Subject['target'], about: string | undefined, settled: boolean, secret = false): Source {
  const subject: Subject = { target, about, isSettled: () => settled }
  return new Source(subject, [], secret)
}

const fields = new WeakMap<Source, string>()

export function fieldOf(source: Source): string {
  let field = fields.get(source)
  if (field === undefined) {
    field = formatFieldPath(source.path)
    fields.set(source, field)
  }
  return field
}

export function readOf(source: Source): Read {
  const { target, about } = subjectOf(source)
  return about === undefined ? { of: target, from: fieldOf(source) } : { of: target, from: fieldOf(source), about }
}

export function nameOf({ of, about }: Read): string {
  if ('resource' in of) return of.resource
  if ('requirement' in of) return about ?? of.requirement
  return `${of.kind} ${of.namespace ? `${of.namespace}/` : ''}${of.name}`
}

export function describeRead(read: Read): string {
  if (read.from === READINESS_FIELD) return `the readiness of ${nameOf(read)}`
  return read.from === '' ? nameOf(read) : `${read.from} of ${nameOf(read)}`
}
