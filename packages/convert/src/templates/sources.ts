// Finds the text of a step's templates.
import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { InputError, type Place, readText } from '@crossweave/pipeline/files'
import { type FieldPath, getField, textAt } from '@crossweave/resource'
import type { Step } from '../front-end.ts'
import { sourcesIn } from '../pipeline/source.ts'

export interface TemplateText {
  text: string
  placeOf(line: number): Place
}

export function templatesOf(step: Step): TemplateText[] {
  switch (step.input.source) {
    case 'Inline':
      return inlineTemplates(step)
    case 'Environment':
      return [environmentTemplate(step)]
    case 'FileSystem':
      return fileTemplates(step)
    default:
      return fail(step, 'source must be Inline, FileSystem or Environment', ['source'])
  }
}

export function fail(step: Step, reason: string, path: FieldPath): never {
  throw new InputError(reason, step.source.placeOf(path))
}

function inlineTemplates(step: Step): TemplateText[] {
  const templates = getField(step.input, ['inline', 'templates'])
  const paths: FieldPath[] = getField(step.input, ['inline', 'template'])
    ? [['inline', 'template']]
    : (Array.isArray(templates) ? templates : []).map((_, index) => ['inline', 'templates', index])
  if (paths.length === 0) fail(step, 'inline needs a template or templates', ['inline'])
  return paths.map((path) => {
    const text = getField(step.input, path) ?? ''
    if (typeof text !== 'string') fail(step, 'a template must be text', path)
    return { text, placeOf: (line) => step.source.placeInText(path, line) }
  })
}

function environmentTemplate(step: Step): TemplateText {
  const key = textAt(step.input, 'environment.key') || fail(step, 'environment needs a key', ['source'])
  const path = ['data', key]
  const holders = step.required.filter(
    ({ value }) => value.kind === 'EnvironmentConfig' && textAt(value, path) !== undefined,
  )
  const [holder] = holders
  if (!holder)
    fail(step, `the template is in the environment. Give the EnvironmentConfig that has ${key} with -e`, ['source'])
  if (new Set(holders.map(({ value }) => textAt(value, path))).size > 1) {
    fail(step, `several EnvironmentConfigs have a different ${key}, and a script can stand for only one`, ['source'])
  }
  const name = textAt(holder.value, 'metadata.name')
  step.note(
    `the script is made from the template in the EnvironmentConfig ${name}, and will not follow changes to that`,
    step.source.placeOf(['source']),
  )
  const source = sourcesIn(holder)([])
  return { text: textAt(holder.value, path) ?? '', placeOf: (line) => source.placeInText(path, line) }
}

/** The path is one in the function's image, so only a folder of that name beside the Composition is read. */
function fileTemplates(step: Step): TemplateText[] {
  const wanted = basename(
    textAt(step.input, 'fileSystem.dirPath') || fail(step, 'fileSystem needs a dirPath', ['source']),
  )
  const place = step.source.placeOf(['source'])
  const folder = join(dirname(place.file), wanted)
  const files = /^[^.]/.test(wanted) && existsSync(join(folder, '/')) ? filesIn(folder) : []
  if (files.length === 0)
    fail(step, `the templates are in the function's image. Put them in a folder ${wanted} beside the Composition`, [
      'source',
    ])
  step.note(`the script is made from the files in ${folder}, which must be those that the function has`, place)
  return files.map((file) => ({ text: readText(file), placeOf: (line) => ({ file, line }) }))
}

/** In the order in which the function reads them. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => (entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)]))
}
