import { cpSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { folderWith, root, run } from './support/cli.ts'

const EXAMPLE = ['xr.yaml', 'composition.yaml'].map((file) => join(root, 'examples/aws-network', file))

test('render runs from the bundle until one of its sources is compiled again, and prints the same', async () => {
  const copy = folderWith({ 'source.js': '', 'announce.cjs': "process.stderr.write('plain modules')" })
  for (const name of ['bin', 'dist', 'package.json']) {
    cpSync(join(root, 'packages/cli', name), join(copy, name), { recursive: true })
  }
  symlinkSync(join(root, 'packages/cli/node_modules'), join(copy, 'node_modules'))
  writeFileSync(join(copy, 'dist/main.js'), "\nimport '../announce.cjs'", { flag: 'a' })
  writeFileSync(join(copy, 'dist/bundled/main.sources.json'), '["../../source.js"]')
  const render = () => run(process.execPath, [join(copy, 'bin/crossweave.js'), 'render', ...EXAMPLE])

  const bundled = await render()
  expect(bundled).toEqual({ code: 0, stdout: expect.stringContaining('kind: VPC'), stderr: '' })

  const later = new Date(Date.now() + 60_000)
  utimesSync(join(copy, 'source.js'), later, later)
  expect(await render()).toEqual({ ...bundled, stderr: 'plain modules' })
}, 60_000)
