import { readInstance } from '@crossweave/graph'
import type { Step } from '@crossweave/pipeline'
import { formatPlace } from '@crossweave/pipeline/files'
import { type JsonObject, LazyStruct } from '@crossweave/proto'
import { metadataOf } from '@crossweave/resource'
import { printWarning } from '../terminal/print-error.ts'

/** Points out each status matcher that was written for a resource's `metadata.name`, where its key is what counts. */
export async function printStatusHints(steps: Iterable<Step>, resources: readonly JsonObject[]): Promise<void> {
  const names = resources.map(metadataOf).flatMap(({ name, annotations = {} }) => {
    const under = annotations['crossplane.io/composition-resource-name'] ?? ''
    const { key, marks } = readInstance(under, LazyStruct.from({ metadata: { annotations } }))
    return marks.guard ? [] : { key, name }
  })
  for (const { input, source } of steps) {
    if (input?.kind !== 'StatusTransformation') continue
    const { findUnmatchedPatterns } = await import('@crossweave/function-status/check')
    for (const { path, message, keysByName } of findUnmatchedPatterns(input, names)) {
      if (keysByName.length === 0) continue
      printWarning(`${formatPlace(source.manifest.placeOf([...source.path, 'input', ...path]))}: ${message}`, 'hint')
    }
  }
}
