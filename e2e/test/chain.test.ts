import { connect, encodeRequest } from '@crossweave/runner'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createAuthority, writeIdentity } from '../support/certificates.ts'
import { startFunction } from '../support/function-process.ts'
import { scratchFolders } from '../support/scratch.ts'
import { failingSubnet, PROTECTED_AND_REPORTED, readyVpc, reconcile, STEPS } from '../support/three-steps.ts'

const scratch = scratchFolders()
const authority = await createAuthority()
const servers = {}
const clients = {}

beforeAll(async () => {
  const tls = await authority.client()
  for (const step of STEPS) {
    servers[step] = await startFunction(step, { tlsCertsDir: writeIdentity(scratch(), await authority.server()) })
    clients[step] = connect(servers[step].target, { tls })
  }
})

afterAll(async () => {
  for (const client of Object.values(clients)) client.close()
  await Promise.all(Object.values(servers).map((server) => server.stop()))
})

test('at first only the VPC is desired, and the XR says what it waits for', async () => {
  const { desired, conditions } = await reconcile(clients, {})
  expect(Object.keys(desired.resources)).toEqual(['vpc'])
  expect(desired.composite.ready).toBe('READY_FALSE')
  expect(conditions[0]).toMatchObject({ reason: 'DesiredUnknowns', message: expect.stringContaining('atProvider.id') })
})

test("the subnet follows once the VPC's id is known", async () => {
  const { desired } = await reconcile(clients, { vpc: readyVpc })
  expect(Object.keys(desired.resources)).toEqual(['subnet', 'vpc'])
  expect(desired.resources.vpc.ready).toBe('READY_TRUE')
})

test("once both exist the VPC is protected, and the provider's error reaches the XR", async () => {
  expect(await reconcile(clients, { vpc: readyVpc, subnet: failingSubnet })).toMatchObject(PROTECTED_AND_REPORTED)
})

test.each(STEPS)('the %s server refuses a client with no certificate, and exits cleanly on SIGTERM', async (step) => {
  const stranger = connect(servers[step].target, { tls: { ca: authority.ca } })
  await expect(stranger.run(encodeRequest({})).finally(stranger.close)).rejects.toThrow('UNAVAILABLE')
  expect(await servers[step].stop('SIGTERM')).toBe(0)
})
