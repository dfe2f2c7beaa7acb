import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '@crossweave/pipeline/files'
import { Parser } from 'tar'
import { offersAt } from '../xpkg/local-base.ts'
import type { Blob } from '../xpkg/oci.ts'
import { withScratch } from '../xpkg/scratch.ts'
import { MAX_PACKAGE_BYTES } from './package-cache.ts'

/** The text of a package's package.yaml, and the file that it came from. */
export interface PackageText {
  file: string
  text: string
}

/** Whether a path names an archive of images, or an OCI layout. */
export function isPackageFile(path: string): boolean {
  return /\.(xpkg|tar|tgz|tar\.gz|oci)$/i.test(path) || existsSync(join(path, 'oci-layout'))
}

/** The packages in a file. What `crossplane project build` writes holds several. */
export function readPackageFile(file: string): Promise<PackageText[]> {
  if (!existsSync(file)) throw new InputError('no such file or folder', { file })
  return withScratch(async (scratch) => {
    const texts = new Set<string>()
    try {
      for (const offer of await offersAt(file, scratch)) {
        const text = await topmostPackageYaml((await offer.load()).layers)
        if (text !== undefined) texts.add(text)
      }
    } catch (error) {
      throw new InputError(`this is not a Crossplane package that can be read: ${(error as Error).message}`, { file })
    }
    if (texts.size === 0)
      throw new InputError('this image is no Crossplane package, as it has no package.yaml', { file })
    return [...texts].map((text) => ({ file, text }))
  })
}

async function topmostPackageYaml(layers: readonly Blob[]): Promise<string | undefined> {
  for (const { bytes } of layers.toReversed()) {
    const text = await new Promise<Buffer | undefined>((resolve, reject) => {
      let content: Promise<Buffer> | undefined
      new Parser({
        strict: true,
        filter: (path) => /^(\.?\/)?package\.yaml$/.test(path),
        onReadEntry(entry) {
          if (entry.size <= MAX_PACKAGE_BYTES) content = entry.concat()
          else reject(new Error(`its package.yaml is larger than ${MAX_PACKAGE_BYTES / 2 ** 20} MiB`))
        },
      })
        .on('error', reject)
        .on('end', () => resolve(content))
        .end(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
    })
    if (text) return text.toString()
  }
  return undefined
}
