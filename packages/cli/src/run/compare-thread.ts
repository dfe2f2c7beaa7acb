// A further core of `crossweave compare`. It reads the same files as the command, and has functions of its own.
import { CompareSearcher, serveSearcher } from '@crossweave/explore'
import { silentLogger } from '@crossweave/runner'
import type { CompareFlags } from '../commands/compare.ts'
import { scriptOptions } from './flags.ts'
import { Functions } from './functions.ts'
import { type ComparedPaths, loadCompared } from './load-compared.ts'

await serveSearcher(async ({ paths, flags }: { paths: ComparedPaths; flags: CompareFlags }, onClose) => {
  const functions = new Functions({ ...scriptOptions(flags), logger: silentLogger })
  onClose(() => functions.close())
  return new CompareSearcher(await loadCompared(paths, flags, { functions, track() {} }))
})
