import { execFile } from 'node:child_process'
import { accessSync, constants } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { promisify } from 'node:util'

/** The environment variable that can name a program: `KUBE_APISERVER` for `kube-apiserver`. */
const variableFor = (name) => name.toUpperCase().replaceAll('-', '_')

/** The path of a program, from its environment variable or PATH. A variable that names no program is an error. */
export function findProgram(name) {
  const named = process.env[variableFor(name)]
  if (named && !isExecutable(named)) throw new Error(`${variableFor(name)} is ${named}, which is not a program`)
  if (named) return resolve(named)
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isExecutable)
}

/** Says which of these programs are missing, or gives `undefined` if none is. */
export function missingPrograms(...names) {
  const missing = names.filter((name) => !findProgram(name))
  return missing.map((name) => `${name} is not on PATH and ${variableFor(name)} is not set`).join('; ') || undefined
}

/** Runs a program, and gives what it printed. */
export async function run(program, ...args) {
  return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 })).stdout
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK)
    return true
  } catch {
    return false
  }
}
