import { load } from '../../src/testing.ts'
import { composition, script, usages, xr } from './manifests.ts'

/** The Composition of the nested kind, Net. */
export function net(body, ...more) {
  const { spec, ...rest } = composition(script(body), ...more)
  return {
    ...rest,
    metadata: { name: 'net' },
    spec: { ...spec, compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'Net' } },
  }
}

export const NET = `
    const vpc = add('vpc', 'Vpc', { cidr: this.spec.cidr })
    if (this.spec.nat) add('nat', 'Gateway')
    this.status.vpcId = vpc.status.atProvider.id
    this.status.tier = 'basic'`

export const PARENT = `
    if (this.spec.cidr === undefined) return
    const net = this.resources.net('example.org/v1', 'Net')
    net.spec = { cidr: this.spec.cidr, nat: this.spec.nat, crossplane: {} }
    add('db', 'Database', { vpcId: net.status.vpcId, tier: net.status.tier })`

export const app = (body = PARENT) => composition(script(body), usages)

/** All the objects of a platform that has become Ready, the XR first. */
export async function liveObjects(spec, { name = 'shop', parent = app(), child = net(NET), ...more } = {}) {
  const run = await load({ xr: xr(spec, { name, namespace: 'team' }), composition: parent, include: child, ...more })
  await run.runToReady()
  const below = (each) => [...Object.values(each.resources), ...Object.values(each.children).flatMap(below)]
  return [run.composite, ...below(run)]
}
