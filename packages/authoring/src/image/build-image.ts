import { join } from 'node:path'
import { checkNotAnInput } from '../output.ts'
import {
  checkDestination,
  type Destination,
  FUNCTION_FOLDER,
  loadBases,
  parsePlatforms,
  withScratch,
  writeFunctionPackage,
} from '../xpkg/index.ts'
import { openFunctionFolder } from './function-folder.ts'
import { readMetadata } from './metadata.ts'
import { type Staged, stageFunction } from './stage.ts'

export interface ImageOptions extends Destination {
  /** References or paths of images with Node, among which each platform must have one. */
  bases: string[]
  platforms: string[]
  /** A folder from which Crossweave's packages are found, for a function that has not installed them. */
  runtimeFrom: string
}

/** Makes a function package of a folder that holds composite classes, or a program that serves a handler. */
export async function buildImage(path: string, options: ImageOptions): Promise<Staged & { digest: string }> {
  const { files, ...metadata } = readMetadata(openFunctionFolder(path).folder)
  const platforms = parsePlatforms(options.platforms)
  checkDestination(options)
  return withScratch(async (root) => {
    const staged = await stageFunction(path, join(root, FUNCTION_FOLDER), { ...options, platforms })
    if (options.out !== undefined)
      checkNotAnInput(options.out, [...files, ...staged.files, ...options.bases], 'package')
    const bases = await loadBases(options.bases, platforms)
    return { ...staged, digest: await writeFunctionPackage({ root, main: 'main.js', ...metadata }, bases, options) }
  })
}
