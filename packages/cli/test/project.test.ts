import { spawn } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { bin, crossweave, documents, folderWith, yaml } from './support/cli.ts'
import { composition, script, xr } from './support/manifests.ts'
import { CRDS, XRD } from './support/schemas.ts'

function project(helper) {
  const step = script('')
  step.input.composite = './app.ts'
  return folderWith({
    'composition.yaml': [XRD, composition(step)],
    'xr.yaml': xr({ region: 'eu' }),
    'app.ts': `import { BaseComposite } from '@crossweave/composite'
import { cidrOf } from './lib/cidr.ts'

export default class extends BaseComposite {
  compose() {
    const network = this.resources.network('cloud.example.org/v1', 'Network')
    network.spec.forProvider = { region: this.spec.region, cidrBlock: cidrOf(this.spec.region) }
  }
}
`,
    'lib/cidr.ts': `interface Unused {\n  a: string\n}\nexport function cidrOf(region: string): string {\n${helper}\n}\n`,
  })
}

test('a bundle renders anywhere as its project does, and keeps the other objects of its file', async () => {
  const cwd = project('  return region')
  const { stdout } = await crossweave('bundle composition.yaml', { cwd })
  expect(documents(stdout).map(({ kind }) => kind)).toEqual(['CompositeResourceDefinition', 'Composition'])
  const elsewhere = folderWith({ 'composition.yaml': stdout, 'xr.yaml': xr({ region: 'eu' }) })
  const rendered = await crossweave('render xr.yaml composition.yaml', { cwd: elsewhere })
  expect(rendered.stdout).toContain('cidrBlock: eu')
  expect(rendered).toEqual(await crossweave('render xr.yaml composition.yaml', { cwd }))
})

test('an error in a bundle names the original file and line', async () => {
  const cwd = project('  throw new Error(region)')
  await crossweave('bundle composition.yaml --out dist/all.yaml', { cwd })
  expect((await crossweave('render xr.yaml dist/all.yaml', { cwd })).stderr).toMatch(/lib\/cidr\.ts:5:\d+: Error: eu/)
})

test.each(['composition.yaml', 'lib/cidr.ts'])('bundle does not write over its input %s', async (file) => {
  const cwd = project('  return region')
  const before = readFileSync(join(cwd, file), 'utf8')
  expect(await crossweave(`bundle composition.yaml --out ./${file}`, { cwd })).toMatchObject({ code: 1 })
  expect(readFileSync(join(cwd, file), 'utf8')).toBe(before)
})

test('check uses what types wrote from a pipe, and with --watch follows an imported file', async () => {
  const cwd = project('  return region')
  const written = await crossweave('types -', { cwd, input: yaml(CRDS) })
  expect(written.stdout).toBe('Wrote the types of 2 kinds to types\n')
  const app = join(cwd, 'app.ts')
  writeFileSync(app, readFileSync(app, 'utf8').replace('cidrBlock', 'cidrBlok'))

  const child = spawn(process.execPath, [bin, 'check', 'composition.yaml', '--watch'], { cwd })
  onTestFinished(() => void child.kill())
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk) => {
      output += chunk
    })
  const shows = (pattern) => vi.waitFor(() => expect(output).toMatch(pattern), { timeout: 50_000 })
  await shows(/Did you mean cidrBlock\?.*Watching/s)
  writeFileSync(join(cwd, 'lib/cidr.ts'), 'export const cidrOf = (_: string) => String(Math.random())')
  await shows(/lib\/cidr\.ts:1:45: error/)
})

test('a new project is clean before anything is installed', async () => {
  const cwd = folderWith({})
  expect((await crossweave('init network', { cwd })).stdout).toContain('cd network\n  npm install\n')
  const { stdout } = await crossweave('check network --xr network/xr.yaml --strict', { cwd })
  expect(stdout).toMatch(/^note: .* no schema here, .*: Subnet, VPC; pass --crd\nNo problems in 1 pipeline.\n$/)
})
