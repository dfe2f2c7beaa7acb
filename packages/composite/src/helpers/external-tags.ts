import type { JsonObject } from '@crossweave/proto'
import { externalTags as tagsOf } from '@crossweave/resource'
import {
  callNative,
  isUnknown,
  labelOf,
  marked,
  models,
  operations,
  raw,
  trackedMembers,
  write,
} from '@crossweave/tracking'
import type { ExternalTagsFunction } from '../api/index.ts'
import { objectOf } from '../members/hosts.ts'
import { xrObject } from '../members/inputs.ts'
import { ResourceHost } from '../members/resource-host.ts'
import { Pass } from '../pass.ts'

export const externalTags: ExternalTagsFunction = (object) => tagsOf(object as JsonObject)

models.set(externalTags, (t, _self, [value]) => {
  const pass = Pass.of(t)
  const host = t.shadowOf(raw(value))?.host
  if (!(host instanceof ResourceHost))
    return callNative(t, externalTags, undefined, [raw(value) === pass.composite ? xrObject(pass) : value])

  // Only the fields that make tags, so that an unknown elsewhere in the resource does not matter.
  const at = (...path: string[]) => path.reduce((object, key) => operations.get(t, object, key), value)
  const fields = (members: Record<string, unknown>) => objectOf(pass, Object.entries(members))
  const header = fields({
    apiVersion: at('apiVersion'),
    kind: at('kind'),
    metadata: fields({ namespace: pass.xr.stringAt('metadata', 'namespace') ?? at('metadata', 'namespace') }),
    spec: fields({ providerConfigRef: at('spec', 'providerConfigRef'), providerRef: at('spec', 'providerRef') }),
  })
  const others = callNative(t, externalTags, undefined, [header])
  if (isUnknown(others)) return others
  const tags = objectOf(pass, trackedMembers(t, others))
  // As a guess, the missing name holds back other resources, but not the one that it will be the name of.
  const name = at('metadata', 'name')
  write(t, tags, 'crossplane-name', isUnknown(name) ? marked(undefined, labelOf(name).asControl()) : name)
  return tags
})
