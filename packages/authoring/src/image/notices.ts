import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'

/** Bundling leaves each dependency's licence behind, and most ask to travel with the code. Paths start at `root`. */
export function noticesFor(modules: string[], root: string): string {
  const folders = modules.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
  const notices = [...new Set(folders)].map((folder) => {
    const read = (file: string) => readFileSync(resolve(root, folder, file), 'utf8')
    const { name, version, license } = JSON.parse(read('package.json')) as Record<string, string>
    const files = readdirSync(resolve(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file))
    return [`${name} ${version} (${license})`, ...files.sort().map(read)].join('\n\n')
  })
  return notices.sort().join(`\n${'-'.repeat(80)}\n`)
}
