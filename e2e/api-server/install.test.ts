import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { parseAllDocuments } from 'yaml'
import { ROOT } from '../../scripts/images/functions.js'
import { inputCrd } from '../../scripts/images/package-yaml.js'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { eventually } from '../support/eventually.ts'
import { INPUTS, STEPS } from '../support/three-steps.ts'

const read = (...path) =>
  parseAllDocuments(readFileSync(join(ROOT, 'deploy', ...path), 'utf8')).map((each) => each.toJS())
const usagesInput = {
  apiVersion: 'crossweave.fn.crossplane.io/v1alpha1',
  kind: 'Usages',
  rules: [{ sequence: ['a', 'b'] }],
}

describe.skipIf(apiServerMissing)('what an installation applies', () => {
  let cluster: ApiServer

  beforeAll(async () => {
    cluster = await startApiServer()
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' }
    for (const name of ['crossplane-system', 'crossweave-modules']) {
      await cluster.kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } })
    }
  })

  afterAll(() => cluster?.stop())

  test.each(STEPS)("the input CRD of %s keeps a step's input whole, and refuses a misspelt field", async (name) => {
    await cluster.kube.define(await inputCrd(name))
    const free = name === 'script' ? { parameters: { any: [{ thing: 1 }] } } : {}
    const { apiVersion } = usagesInput
    const input = { ...(INPUTS[name] ?? usagesInput), ...free, apiVersion, metadata: { name, namespace: 'default' } }
    expect(await cluster.kube.apply(input)).toMatchObject(input)
    await expect(cluster.kube.apply({ ...input, compsite: '' })).rejects.toThrow('field not declared in schema')
  })

  test.each(STEPS)('the pod of %s meets the restricted Pod Security Standard', async (name) => {
    const [installed, runtime] = read(`${name}.yaml`)
    expect(installed.spec.runtimeConfigRef.name).toBe(runtime.metadata.name)
    const { spec } = runtime.spec.deploymentTemplate.spec.template
    spec.containers[0].image = installed.spec.package
    const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name, namespace: 'crossplane-system' }, spec }
    expect(await cluster.kube.apply(pod)).toMatchObject(pod)
  })

  test('the roles for module watches allow watching, and no more', async () => {
    const roles = readdirSync(join(ROOT, 'deploy/module-watch')).flatMap((file) => read('module-watch', file))
    for (const object of roles) await cluster.kube.apply(object)
    const account = read('script.yaml')[1].spec.serviceAccountTemplate.metadata.name
    const may = async (verb, resource, where) => {
      const spec = {
        user: `system:serviceaccount:crossplane-system:${account}`,
        resourceAttributes: { verb, resource, ...where },
      }
      return (await cluster.kube.send('POST', '/apis/authorization.k8s.io/v1/subjectaccessreviews', { spec })).status
        .allowed
    }
    const [modules, crossplane] = [{ namespace: 'crossweave-modules' }, { group: 'apiextensions.crossplane.io' }]
    const watched = { configmaps: modules, secrets: modules, environmentconfigs: crossplane, compositions: crossplane }
    for (const [resource, where] of Object.entries(watched)) {
      const verbs = () => Promise.all(['list', 'watch', 'update'].map((verb) => may(verb, resource, where)))
      await eventually(async () => expect(await verbs()).toEqual([true, true, false]))
    }
    expect(await may('list', 'secrets', { namespace: 'crossplane-system' })).toBe(false)
  })
})
