import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseAllDocuments } from 'yaml'
import { run } from '../../support/programs.js'

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

function filesNamed(pattern: RegExp) {
  return (
    readdirSync(join(ROOT, 'examples'), { withFileTypes: true })
      // A function of a team's own has a package.json, and is tested by installing its image.
      .filter((entry) => entry.isDirectory() && !existsSync(join(ROOT, 'examples', entry.name, 'package.json')))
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
  )
}

/** Every Composition under examples/ that needs only our functions, with the files beside it. */
export const COMPOSITIONS = filesNamed(/^composition.*\.yaml$/)
export const OPERATIONS = filesNamed(/^operation.*\.yaml$/)

export const requiredFlags = ({ required }) => (required ? ['--required-resources', required] : [])
export const inputFlags = (example) => ['--xrd', example.xrd, ...requiredFlags(example)]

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
