import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const ROOT = join(import.meta.dirname, '..')

/** Bundling leaves each dependency's licence behind, and most ask to travel with the code. */
export function noticesFor(modules) {
  const folders = modules.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
  const notices = [...new Set(folders)].sort().map((relative) => {
    const read = (file) => readFileSync(join(ROOT, relative, file), 'utf8')
    const { name, version, license } = JSON.parse(read('package.json'))
    const files = readdirSync(join(ROOT, relative)).filter((file) => /^(licen[cs]e|notice)/i.test(file))
    return [`${name} ${version} (${license})`, ...files.sort().map(read)].join('\n\n')
  })
  return notices.join(`\n${'-'.repeat(80)}\n`)
}
