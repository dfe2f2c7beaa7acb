import {
  callNative,
  isUnknown,
  labelOf,
  type Model,
  marked,
  objectOf,
  opaque,
  operations,
  raw,
  trackedMembers,
  write,
} from '@crossweave/tracking'
import { externalTags } from '../helpers/external-tags.ts'
import { Unknown } from '../helpers/unknowns.ts'
import type { Members } from './members.ts'
import { publicText } from './public-text.ts'
import { ResourceHost } from './resource-host.ts'
import { rootOf } from './subject.ts'

/** Models the helpers that need to know the pass. */
export function modelHelpers(models: Map<object, Model>, members: Members): void {
  models.set(Unknown, (_t, _self, [why]) => {
    const about = publicText(members.pass, why) ?? 'a value that the script calls unknown'
    return opaque(rootOf({ requirement: 'Unknown()' }, about, false).label('waiting'))
  })
  models.set(externalTags, (_t, _self, [value]) => tagsOf(members, value))
}

function tagsOf({ pass, xr }: Members, value: unknown): unknown {
  const { t } = pass
  const host = t.shadowOf(raw(value))?.host
  if (!(host instanceof ResourceHost)) {
    return callNative(t, externalTags, undefined, [raw(value) === pass.composite ? xr.whole() : value])
  }
  // Only the fields that make tags, so that an unknown elsewhere in the resource does not matter.
  const at = (...path: string[]) => path.reduce((object, key) => operations.get(t, object, key), value)
  const fields = (members: Record<string, unknown>) => objectOf(t, Object.entries(members))
  const header = fields({
    apiVersion: at('apiVersion'),
    kind: at('kind'),
    metadata: fields({ namespace: pass.xr.stringAt('metadata', 'namespace') ?? at('metadata', 'namespace') }),
    spec: fields({ providerConfigRef: at('spec', 'providerConfigRef'), providerRef: at('spec', 'providerRef') }),
  })
  const others = callNative(t, externalTags, undefined, [header])
  if (isUnknown(others)) return others
  const tags = objectOf(t, trackedMembers(t, others))
  // As a guess, the missing name holds back other resources, but not the one that it will be the name of.
  const name = at('metadata', 'name')
  write(t, tags, 'crossplane-name', isUnknown(name) ? marked(undefined, labelOf(name).asControl()) : name)
  return tags
}
