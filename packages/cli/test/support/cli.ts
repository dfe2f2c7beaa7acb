import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseManifests, toYaml } from '@crossweave/pipeline/files'
import { onTestFinished } from 'vitest'

export const root = fileURLToPath(new URL('../../../..', import.meta.url))
export const bin = join(root, 'packages/cli/bin/crossweave.js')

/** Writes files to a folder that lasts for one test. An object, or a list of them, is written as YAML. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-cli-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), typeof content === 'string' || Buffer.isBuffer(content) ? content : yaml(content))
  }
  return folder
}

export function yaml(objects) {
  return [objects]
    .flat()
    .map((object) => toYaml(object, { sortKeys: false }))
    .join('---\n')
}

export function documents(text) {
  return parseManifests(text, 'output').map(({ value }) => value)
}

export function run(program, args, { cwd = root, env = {}, input = '' } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, NO_COLOR: '', FORCE_COLOR: '', ...env }, maxBuffer: 2 ** 26 }
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      resolve({ code: error?.code ?? 0, stdout, stderr })
    })
    child.stdin.on('error', () => {}).end(input)
  })
}

/** Runs a command line, split at spaces unless it is a list already. */
export function crossweave(args, options = {}) {
  return run(process.execPath, [bin, ...(Array.isArray(args) ? args : args.split(' '))], options)
}
