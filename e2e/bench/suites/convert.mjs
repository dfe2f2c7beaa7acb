import assert from 'node:assert/strict'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { measureCommand } from '../command.mjs'
import { interleave } from '../measure.mjs'

const LINES = 1000
const API = 'bench.example.org/v1'

const XRD = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xnetworks.bench.example.org}
spec:
  group: bench.example.org
  names: {kind: XNetwork, plural: xnetworks}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [region]
            properties:
              region: {type: string}
              size: {type: integer}
          status:
            type: object
            properties:
              ids: {type: object, additionalProperties: {type: string}}
`

const head = (step, group, kind) => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: bench}
spec:
  compositeTypeRef: {apiVersion: ${API}, kind: XNetwork}
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef: {name: function-${step}}
    input:
      apiVersion: ${group}.fn.crossplane.io/v1beta1
      kind: ${kind}
`

const SOURCES = {
  patches: [
    `${head('patch-and-transform', 'pt', 'Resources')}      resources:\n`,
    (index) => `      - name: subnet-${index}
        base:
          apiVersion: ec2.example.org/v1
          kind: Subnet
          spec:
            forProvider:
              cidrBlock: 10.0.${index}.0/24
              size: 1
        patches:
        - fromFieldPath: spec.size
          toFieldPath: spec.forProvider.size
        - fromFieldPath: spec.region
          toFieldPath: spec.forProvider.zone
          transforms:
          - type: string
            string: {type: Format, fmt: "%s-${index}"}
        - fromFieldPath: status.ids.subnet0
          toFieldPath: spec.forProvider.peer
        - type: ToCompositeFieldPath
          fromFieldPath: status.atProvider.id
          toFieldPath: status.ids.subnet${index}
`,
  ],
  'a template': [
    `${head('go-templating', 'gotemplating', 'GoTemplate')}      source: Inline
      inline:
        template: |
          {{ $spec := .observed.composite.resource.spec }}
`,
    (index) => `          ---
          apiVersion: ec2.example.org/v1
          kind: Subnet
          metadata:
            annotations:
              {{ setResourceNameAnnotation "subnet-${index}" }}
          spec:
            forProvider:
              cidrBlock: 10.0.${index}.0/24
              zone: {{ printf "%s-${index}" $spec.region | quote }}
              {{- if $spec.size }}
              size: {{ $spec.size }}
              {{- end }}
`,
  ],
}

/** Milliseconds to write the project for a Composition of 1,000 lines, and to render that Composition once. */
export async function convert({ starts }) {
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
  const write = (name, text) => {
    writeFileSync(join(folder, name), text)
    return join(folder, name)
  }
  const xrd = write('xrd.yaml', XRD)
  const xr = write('xr.yaml', `apiVersion: ${API}\nkind: XNetwork\nmetadata: {name: bench}\nspec: {region: eu}\n`)
  const out = join(folder, 'out')
  const commands = Object.entries(SOURCES).flatMap(([source, [start, resource]], number) => {
    let [text, count] = [start, 0]
    while (text.split('\n').length <= LINES) text += resource(count++)
    const file = write(`composition-${number}.yaml`, text)
    const last = `subnet-${count - 1}`
    return [
      { name: `render, ${source}`, args: ['render', xr, file, '--xrd', xrd], last },
      {
        name: `convert, ${source}`,
        args: ['convert', file, '--xrd', xrd, '--xr', xr, '--out', out, '--no-compare'],
        last,
      },
    ]
  })
  try {
    return await interleave(commands, starts, async ({ name, args, last }) => {
      rmSync(out, { recursive: true, force: true })
      const { stdout, Seconds } = await measureCommand(args)
      const result = args[0] === 'render' ? stdout : readFileSync(join(out, 'network.ts'), 'utf8')
      assert.ok(result.includes(last), `${name} gave a wrong answer`)
      return [Seconds * 1000]
    })
  } finally {
    rmSync(folder, { recursive: true })
  }
}
