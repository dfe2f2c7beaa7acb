import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { scratchFolders } from '../support/scratch.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const scratch = scratchFolders()

/** Every script on a page: a whole one, one inside a Composition, or some lines of a `compose()`. */
function scriptsIn(page) {
  const text = readFileSync(join(root, page), 'utf8')
  return [...text.matchAll(/^```(ts|js|typescript|yaml)\n(.*?)^```$/gms)].flatMap(({ 1: language, 2: code, index }) => {
    const name = `${page.replace(/\W/g, '-')}-line-${text.slice(0, index).split('\n').length}`
    if (language === 'yaml') {
      const inline = [...code.matchAll(/^( *)composite: \|\n(?:\1 .*\n|\n)+/gm)].map(
        ([block]) => parse(block).composite,
      )
      return inline.map((script, count) => ({ name: `${name}-${count}`, script, isWhole: true }))
    }
    if (code.includes('extends BaseComposite')) return [{ name, script: code, isWhole: true }]
    if (!/\bthis\.(spec|status|resources?|requireds|conditions|events|connection|resolve)/.test(code)) return []
    const imports = code.match(/^import .*$/gm) ?? []
    const body = code.replace(/^import .*$/gm, '')
    return [
      {
        name,
        script: `${imports.join('\n')}\nexport default class extends BaseComposite { async compose() {\n${body}} }`,
      },
    ]
  })
}

test('every script in the docs passes strict TypeScript, with no casts', () => {
  const folder = scratch()
  const node = (...args) => spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })
  expect(node(join(root, 'packages/cli/bin/crossweave.js'), 'init').status).toBe(0)
  const modules = join(folder, 'node_modules')
  mkdirSync(join(modules, '@crossweave'), { recursive: true })
  for (const name of ['authoring', 'composite'])
    symlinkSync(join(root, 'packages', name), join(modules, '@crossweave', name))
  for (const name of ['typescript', '@types'])
    symlinkSync(join(root, 'packages/authoring/node_modules', name), join(modules, name))

  const pages = [...readdirSync(root), ...readdirSync(join(root, 'docs')).map((name) => `docs/${name}`)]
  const scripts = pages.filter((page) => page.endsWith('.md')).flatMap(scriptsIn)
  for (const { name, script } of scripts) writeFileSync(join(folder, `${name}.ts`), script)
  expect(scripts.length).toBeGreaterThan(3)
  expect(
    scripts.filter(({ script }) =>
      /\bas (any|unknown|string|number|[A-Z])|: any\b|@ts-/.test(script.replace(/\/\/ .*|^import .*/gm, '')),
    ),
  ).toEqual([])

  // A page's own modules are not there to import, and some lines lean on variables that its text has introduced.
  const isExcused = (error) =>
    /TS2307: Cannot find module '(?!@crossweave|node:)/.test(error) ||
    (/TS(2304|2552|18004)/.test(error) &&
      scripts.some(({ name, isWhole }) => !isWhole && error.startsWith(`${name}.ts`)))
  const { stdout, stderr } = node('node_modules/typescript/bin/tsc')
  expect((stdout + stderr).split(/\n(?! )/).filter((error) => error && !isExcused(error))).toEqual([])
})
