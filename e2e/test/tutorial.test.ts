import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { scratchFolders } from '../support/scratch.ts'
import { runIn } from '../support/tarballs.ts'

const root = fileURLToPath(new URL('../..', import.meta.url))
const scratch = scratchFolders()

/** One shell's life across many blocks: each block starts in the folder, and with the variables, that the last one left. */
function openShell() {
  const folder = scratch()
  const state = join(folder, 'state')
  writeFileSync(state, `export TMPDIR='${folder}' NO_COLOR=1\n`)
  return {
    cwd: () => readFileSync(join(folder, 'cwd'), 'utf8').trim(),
    async run(commands) {
      const save = `{ export -p; printf 'cd %q\\n' "$PWD"; } > '${state}'; pwd > '${folder}/cwd'`
      const script = `. '${state}'\nexec 2>&1\nset -e\n${commands}\n${save}`
      return runIn(root, 'bash', '-c', script).then(
        (output) => ({ output, failed: false }),
        (error) => ({ output: error.stdout, failed: true }),
      )
    },
  }
}

function applyDiff(folder, diff) {
  const [header, ...lines] = diff.trimEnd().split('\n')
  const file = join(folder, header.replace('--- ', ''))
  const without = (mark) => lines.filter((line) => line[0] !== mark).map((line) => `${line.slice(1)}\n`)
  const parts = readFileSync(file, 'utf8').split(without('+').join(''))
  expect(parts, `the place for this edit, once:\n${diff}`).toHaveLength(2)
  writeFileSync(file, parts.join(without('-').join('')))
}

test('the tutorial works word for word, outside the checkout', { timeout: 600_000 }, async () => {
  const page = readFileSync(join(root, 'docs/tutorial.md'), 'utf8')
  const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({ language, text }))
  const shell = openShell()
  let transcript = ''
  for (const [index, { language, text }] of blocks.entries()) {
    if (language === 'diff') applyDiff(shell.cwd(), text)
    if (language !== 'sh') continue
    const shown = blocks[index + 1]?.language === 'text' ? blocks[index + 1].text : ''
    const { output, failed } = await shell.run(text)
    expect(failed, `${text}\n${output}`).toBe(shown.includes(': error: '))
    expect(output, text).toContain(shown)
    transcript += output
  }

  const read = (name) => readFileSync(join(shell.cwd(), name), 'utf8')
  expect(shell.cwd().startsWith(root)).toBe(false)
  expect(transcript).toContain('Did you mean public?')
  expect(read('network.svg')).toMatch(/<svg.*subnet(-|&#45;)b.*vpcId/s)
  expect(read('dist/composition.yaml')).toContain('mapPublicIpOnLaunch: this.spec.public')
  // What an editor would say of the project.
  expect(await shell.run('node_modules/.bin/tsc')).toEqual({ output: '', failed: false })
})

test('no page has npx ask the registry for a package named crossweave, which is not ours', () => {
  const pages = ['docs', 'packages', 'functions', 'examples'].flatMap((folder) =>
    readdirSync(join(root, folder)).map((name) => join(folder, name, name.endsWith('.md') ? '' : 'README.md')),
  )
  const asksForIt = /\b(npx|npm (exec|x|i|install)|dlx)( +-[\w-]*)* +crossweave(?![\w/-])/
  const existing = ['README.md', ...pages].filter((page) => existsSync(join(root, page)))
  expect(existing).toContain('docs/tutorial.md')
  expect(existing.filter((page) => asksForIt.test(readFileSync(join(root, page), 'utf8')))).toEqual([])
})
