import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { initProject } from '../src/index.ts'
import { folderWith } from './support.ts'

const packages = { '@crossweave/cli': '^1.0.0', '@crossweave/composite': '^1.0.0' }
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
  expect(Object.keys(json.devDependencies)).toEqual(['@crossweave/composite', '@types/node', 'typescript'])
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
