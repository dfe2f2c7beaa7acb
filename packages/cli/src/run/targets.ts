import { accessSync, constants, statSync } from 'node:fs'
import { resolve } from 'node:path'

/** A real function: one that serves already, or a program to start. */
export type Target = { target: string } | { executable: string }

/** By the name of a Function, or of a step. */
export type Targets = ReadonlyMap<string, Target>

const ADDRESS = /^(?:dns:\/{3})?(?:[\w.-]+|\[[\da-f:.]+\]):(\d+)$/i

export function readTargets(given: Readonly<Record<string, string>> = {}): Targets {
  return new Map(Object.entries(given).map(([name, text]) => [name, readTarget(text)]))
}

export function readTarget(text: string): Target {
  const port = ADDRESS.exec(text)?.[1]
  if (port && (Number(port) < 1 || Number(port) > 65535)) throw new Error(`${text} has no port between 1 and 65535`)
  if (port || text.startsWith('unix:')) return { target: text }
  if (!text || !statSync(text, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`${JSON.stringify(text)} is neither host:port nor the path of a file`)
  }
  try {
    accessSync(text, constants.X_OK)
  } catch {
    throw new Error(`${text} is not executable`)
  }
  return { executable: resolve(text) }
}
