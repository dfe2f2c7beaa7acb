import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { printError } from './terminal/print-error.ts'
import { styleFor } from './terminal/style.ts'

const POLL_MS = 200

/** Names files or folders that a run reads. Call it before reading them, so that a failed run is watched too. */
export type Track = (...paths: (string | undefined)[]) => void

/** Runs once or, with `watch`, again whenever a tracked path changes, until the process is interrupted. */
export async function runOrWatch(watch: boolean | undefined, run: (track: Track) => Promise<void>): Promise<void> {
  if (!watch) return run(() => {})
  // Polling survives editors that save by renaming, files that do not exist yet, and folders shared with a VM.
  const stamps = new Map<string, string>()
  const track: Track = (...paths) => {
    for (const path of paths) if (path !== undefined && !stamps.has(path)) stamps.set(path, stamp(path))
  }
  for (;;) {
    if (process.stdout.isTTY) console.clear()
    await run(track).catch(printError)
    process.exitCode = 0
    process.stderr.write(styleFor(process.stderr).dim('\nWatching for changes. Press Ctrl+C to stop.\n'))
    while ([...stamps].every(([path, before]) => stamp(path) === before)) await sleep(POLL_MS)
    // Let the editor finish writing.
    await sleep(POLL_MS / 4)
    for (const path of stamps.keys()) stamps.set(path, stamp(path))
  }
}

function stamp(path: string, depth = 0): string {
  try {
    const stats = statSync(path)
    if (!stats.isDirectory()) return `${stats.mtimeMs} ${stats.size}`
    const names = depth > 4 ? [] : readdirSync(path).filter((name) => name !== 'node_modules' && name[0] !== '.')
    return names.map((name) => `${name} ${stamp(join(path, name), depth + 1)}`).join()
  } catch {
    return 'missing'
  }
}
