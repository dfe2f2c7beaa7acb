import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { stageFunction } from '@crossweave/authoring/image'
import { withScratch } from '@crossweave/authoring/xpkg'
import { printWarning } from '../terminal/print-error.ts'

/** Serves a team's function from a copy of the files that its image would hold, so that a missing one shows here. */
export function serveFolder(folder: string, flags: string[]): Promise<void> {
  return withScratch(async (staged) => {
    const { warnings } = await stageFunction(folder, staged, { platforms: [], runtimeFrom: import.meta.dirname })
    for (const warning of warnings) printWarning(warning)
    const server = spawn(process.execPath, [join(staged, 'main.js'), ...flags], { stdio: 'inherit' })
    // A terminal sends Ctrl-C to the server too, and a second one would cut its drain short.
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill('SIGTERM'))
    const [code] = await once(server, 'exit')
    process.exitCode = code ?? 1
  })
}
