import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { createInterface } from 'node:readline'

const program = () => process.env.CRANE || 'crane'

/** Runs crane, and gives what it printed. */
export function crane(args, input = '') {
  return new Promise((resolve, reject) => {
    const child = execFile(program(), args, (error, stdout, stderr) => {
      if (error) reject(explain(error, `crane ${args[0]} failed: ${stderr.trim().split('\n').at(-1)}`))
      else resolve(stdout.trim())
    })
    // If crane exits without reading, its exit code says why.
    child.stdin.on('error', () => {}).end(input)
  })
}

/** crane changes images only in a registry, so a build borrows one on loopback. */
export async function startRegistry(folder) {
  mkdirSync(folder, { recursive: true })
  const args = ['registry', 'serve', '--address', '127.0.0.1:0', '--disk', folder]
  const child = spawn(program(), args, { stdio: ['ignore', 'ignore', 'pipe'] })
  const port = await new Promise((resolve, reject) => {
    child.on('error', (error) => reject(explain(error, `cannot run crane: ${error.message}`)))
    child.on('exit', (code) => reject(new Error(`crane registry serve exited with ${code}`)))
    createInterface(child.stderr).on('line', (line) => {
      const [, found] = /serving on port (\d+)/.exec(line) ?? []
      if (found) resolve(found)
    })
  })
  return { host: `127.0.0.1:${port}`, stop: () => child.kill() && once(child, 'exit') }
}

function explain(error, otherwise) {
  const missing = `${program()} was not found: install crane (go-containerregistry), and put it on PATH or in CRANE`
  return new Error(error.code === 'ENOENT' ? missing : otherwise, { cause: error })
}
