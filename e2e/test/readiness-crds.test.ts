import { join } from 'node:path'
import { LazyStruct } from '@crossweave/proto'
import { awaitsStatus, hasNoStatus, hasReadinessRule, isReady } from '@crossweave/resource'
import { describe, expect, it } from 'vitest'
import { readManifests } from '../../packages/pipeline/src/files/index.ts'
import { withError, withReadyStatus } from '../../packages/pipeline/src/providers/ready-status.ts'

describe.each([
  ['CROSSPLANE_SOURCE', 'cluster/crds'],
  ['GATEWAY_API_SOURCE', 'config/crd/experimental'],
])('the CRDs in %s', (variable, folder) => {
  const source = process.env[variable]
  if (!source) console.warn(`Skipping the readiness of its kinds: ${variable} is not set`)

  it.skipIf(!source)('each have a rule that fits their schema, and a made-up status that fits the rule', () => {
    const crds = readManifests(join(source, folder)).filter(({ value }) => value.kind === 'CustomResourceDefinition')
    expect(crds.length).toBeGreaterThan(5)
    for (const { group, names, versions } of crds.map(({ value }) => value.spec)) {
      for (const { name, schema } of versions) {
        const { status } = schema.openAPIV3Schema.properties
        const spec = { parentRefs: [{ name: 'gateway' }] }
        const object = { apiVersion: `${group}/${name}`, kind: names.kind, metadata: {}, spec, status: status?.default }
        const fresh = LazyStruct.from(object)
        const up = withReadyStatus(object)
        expect(
          {
            hasRule: hasReadinessRule(fresh),
            hasStatus: !hasNoStatus(fresh),
            isBlank: awaitsStatus(fresh),
            comesUp: isReady(LazyStruct.from(up)),
            canFail: !isReady(LazyStruct.from(withError(up, 'no'))),
            undeclared: Object.keys(up.status ?? {}).filter((field) => !status.properties[field]),
          },
          names.kind,
        ).toEqual({
          hasRule: true,
          hasStatus: !!status,
          isBlank: !!status,
          comesUp: true,
          canFail: !isReady(fresh),
          undeclared: [],
        })
      }
    }
  })
})
