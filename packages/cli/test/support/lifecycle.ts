import { load } from '../../src/testing.ts'
import { composition, script, usages, xr } from './manifests.ts'

export const composing = (body) => composition(script(body), usages)

/** A run that has become Ready. */
export async function readyWith(body, spec = {}, more = {}) {
  const run = await load({ xr: xr(spec), composition: composing(body), ...more })
  await run.runToReady()
  return run
}

/** `subnet` is replaced for its cidr, `db` for its subnet, and `alarm` only follows `db`. */
export const REPLACING = `
    const subnet = add('subnet', 'Subnet', { cidr: this.spec.cidr, zone: 'a' })
    subnet.replaceOn('spec.forProvider.cidr')
    const db = add('db', 'Database', { subnetId: subnet.status.atProvider.id })
    db.replaceOn('spec.forProvider.subnetId')
    add('alarm', 'Alarm', { target: db.status.atProvider.arn })
    add('zonal', 'Alarm', { zone: subnet.status.atProvider.zone })`

export const GENERATING = `
    const password = this.generate('password', { rotateOn: this.spec.version, namespace: 'team' })
    add('db', 'Database', { ref: password.secretRef, url: 'db://' + password, loud: password.toUpperCase() })`

export const IGNORING = `
    add('pool', 'Pool', { size: this.spec.size, tier: this.spec.tier }).ignoreChanges('spec.forProvider.size')`

export const passwordOf = (run) => Buffer.from(run.resources['generated~password'].data.value, 'base64').toString()
