import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runIn } from '../../support/tarballs.ts'
import { ROOT } from './examples.ts'

const textOf = (page: string) => readFileSync(join(ROOT, 'docs', page), 'utf8')
const VARIABLES = textOf('install.md')
  .match(/^export .*$/gm)
  .join('\n')

/** Runs commands in the checkout, with the variables that docs/install.md sets. */
export function shell(commands: string): Promise<string> {
  return runIn(ROOT, 'bash', '-eo', 'pipefail', '-c', `${VARIABLES}\n${commands}`)
}

/** A block of commands in the manual, by the start of its heading and its place under it. */
export function commandsUnder(heading: string, index = 0, page = 'install.md'): string {
  const section =
    textOf(page)
      .split(/^## /m)
      .find((text) => text.startsWith(heading)) ?? ''
  const block = [...section.matchAll(/^```sh\n(.*?)^```$/gms)][index]
  if (!block) throw new Error(`docs/${page} has no block ${index + 1} under "${heading}"`)
  return block[1]
}

export const follow = (heading: string, index = 0) => shell(commandsUnder(heading, index))
