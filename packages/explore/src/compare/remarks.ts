import { isDeepStrictEqual } from 'node:util'
import { isUsage } from '@crossweave/graph'
import { formatFieldPath, type KubeObject, summarize, textAt } from '@crossweave/resource'
import type { Difference, Remark } from './model.ts'
import type { Side, State } from './side.ts'

/** An added Usage, another wording of the reason of one, or the finalizer that one brings to a nested XR. */
export function isOfUsage({ part, resource = '', path, before, after }: Difference, { resources }: State): boolean {
  const object = resources.get(resource)
  const field = formatFieldPath(path)
  if (field === 'metadata.finalizers') return isDeepStrictEqual(after, [...[before ?? []].flat(), 'foregroundDeletion'])
  if (!object || !isUsage(object)) return false
  return part === 'resource' ? before === undefined : field === 'spec.reason'
}

export function usageRemarks(differences: readonly Difference[], { resources }: State): Remark[] {
  const added = differences.filter(({ part }) => part === 'resource')
  return added.map(({ resource = '' }) => {
    const usage = resources.get(resource) as KubeObject
    const [of, by] = ['of', 'by'].map((end) => {
      const [kind, name] = [textAt(usage, `spec.${end}.kind`), textAt(usage, `spec.${end}.resourceRef.name`)]
      const [key] = [...resources].find(([, each]) => each.kind === kind && each.metadata.name === name) ?? []
      return { kind, label: key ?? kind }
    })
    const text = by?.label ? `${by.label} uses ${of?.label}` : `${of?.label} is protected`
    return { about: 'usage', id: `${by?.kind} ${of?.kind}`, text }
  })
}

/** What was compared only in part. */
export function caveatsOf({ run }: Side, before: State, after: State): Remark[] {
  const note = (id: string, text: string): Remark => ({ about: 'note', id, text })
  const held = run.held.filter((key) => !after.resources.has(key))
  const notes = run.unchecked.filter((text) => !text.includes('has no schema here')).map((text) => note(text, text))
  if (before.failure) notes.push(note('fail', `on some XRs neither is Synced: ${before.failure}`))
  else if (held.length > 0)
    notes.push(note('held', `on some XRs both hold back ${held.join(', ')}: ${run.masked(run.obstacles[0] ?? '')}`))
  else if (!before.isReady && !after.isReady)
    notes.push(note('unready', `on some XRs neither becomes Ready: ${run.masked(run.obstacles[0] ?? '')}`))
  if (before.isRestless)
    notes.push(note('restless', `on some XRs ${after.isRestless ? 'neither' : 'only the new one'} settles`))
  return notes
}

export function varyingRemark(difference: Difference): Remark {
  const { kind, part, path } = difference
  return { about: 'varying', id: JSON.stringify([kind, part, path]), text: nameOf(difference) }
}

/** `when` is a clause such as "db turns unready". */
export function passingRemark(when: string, differences: readonly Difference[]): Remark[] {
  const names = [...new Set(differences.map((each) => each.resource ?? nameOf(each)))]
  if (names.length === 0) return []
  const id = JSON.stringify([...new Set(differences.map(({ kind, part }) => kind ?? part))])
  return [{ about: 'timing', id, text: `when ${when}, they differ for a while in ${summarize(names, 4)}` }]
}

function nameOf({ part, resource, path }: Difference): string {
  if (part === 'readiness') return "the XR's readiness"
  return [resource ?? (part === 'condition' ? 'the condition' : "the XR's"), formatFieldPath(path)].join(' ').trim()
}
