import { createResolver, fromField, ResolutionError, type Selector } from '@crossweave/reference'
import { getField, ignoreNotFound, type KubeObject, type Reader, setField } from '@crossweave/resource'
import { withConditions } from '../host/conditions.ts'
import { textAt } from '../json.ts'
import { endOf } from '../simulate/usages.ts'

/**
 * A Usage as Crossplane's controller leaves it: its selectors resolved once, and Ready when both its ends exist and
 * Crossplane may update what it protects.
 */
export async function reconcileUsage(
  usage: KubeObject,
  reader: Reader,
  mayUpdate: (used: KubeObject) => Promise<boolean>,
): Promise<KubeObject> {
  for (const end of ['of', 'by'] as const) {
    if (end === 'by' && !getField(usage, 'spec.by')) continue
    if (!endOf(usage, end)) await select(usage, end, reader)
    const key = endOf(usage, end)
    const object = key && (await ignoreNotFound(reader.get(key)))
    if (!object || (end === 'of' && !(await mayUpdate(object)))) return usage
  }
  return readyUsage(usage)
}

export function readyUsage(usage: KubeObject): KubeObject {
  return withConditions(usage, [{ type: 'Ready', status: 'True', reason: 'Available' }])
}

async function select(usage: KubeObject, end: 'of' | 'by', reader: Reader): Promise<void> {
  const to = {
    apiVersion: textAt(usage, ['spec', end, 'apiVersion']) ?? '',
    kind: textAt(usage, ['spec', end, 'kind']) ?? '',
  }
  const selector = getField(usage, ['spec', end, 'resourceSelector']) as Selector | undefined
  try {
    const request = { from: usage, to, selector, extract: fromField('metadata.name') }
    const { value } = await createResolver(reader).resolve(request)
    if (value) setField(usage, ['spec', end, 'resourceRef', 'name'], value)
    if (value && selector?.namespace) setField(usage, ['spec', end, 'resourceRef', 'namespace'], selector.namespace)
  } catch (error) {
    if (!(error instanceof ResolutionError)) throw error
  }
}
