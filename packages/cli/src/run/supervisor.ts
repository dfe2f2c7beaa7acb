// A process of its own: it runs a program until its standard input closes. That happens however the command ends, even
// by SIGKILL, so no function is left behind.
import { spawn } from 'node:child_process'

const GRACE_MS = 2000
const hasGroups = process.platform !== 'win32'

const [program = '', ...args] = process.argv.slice(2)
// A group of its own, so that the children of a wrapper script end with it.
const child = spawn(program, args, { stdio: ['ignore', 2, 2], detached: hasGroups })

function signal(name: NodeJS.Signals | 0): boolean {
  try {
    return child.pid !== undefined && process.kill(hasGroups ? -child.pid : child.pid, name)
  } catch {
    return false
  }
}

function stop(code: number): void {
  signal('SIGTERM')
  const deadline = Date.now() + GRACE_MS
  setInterval(() => {
    if (signal(0) && Date.now() < deadline) return
    signal('SIGKILL')
    process.exit(code)
  }, 10)
}

child.on('error', (error) => {
  process.stderr.write(`${error.message}\n`)
  process.exit(127)
})
child.on('exit', (code) => stop(code ?? 1))
process.stdin.on('close', () => stop(0)).resume()
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, () => stop(1))
