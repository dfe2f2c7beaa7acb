import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { explore } from '@crossweave/cli/testing'
import { expect, test } from 'vitest'
import { crossweave, folderWith, root, run, yaml } from '../support/cli.ts'
import { compositionOf, managed, template, XR, xrdOf } from './compositions.ts'

const guardedBy = (test: string) => compositionOf(template(`{{- if ${test} }}\n${managed('db', 'Instance')}{{- end }}`))
const [FAULTY, MENDED] = [guardedBy('$id'), guardedBy('or $id (hasKey $seen "db")')]
const project = () => folderWith({ 'composition.yaml': FAULTY, 'definition.yaml': xrdOf('Store'), 'xr.yaml': XR })

test('tells the story with its line, and saves a test that fails until the fault is mended', async () => {
  const cwd = project()
  const { code, stdout } = await crossweave('explore composition.yaml --runs 5 --save test', { cwd })
  const line = readFileSync(join(cwd, 'composition.yaml'), 'utf8')
    .split('\n')
    .findIndex((text) => text.includes('if $id'))
  expect(stdout).toMatch(new RegExp(`^✗ composition.yaml:${line + 1}:\\d+: a live resource is deleted\n`))
  expect(stdout).toMatch(/ vpc loses its status\n {2}Then {3}db \(Instance\) is deleted\n/)
  expect(stdout).toMatch(/Never varied:\n {2}spec\.region\n[\s\S]*1 finding in 5 histories of 1 XR, with seed 1\.\n$/)
  expect(code).toBe(2)

  mkdirSync(join(cwd, 'node_modules/@crossweave'), { recursive: true })
  symlinkSync(join(root, 'packages/cli'), join(cwd, 'node_modules/@crossweave/cli'))
  const saved = () => run(process.execPath, [join('test', readdirSync(join(cwd, 'test'))[0])], { cwd })
  expect(await saved()).toMatchObject({ code: 1, stdout: expect.stringContaining('db (Instance) is deleted') })
  writeFileSync(join(cwd, 'composition.yaml'), yaml(MENDED))
  expect(await saved()).toMatchObject({ code: 0 })

  writeFileSync(join(cwd, 'composition.yaml'), yaml(guardedBy('len $spec.nothing')))
  expect(await saved()).toMatchObject({ code: 1, stdout: expect.stringContaining('returned a fatal result') })
  const stricter = xrdOf('Store')
  stricter.spec.versions[0].schema.openAPIV3Schema.properties.spec.required.push('bytes')
  writeFileSync(join(cwd, 'definition.yaml'), yaml(stricter))
  expect(await saved()).toMatchObject({ code: 0 })
})

test('gives the same JSON on one core and on two, and replays it', async () => {
  const cwd = project()
  const search = (jobs: number) => crossweave(`explore composition.yaml --runs 45 --json --jobs ${jobs}`, { cwd })
  const { stdout } = await search(1)
  expect((await search(2)).stdout).toBe(stdout)
  writeFileSync(join(cwd, 'found.json'), stdout)
  const replayed = await crossweave('explore composition.yaml --replay found.json --json', { cwd })
  expect(JSON.parse(replayed.stdout).findings).toEqual(JSON.parse(stdout).findings)
  expect(replayed.code).toBe(2)
  const { findings } = JSON.parse(stdout)
  writeFileSync(
    join(cwd, 'found.json'),
    JSON.stringify({ findings: [{ ...findings[0], xr: { ...XR, spec: {} } }, ...findings] }),
  )
  writeFileSync(join(cwd, 'broken.yaml'), yaml(guardedBy('len $spec.nothing')))
  expect(
    JSON.parse((await crossweave('explore broken.yaml --replay found.json --json', { cwd })).stdout),
  ).toMatchObject({
    findings: [{ harm: 'fails' }],
    unchecked: expect.arrayContaining(['finding 1, as the XRD refuses its XR']),
  })
  writeFileSync(join(cwd, 'found.json'), stdout.replace('"deleted"', '"Deleted"'))
  const misspelt = await crossweave('explore composition.yaml --replay found.json', { cwd })
  expect(misspelt).toMatchObject({ code: 1, stderr: expect.stringContaining('the harm must be one of') })
})

test('exits 1 where there is nothing to try, or no XR gets past a stand-in', async () => {
  const [step] = template('', [])
  const unsupported = compositionOf([
    { ...step, input: { ...step.input, source: 'FileSystem', fileSystem: { dirPath: '/t' } } },
  ])
  const cwd = folderWith({ 'alone/composition.yaml': FAULTY, 'composition.yaml': unsupported, 'xr.yaml': XR })
  expect(await crossweave('explore alone/composition.yaml --runs 3', { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('give it with --xrd'),
  })
  expect(await crossweave('explore composition.yaml --runs 3', { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no XR could be checked'),
  })
})

test.each(['app', 'database'])('finds nothing in the example %s', async (name) => {
  const file = (each: string) => join(root, 'examples', name, each)
  const required = name === 'database' ? file('required.yaml') : []
  expect((await explore({ composition: file('composition.yaml'), required, runs: 15 })).findings).toEqual([])
})
