import { readFileSync, writeFileSync } from 'node:fs'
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
  const settings = 'NO_COLOR=1 npm_config_prefer_offline=true npm_config_audit=false npm_config_fund=false'
  writeFileSync(state, `export TMPDIR='${folder}' ${settings}\n`)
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

test('the tutorial works word for word, from tarballs and outside the checkout', { timeout: 600_000 }, async () => {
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
  expect(await shell.run('npx tsc')).toEqual({ output: '', failed: false })
})
