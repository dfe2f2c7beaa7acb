import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ROOT } from '../../scripts/images/functions.js'
import { startFunction } from '../support/function-process.ts'
import { unpackImage, writeEmptyBase, writeTree } from '../support/own-image.ts'
import { missingPrograms } from '../support/programs.js'
import { crane, startRegistry } from '../support/registry.ts'
import { scratchFolders } from '../support/scratch.ts'
import { installInto, packAll, runIn } from '../support/tarballs.ts'

const scratch = scratchFolders()
const missing = missingPrograms('crane')
if (missing) console.warn(`Skipping the test of docs/own-function.md: ${missing}`)

test.skipIf(missing)('docs/own-function.md works outside the checkout', { timeout: 900_000 }, async () => {
  const registry = await startRegistry(scratch())
  onTestFinished(registry.stop)
  const folder = await installInto(
    writeTree(join(scratch(), 'own-function'), { '.env': '' }),
    '--save-dev',
    ...(await packAll(scratch())),
  )
  for (const file of ['xr.yaml', 'xrd.yaml', 'composition.yaml']) {
    copyFileSync(join(ROOT, 'examples/own-function', file), join(folder, file))
  }
  const bases = ['amd64', 'arm64'].map((cpu) => `--base ${writeEmptyBase(scratch(), cpu)}`).join(' ')
  const page = readFileSync(join(ROOT, 'docs/own-function.md'), 'utf8')
    .replaceAll('registry.example.com', registry.host)
    .replaceAll('crossweave image .', `crossweave image . ${bases}`)

  let transcript = ''
  for (const [, language, text] of page.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
    const [, file] = /^\/\/ (\S+)\n/.exec(text) ?? []
    if (file) writeTree(folder, { [file]: text })
    if (language === 'sh')
      transcript += await runIn(folder, 'bash', '-ec', `exec 2>&1; PATH="$PWD/node_modules/.bin:$PATH"\n${text}`)
  }
  expect(transcript).toContain('with 2 resources and 1 Usage')
  expect(transcript).toMatch(/Packaged the classes of src.index\.ts.*Packaged the program main\.mjs/s)
  expect(transcript).toContain(await crane(['digest', `${registry.host}/platform/own-function:v1.0.0`]))
  await crane(['push', join(folder, 'dist/own-function-arm64.tar'), `${registry.host}/platform/later:v1`])

  // The image of the classes, and that of the program, each take the XR to Ready.
  for (const archive of ['function.tar', 'own-function-amd64.tar']) {
    const root = scratch()
    unpackImage(join(folder, 'dist', archive), scratch(), root)
    const server = await startFunction(join(root, 'function/main.js'))
    onTestFinished(() => void server.stop())
    const runtime = 'render.crossplane.io/runtime'
    const annotations = { [runtime]: 'Development', [`${runtime}-development-target`]: server.target }
    writeFileSync(
      join(folder, 'functions.json'),
      JSON.stringify({ kind: 'Function', metadata: { name: 'own-function', annotations } }),
    )
    const { ready, deletion } = JSON.parse(
      await runIn(
        folder,
        'node_modules/.bin/crossweave',
        'simulate',
        'xr.yaml',
        'composition.yaml',
        'functions.json',
        '--json',
      ),
    )
    expect([ready, deletion]).toEqual([true, [['record'], ['settings']]])
  }
})
