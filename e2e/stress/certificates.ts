import { connect } from '@crossweave/runner'
import { expect, it, onTestFinished } from 'vitest'
import { createAuthority, writeIdentity } from '../support/certificates.ts'
import { scratchFolders } from '../support/scratch.ts'
import { BOUND, sized } from './plan.ts'
import { outcomeOf, script, scriptRequest, serve } from './servers.ts'

const newFolder = scratchFolders()
const LOGGING = script('this.logger.info(this.metadata.name); this.status.name = this.metadata.name')

it('rotated certificates are picked up under load, and no stranger is served', BOUND, async () => {
  let authority = await createAuthority()
  const folder = writeIdentity(newFolder(), await authority.server())
  const server = await serve('script', { tlsCertsDir: folder })
  const dial = (tls) => {
    const client = connect(server.target, { tls })
    onTestFinished(() => client.close())
    return async (name: string) => outcomeOf(await client.run(scriptRequest(LOGGING, name)))
  }
  const longLived = dial(await authority.client())
  expect(await longLived('host')).toBe('host')

  for (let round = 0; round < sized(2, 30); round++) {
    const former = await authority.client()
    authority = await createAuthority()
    const { ca } = authority
    const during = Array.from({ length: 20 }, () => longLived('host'))
    writeIdentity(folder, await authority.server())
    expect(await dial(await authority.client())('host')).toBe('host')
    for (const tls of [undefined, { ca }, { ...former, ca }]) await expect(dial(tls)('stranger')).rejects.toThrow()
    expect(new Set(await Promise.all(during))).toEqual(new Set(['host']))
  }
  await server.stop()
  expect(server.count('host')).toBeGreaterThan(0)
  expect(server.count('stranger')).toBe(0)
})
