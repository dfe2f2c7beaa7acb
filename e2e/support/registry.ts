import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { createInterface } from 'node:readline'

export { crane } from '../../packages/authoring/dist/xpkg/index.js'

/** Starts a registry on loopback, for tests. */
export async function startRegistry(folder) {
  mkdirSync(folder, { recursive: true })
  const args = ['registry', 'serve', '--address', '127.0.0.1:0', '--disk', folder]
  const child = spawn(process.env.CRANE || 'crane', args, { stdio: ['ignore', 'ignore', 'pipe'] })
  const port = await new Promise((resolve, reject) => {
    child.on('error', reject)
    child.on('exit', (code) => reject(new Error(`crane registry serve exited with ${code}`)))
    createInterface(child.stderr).on('line', (line) => {
      const [, found] = /serving on port (\d+)/.exec(line) ?? []
      if (found) resolve(found)
    })
  })
  return { host: `127.0.0.1:${port}`, stop: () => child.kill() && once(child, 'exit') }
}
