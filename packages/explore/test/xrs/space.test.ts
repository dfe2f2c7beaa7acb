import { manifestOf } from '@crossweave/pipeline/files'
import { describe, expect, it } from 'vitest'
import { XrSpace } from '../../dist/xrs/index.js'
import { HARD, xrdWith } from './definitions.ts'

const TYPE = { apiVersion: 'example.org/v1', kind: 'Thing' }
const compositionWith = (input = {}) =>
  manifestOf({ spec: { compositeTypeRef: TYPE, pipeline: [{ step: 'compose', input }] } }, 'composition.yaml')
const spaceOf = (schema: string, input = {}, ...specs: object[]) =>
  new XrSpace({
    xrd: xrdWith(schema),
    compositions: [compositionWith(input)],
    examples: specs.map((spec) => manifestOf({ ...TYPE, metadata: { name: 'given' }, spec }, 'xr.yaml')),
  })
const specsOf = (space, count = Infinity) => space.planned.slice(0, count).map(({ xr }) => xr.spec)

function holds(value, part): boolean {
  if (typeof part !== 'object' || part === null) return value === part
  if (typeof value !== 'object' || value === null || (Array.isArray(part) && value.length !== part.length)) return false
  return Object.entries(part).every(([key, inner]) => holds(value[key], inner))
}
const lacking = (specs, wanted) => wanted.filter((part) => !specs.some((spec) => holds(spec, part)))

describe('XRs from an XRD alone', () => {
  it.each(Object.entries(HARD))('reach the edges of %s', (_, { schema, made }) => {
    expect(lacking(specsOf(spaceOf(schema)), made)).toEqual([])
  })

  it('have text without the optional parts of its pattern', () => {
    const space = spaceOf(
      'properties: {image: {type: string, pattern: "^[a-z]{2,9}[.]io/[a-z]+(:[0-9]+)?(@[a-f]+)?$"}}',
    )
    expect(specsOf(space).filter(({ image }) => /^[^:@]+$/.test(image ?? ''))).not.toEqual([])
  })

  it('have the ports that a Composition fixes', () => {
    const space = spaceOf('properties: {port: {type: integer}}', { composite: 'const metricsPort = 9464' })
    expect(lacking(specsOf(space), [{ port: 9464 }])).toEqual([])
  })

  it('are the same for a seed, and others for another', () => {
    const sample = (seed) => {
      const space = spaceOf(HARD.rules.schema)
      return [5, 900, 901, 902].map((index) => space.caseAt(index, seed))
    }
    expect(sample(1)).toEqual(sample(1))
    expect(sample(1)).not.toEqual(sample(2))
  })

  it('have every pair of values of a dozen fields within the first eighty', () => {
    const fields = [...'abcdefghijkl']
    const schemaOf = (index) => (index < 4 ? '{type: string, enum: [x, y, z]}' : '{type: boolean}')
    const valuesOf = (index) => (index < 4 ? [undefined, 'x', 'y', 'z'] : [undefined, false, true])
    const space = spaceOf(
      `properties: {${fields.map((name, index) => `${name}: ${schemaOf(index)}`)}}`.replaceAll('y,', '"y",'),
    )
    const pairs = fields.flatMap((one, at) =>
      fields
        .slice(0, at)
        .flatMap((other, before) =>
          valuesOf(at).flatMap((a) => valuesOf(before).map((b) => ({ [one]: a, [other]: b }))),
        ),
    )
    expect(lacking(specsOf(space, 80), pairs)).toEqual([])
  })

  it('keep text within the meaning of its name', () => {
    const specs = specsOf(
      spaceOf('{required: [region, vpcCidr], properties: {region: {type: string}, vpcCidr: {type: string}}}'),
    )
    expect(new Set(specs.map(({ region }) => region)).size).toBeGreaterThan(1)
    for (const { region, vpcCidr } of specs) expect(`${region} ${vpcCidr}`).toMatch(/^[a-z-]+-\d [\d.]+\/\d+$/)
  })

  it('are claims where the Composition needs one', () => {
    const xrd = xrdWith('{}', { scope: 'LegacyCluster', claimNames: { kind: 'Want', plural: 'wants' } })
    const kindsFor = (composite) =>
      new Set(new XrSpace({ xrd, compositions: [compositionWith({ composite })] }).planned.map(({ xr }) => xr.kind))
    expect(kindsFor('this.spec.claimRef.namespace')).toEqual(new Set(['Want']))
    expect(kindsFor('')).toEqual(new Set(['Thing', 'Want']))
  })

  it('name the rule that no XR could be made to keep', () => {
    const schema =
      '{required: [id], properties: {id: {type: integer, x-kubernetes-validations: [{rule: self * self == 1522756}]}}}'
    expect(() => spaceOf(schema)).toThrow(/xrd.yaml: could not make a valid Thing.*self \* self.*give an example/)
    expect(specsOf(spaceOf(schema, {}, { id: 1234 }))).toContainEqual({ id: 1234 })
  })

  it('refuse an example that breaks the XRD', () => {
    expect(() => spaceOf(HARD.bounds.schema, {}, { size: 5 })).toThrow(/xr.yaml: this Thing breaks its XRD: spec.size/)
  })
})

describe('the literals of a Composition', () => {
  const SCHEMA = `
    properties:
      tier: {type: string}
      team: {type: string}
      region: {type: string}
      nodes: {type: integer}
      zones: {type: array, items: {type: string}}
      tags: {type: object, additionalProperties: {type: string}}`
  const script = (composite) => ({ composite })
  const template = (text) => ({
    kind: 'GoTemplate',
    inline: { template: `{{ $spec := .observed.composite.resource.spec }}\n${text}` },
  })
  const patch = (field, transform) => ({
    resources: [{ patches: [{ fromFieldPath: `spec.${field}`, transforms: [transform] }] }],
  })
  const [gold, both] = [[{ tier: 'gold' }], [{ tier: 'gold' }, { tier: 'iron' }]]

  it.each([
    [script(`if (this.spec.tier === 'gold' && this.spec.team !== "ops") {}`), [{ tier: 'gold', team: 'ops' }]],
    [script(`const level = this.spec.tier\nconst big = 'gold' === level`), gold],
    [script(`const { tier: level } = this.spec\nif (level == 'gold') {}`), gold],
    [script(`switch (this.spec.tier) {\n  case 'gold': break\n  case 'iron': break\n}`), both],
    [script(`if (['gold', 'iron'].includes(this.spec.tier)) {}`), both],
    [script(`const PAID = new Set(['gold', 'iron'])\nif (PAID.has(spec.tier)) {}`), both],
    [script(`const SIZES: Record<string, number> = {\n  gold: 3,\n  'iron': 1,\n}\nx = SIZES[this.spec.tier]`), both],
    [script(`x = { gold: 3, iron: 1 }[this.spec.tier]`), both],
    [script(`function isPaid(what: string) { return what === 'gold' }\nisPaid(this.spec.tier)`), gold],
    [script(`const MANY = 37\nif (this.spec.nodes > MANY) {}`), [{ nodes: 37 }, { nodes: 38 }]],
    [
      script(`if (this.spec.zones.length > 5) {}`),
      [{ zones: [...Array(6).keys()].map((at) => `us-east-1${'abcdef'[at]}`) }],
    ],
    [script(`if (this.spec.region.startsWith('cn-')) {}`), [{ region: 'cn-north-1' }]],
    [script(`if (/^x7$/.test(this.spec.team)) {}`), [{ team: 'x7' }]],
    [script(`if (this.spec.tags?.['cost-centre'] === 'lab') {}`), [{ tags: { 'cost-centre': 'lab' } }]],
    [script(`if (this.spec.tags.stage === 'lab') {}`), [{ tags: { stage: 'lab' } }]],
    [script('x = `a-${this.spec.tier === "gold" ? 1 : 2}`'), gold],
    [template(`{{ if and (eq $spec.tier "gold") (eq "ops" $spec.team) }}{{ end }}`), [{ tier: 'gold', team: 'ops' }]],
    [template(`{{- $level := $spec.tier | default "iron" -}}{{ if ne $level "gold" }}{{ end }}`), both],
    [template(`{{ if has $spec.tier (list "gold" "iron") }}{{ end }}`), both],
    [template(`{{ $sizes := dict "gold" 3 "iron" 1 }}{{ index $sizes $spec.tier }}`), both],
    [template(`{{ get (dict "gold" 3 "iron" 1) $spec.tier }}`), both],
    [template(`{{ if gt (int $spec.nodes) 37 }}{{ end }}`), [{ nodes: 37 }, { nodes: 38 }]],
    [template(`{{ with $spec.tier }}{{ if eq . "gold" }}{{ end }}{{ end }}`), gold],
    [
      template(`{{ range $zone := $spec.zones }}{{ if eq $zone "edge" }}{{ end }}{{ end }}`),
      [{ zones: { 0: 'edge' } }],
    ],
    [template(`{{ if eq (index $spec.tags "stage") "lab" }}{{ end }}`), [{ tags: { stage: 'lab' } }]],
    [patch('tier', { type: 'map', map: { gold: 3, iron: 1 } }), both],
    [patch('tier', { type: 'match', match: { patterns: [{ literal: 'gold' }, { regexp: '^iron$' }] } }), both],
    [patch('nodes', { type: 'math', math: { clampMax: 37 } }), [{ nodes: 38 }]],
    [{ spec: { source: `_big = oxr.spec.tier in ["gold", "iron"]` } }, both],
  ])('are tried where they are tested: %j', (input, wanted) => {
    expect(lacking(specsOf(spaceOf(SCHEMA, input), 70), wanted)).toEqual([])
  })

  it('stay away from other fields', () => {
    const input = script(`if (this.spec.tier === 'gold' && this.spec.team) {}\nif (db.status.state === 'up') {}`)
    const specs = specsOf(spaceOf(SCHEMA, input))
    expect(specs.filter(({ tier, ...others }) => /gold|"up"/.test(JSON.stringify(others)))).toEqual([])
  })

  it("include the XR's labels and namespace", () => {
    const input = script(`if (this.metadata.labels?.stage === 'lab' || this.metadata.namespace === 'prod') {}`)
    const all = spaceOf(SCHEMA, input).planned.map(({ xr }) => xr.metadata)
    expect(lacking(all, [{ labels: { stage: 'lab' } }, { labels: undefined }, { namespace: 'prod' }])).toEqual([])
  })
})

describe('an XR', () => {
  it('shrinks to what a fault needs and the rules allow', () => {
    const space = spaceOf(HARD.rules.schema)
    const fails = ({ spec }) => spec.backup === true && spec.engine === 'oracle'
    let { xr } = space.planned.findLast((each) => fails(each.xr))
    for (let next = xr; next; next = [...space.smaller(xr)].find(fails)) xr = next
    expect(Object.keys(xr.spec).sort()).toEqual(['backup', 'days', 'engine', 'licence', 'max', 'min', 'prefix'])
  })

  it('is edited within its transition rules', () => {
    const spec = { engine: 'mysql', min: 1, max: 5, prefix: 'acme-a', disk: 30 }
    const space = spaceOf(HARD.rules.schema, {}, spec)
    const edits = space.edits(space.planned[0].xr).map((xr) => xr.spec)
    expect(edits.length).toBeGreaterThan(5)
    expect(edits.filter(({ engine, disk = 20 }) => engine !== 'mysql' || disk < 30)).toEqual([])
  })

  it('tells which fields were never varied', () => {
    const space = spaceOf(HARD.collections.schema)
    const tried = [{ ports: [{ name: 'a' }, { name: 'b' }] }, { ports: [{ name: 'a' }], modes: [] }].map((spec) => ({
      spec,
    }))
    expect(space.neverVaried(tried)).toEqual(['spec.ports[*].tls', 'spec.tags', 'spec.values', 'spec.manifest'])
    expect(space.neverVaried(space.planned.map(({ xr }) => xr))).not.toContain('spec.ports[*].tls')
  })
})
