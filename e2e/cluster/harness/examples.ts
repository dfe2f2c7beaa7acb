import { execFile } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { parseAllDocuments } from 'yaml'

const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

function filesNamed(pattern: RegExp) {
  return readdirSync(join(ROOT, 'examples'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name: example }) => {
      const path = (file: string) => join(ROOT, 'examples', example, file)
      const required = existsSync(path('required.yaml')) ? path('required.yaml') : undefined
      return readdirSync(path('.'))
        .filter((file) => pattern.test(file))
        .map((file) => ({
          title: `${example}/${file}`,
          file: path(file),
          xr: path('xr.yaml'),
          xrd: path('xrd.yaml'),
          required,
        }))
    })
}

/** Every Composition under examples/, with the files beside it. */
export const COMPOSITIONS = filesNamed(/^composition.*\.yaml$/)
export const OPERATIONS = filesNamed(/^operation.*\.yaml$/)

export const requiredFlags = ({ required }) => (required ? ['--required-resources', required] : [])
export const inputFlags = (example) => ['--xrd', example.xrd, ...requiredFlags(example)]

export async function run(program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { maxBuffer: 2 ** 26 })).stdout
}

export const crossweave = (...args: string[]) =>
  run(process.execPath, join(ROOT, 'packages/cli/bin/crossweave.js'), ...args)

export async function simulate(example) {
  return JSON.parse(await crossweave('simulate', example.xr, example.file, ...inputFlags(example), '--json'))
}

export const parseYaml = (text: string) =>
  parseAllDocuments(text)
    .map((document) => document.toJS())
    .filter(Boolean)
export const readYaml = (file: string) => parseYaml(readFileSync(file, 'utf8'))
