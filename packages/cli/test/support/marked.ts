import { expect } from 'vitest'
import { crossweave, folderWith } from './cli.ts'
import { xr, xrd } from './manifests.ts'

const text = { type: 'string' }
const object = (properties, required = []) => ({ type: 'object', properties, required })

const XRD = xrd({
  region: text,
  tier: { ...text, default: 'small' },
  team: text,
  port: { type: 'integer' },
  ha: { type: 'boolean' },
  owner: object({ name: text, mail: text }, ['name']),
  tags: { type: 'object', additionalProperties: text },
  users: { type: 'array', items: object({ name: text, role: text }, ['name']) },
  zones: { type: 'array', items: text },
})
XRD.spec.versions[0].schema.openAPIV3Schema.properties.spec.required = ['region', 'users', 'zones']

const XR = xr({
  region: 'eu',
  team: 'blue',
  port: 80,
  owner: { name: 'ann', mail: 'ann@example.org' },
  tags: { env: 'dev' },
  users: [
    { name: 'ann', role: 'admin' },
    { name: 'Ann', role: 'admin' },
  ],
  zones: ['a'],
})

/** An inline script in which `map` is a ConfigMap and `db` a managed resource. `members` go into its class. */
export function inCompose(body, members = '') {
  return `export default class extends BaseComposite {
${members}
async compose() {
const map = this.resources.map('v1', 'ConfigMap')
const db = this.resources.db('cloud.example.org/v1', 'Database')
${body}
} }`
}

/**
 * Checks a Composition with a step for each script, and expects findings of `rule` at the marks ▸ and nowhere else.
 * The marks are taken out of the scripts and of `files`. Gives the findings.
 */
export async function expectAtMarks(rule, scripts, files = {}) {
  const marked = { ...files, 'composition.yaml': compositionOf(scripts) }
  const plain = Object.fromEntries(Object.entries(marked).map(([name, each]) => [name, each.replaceAll('▸', '')]))
  const describe = (file, line, column) => `${file}:${line}:${column} ${plain[file].split('\n')[line - 1].trim()}`
  const wanted = Object.entries(marked).flatMap(([file, content]) =>
    content
      .split('\n')
      .flatMap((line, row) =>
        [...line.matchAll(/▸/g)].map(({ index }, nth) => describe(file, row + 1, index - nth + 1)),
      ),
  )
  const findings = await findingsIn(plain)
  const found = findings.filter((each) => each.rule === rule)
  expect(found.map(({ file, line, column }) => describe(file, line, column)).sort()).toEqual(wanted.sort())
  return found
}

/** All findings for a Composition with a step for each script. */
export function findingsOf(scripts, files) {
  return findingsIn({ ...files, 'composition.yaml': compositionOf(scripts) })
}

async function findingsIn(files) {
  const cwd = folderWith({ ...files, 'xrd.yaml': XRD, 'xr.yaml': XR })
  const { stdout, stderr } = await crossweave('check composition.yaml --json', { cwd })
  expect(stderr).toBe('')
  const { findings, notes } = JSON.parse(stdout)
  const unexpected = notes.filter((note) => !note.includes('with no schema here'))
  expect([...unexpected, ...findings.filter((each) => ['script', 'render'].includes(each.rule))]).toEqual([])
  return findings
}

function compositionOf(scripts) {
  const steps = scripts.map(
    (script, index) => `  - step: s${index}
    functionRef: {name: crossweave-script}
    input:
      apiVersion: crossweave.fn.crossplane.io/v1alpha1
      kind: Composite
      composite: |
${script.replace(/^/gm, '        ')}`,
  )
  return `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: App}
  pipeline:
${steps.join('\n')}
`
}
