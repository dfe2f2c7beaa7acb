import { responseTo } from '@crossweave/proto'
import { serve } from '@crossweave/runner'
import { expect, onTestFinished, test } from 'vitest'
import { load } from '../dist/testing.js'
import { crossweave, documents, folderWith } from './support/cli.ts'
import { CHAIN, composition, developmentFunction, script, xr } from './support/manifests.ts'

const calling = (name, more = {}) => ({ step: 'second', functionRef: { name }, ...more })
const CUT_SHORT = `${'a'.repeat(48)}-crossweave-usa`

test.each(['acme-crossweave-usages', 'a-b-c-crossweave-usages', CUT_SHORT])(
  'a step that calls %s is ours to every command and the test kit',
  async (name) => {
    const mistaken = calling(name, { input: { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Usage' } })
    const right = composition(script(CHAIN), calling(name))
    const cwd = folderWith({ 'xr.yaml': xr(), 'right.yaml': right, 'wrong.yaml': composition(mistaken) })
    expect((await crossweave('simulate xr.yaml right.yaml', { cwd })).stdout).toContain('3 resources and 2 Usages')
    expect((await crossweave('check wrong.yaml', { cwd })).stdout).toContain("this step's input must be Usages")

    const simulation = await load({ xr: xr(), composition: right })
    await simulation.settle()
    expect(Object.values(simulation.desired).filter(({ kind }) => kind === 'Usage')).toHaveLength(2)
  },
)

test.each([
  ['a longer word', calling('acme-mycrossweave-usages')],
  ['a longer ending', calling('acme-crossweave-usages-report')],
  ['a short name that was not cut', calling('acme-crossweave-usa')],
  ["another function's input", calling('acme-crossweave-usages', { input: { apiVersion: 'kcl.dev/v1', kind: 'Run' } })],
  ['another package', calling('not-crossweave-usages')],
])("%s makes a function somebody else's", async (_, step) => {
  const declared = { ...developmentFunction('not-crossweave-usages', ''), metadata: { name: 'not-crossweave-usages' } }
  const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': composition(step), 'functions.yaml': declared })
  const { stderr } = await crossweave('render xr.yaml composition.yaml functions.yaml', { cwd })
  expect(stderr).toContain(`"${step.functionRef.name}" is not a Crossweave function`)
})

test.each(['function-status-transformer.fn.crossplane.io/v1beta1', 'crossweave.fn.crossplane.io/v1alpha1'])(
  'the status function takes an input of %s, under any name',
  async (apiVersion) => {
    const step = calling('report', { input: { apiVersion, kind: 'StatusTransformation', statusConditionHooks: [] } })
    const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': composition(script(CHAIN), step) })
    expect((await crossweave('simulate xr.yaml composition.yaml', { cwd })).stdout).toContain('Ready after')
    expect((await crossweave('check composition.yaml', { cwd })).stdout).not.toContain('error')
  },
)

test("a team's own image is called where it runs, although it takes a Composite", async () => {
  const handler = (request) => Object.assign(responseTo(request), { context: { ran: 'own' } })
  const server = await serve(handler, { insecure: true, address: '127.0.0.1:0', metricsAddress: '' })
  onTestFinished(() => server.close())
  const cwd = folderWith({
    'xr.yaml': xr(),
    'composition.yaml': composition({ ...script(''), functionRef: { name: 'acme-own' } }),
    'functions.yaml': developmentFunction('acme-own', `127.0.0.1:${server.port}`),
  })
  const { stdout } = await crossweave('render xr.yaml composition.yaml functions.yaml -c', { cwd })
  expect(documents(stdout).at(-1).fields).toEqual({ ran: 'own' })
})
