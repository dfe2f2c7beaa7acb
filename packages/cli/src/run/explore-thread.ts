// A further core of `crossweave explore`. It reads the same files as the command, and has functions of its own.
import { serveSearcher } from '@crossweave/explore'
import { silentLogger } from '@crossweave/runner'
import { scriptOptions } from './flags.ts'
import { Functions } from './functions.ts'
import { type ExploreArguments, loadExplorer } from './load-explorer.ts'

await serveSearcher(async (given: ExploreArguments, onClose) => {
  const functions = new Functions({ ...scriptOptions(given.flags), logger: silentLogger })
  onClose(() => functions.close())
  return (await loadExplorer(given, { functions, track() {} })).explorer
})
