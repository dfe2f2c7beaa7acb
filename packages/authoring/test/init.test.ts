import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { initProject, upgradeProject } from '../src/index.ts'
import { folderWith } from './support.ts'

const packages = { '@crossweave/cli': '^1.0.0' }
const read = (folder, name) => readFileSync(join(folder, name), 'utf8')

test('a new folder gets a package.json with a name that npm accepts', () => {
  const folder = join(folderWith(), 'My Network!')
  expect(initProject(folder, { packages })).toContain('types/example.org/v1alpha1/Network.d.ts')
  expect(JSON.parse(read(folder, 'package.json'))).toMatchObject({ name: 'my-network', devDependencies: packages })
})

test('a package.json that is there keeps all that it says, but for the placeholder test', () => {
  const scripts = { check: 'mine', test: 'echo "Error: no test specified" && exit 1' }
  const dependencies = { '@crossweave/cli': 'file:cli.tgz' }
  const folder = folderWith({ 'package.json': { name: 'mine', scripts, dependencies }, '.gitignore': 'mine' })
  initProject(folder, { packages })
  const json = JSON.parse(read(folder, 'package.json'))
  expect(json).toMatchObject({ name: 'mine', dependencies, scripts: { check: 'mine', test: 'node --test' } })
  expect(json.devDependencies).toBeUndefined()
  expect(read(folder, '.gitignore')).toBe('mine')
})

test.each([
  ['xr.yaml', 'mine', 'already has xr.yaml'],
  ['package.json', '{ "name": ', 'package.json: '],
])('it writes nothing where %s is in the way', (name, content, message) => {
  const folder = folderWith({ [name]: content })
  expect(() => initProject(folder, { packages })).toThrow(message)
  expect(readdirSync(folder)).toEqual([name])
  expect(read(folder, name)).toBe(content)
})

const copyOf = (name) => ({
  packages: { '@crossweave/cli': `file:crossweave-packages/${name}` },
  tarballs: new Map([[name, Buffer.from(name)]]),
})

test.each([
  { '@crossweave/cli': 'file:../tmp/cli.tgz', '@crossweave/proto': 'file:/tmp/proto.tgz' },
  { '@crossweave/cli': 'file:~/crossweave/packages/cli' },
  { crossweave: 'git+https://example.org/crossweave.git' },
])('it replaces %j, and no other dependency', (ours) => {
  const folder = folderWith({ 'package.json': { devDependencies: { ...ours, mine: 'file:../mine' } } })
  const copy = copyOf('cli-000000000001.tgz')
  initProject(folder, copy)
  expect(JSON.parse(read(folder, 'package.json')).devDependencies).toEqual({ ...copy.packages, mine: 'file:../mine' })
  expect(read(folder, 'crossweave-packages/cli-000000000001.tgz')).toBe('cli-000000000001.tgz')
})

test("an upgrade swaps our tarballs, and leaves the user's files alone", () => {
  const folder = folderWith({ 'crossweave-packages/mine.tgz': 'mine' })
  initProject(folder, copyOf('cli-000000000001.tgz'))
  const before = read(folder, 'package.json')
  expect(upgradeProject(folder, copyOf('cli-000000000002.tgz'))).not.toContain('network.ts')
  expect(read(folder, 'package.json')).toBe(before.replace('0001.tgz', '0002.tgz'))
  expect(readdirSync(join(folder, 'crossweave-packages'))).toEqual(['.gitignore', 'cli-000000000002.tgz', 'mine.tgz'])
})

test('an upgrade writes nothing where there is no project', () => {
  const folder = folderWith()
  expect(() => upgradeProject(folder, copyOf('cli-000000000001.tgz'))).toThrow('no project to upgrade')
  expect(readdirSync(folder)).toEqual([])
})
