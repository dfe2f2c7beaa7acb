import { craneAt } from './crane.ts'
import { writeTar } from './layer.ts'
import { type Package, writeLayout } from './layout.ts'
import { checkReference } from './reference.ts'
import { withScratch } from './scratch.ts'
import { checkWritable, writeWhole } from './write-whole.ts'

/** Where a package goes: to a file, a registry or both. */
export interface Destination {
  out?: string
  /** A whole reference, with its registry and tag. Pushing needs crane. */
  push?: string
}

/** Finds what mistakes it can without a registry. Call it before slow work. */
export function checkDestination({ out, push }: Destination): void {
  if (out !== undefined) checkWritable(out)
  if (push !== undefined) checkReference(push, '--push')
}

/** Writes and pushes a package, and gives its digest. If either fails, an earlier file stays as it was. */
export async function deliver(built: Package, { out, push }: Destination): Promise<string> {
  checkDestination({ out, push })
  return withScratch(async (layout) => {
    const digest = writeLayout(layout, built)
    const upload = async () => {
      if (push !== undefined) await craneAt(push, 'push', ['push', layout, push])
    }
    if (out === undefined) await upload()
    else {
      await writeWhole(out, (draft) => {
        writeTar(draft, layout)
        return upload()
      })
    }
    return digest
  })
}
