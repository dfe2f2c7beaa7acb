import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { convertComposition } from '@crossweave/convert'
import { parseManifests } from '@crossweave/pipeline/files'
import { afterAll, expect, test } from 'vitest'
import { stringify } from 'yaml'
import { FULL, head, runScript } from './support.ts'

const root = mkdtempSync(join(tmpdir(), 'templates-'))
afterAll(() => rmSync(root, { recursive: true }))

function convertWith(input: object, files: Record<string, string> = {}, environments: object[] = []) {
  const folder = mkdtempSync(join(root, 'case-'))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  const step = {
    step: 'compose',
    functionRef: { name: 'function-go-templating' },
    input: { apiVersion: 'gotemplating.fn.crossplane.io/v1beta1', kind: 'GoTemplate', ...input },
  }
  const spec = { compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Thing' }, pipeline: [step] }
  const objects = [
    { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name: 'things' }, spec },
    ...environments.map((data) => ({
      apiVersion: 'apiextensions.crossplane.io/v1beta1',
      kind: 'EnvironmentConfig',
      metadata: { name: 'e' },
      data,
    })),
  ]
  const [composition, ...required] = parseManifests(
    objects.map((each) => stringify(each)).join('---\n'),
    join(folder, 'c.yaml'),
  )
  return [...convertComposition(composition, undefined, true, required).scripts.values()].join('')
}

const FILES = { source: 'FileSystem', fileSystem: { dirPath: '/templates' } }
const ENVIRONMENT = { source: 'Environment', environment: { key: 'template' } }
const keysOf = async (script: string) => Object.keys((await runScript(script, FULL)).resources).sort()

test('the files beside the Composition are read in order, but for hidden ones', async () => {
  const script = convertWith(FILES, {
    'templates/b/more.yaml': head('{{ $key }}').replaceAll('\n', '\r\n'),
    'templates/a.yaml': `{{ $key := "second" }}\n${head('first')}`,
    'templates/.hidden': head('hidden'),
  })
  expect(await keysOf(script)).toEqual(['first', 'second'])
})

test('an error names the file and its own line', () => {
  const files = { 'templates/a.yaml': head('a'), 'templates/b.yaml': '\n{{ getHostByName "x" }}' }
  expect(() => convertWith(FILES, files)).toThrow(/templates.b\.yaml:2: /)
  expect(() => convertWith(FILES)).toThrow('Put them in a folder templates')
})

test('a template in the environment is taken only if there is no doubt which', async () => {
  expect(await keysOf(convertWith(ENVIRONMENT, {}, [{ other: 1 }, { template: head('a') }]))).toEqual(['a'])
  expect(() => convertWith(ENVIRONMENT)).toThrow('Give the EnvironmentConfig')
  expect(() => convertWith(ENVIRONMENT, {}, [{ template: head('a') }, { template: head('b') }])).toThrow('several')
})
