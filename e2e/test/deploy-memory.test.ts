import { serverMemoryMiB, serverSizes } from '@crossweave/runner'
import { expect, onTestFinished, test } from 'vitest'
import { chooseSizes } from '../../functions/script/src/sizing.ts'
import { inContainer, NO_CONTAINER } from '../support/container.ts'
import { deployedContainer } from '../support/deployed.ts'
import { entryOf, startFunction } from '../support/function-process.ts'

test.each([false, true])("the script function's manifest fits its workers and server (watching: %s)", (watching) => {
  const { memoryMiB, args } = deployedContainer('script')
  // With flags in the manifest, this arithmetic would have to take them.
  expect(args).toEqual([])
  const { limits, server, neededMiB } = chooseSizes({}, { memoryMiB }, watching)
  expect(neededMiB).toBeLessThanOrEqual(memoryMiB)
  expect([limits.maxWorkers, limits.maxMemoryMiB, server.maxRecvMessageSize]).toEqual([4, watching ? 352 : 384, 64])
})

test.each(['usages', 'status'])('the manifest of %s fits its server, and leaves the handler 384 MiB', (name) => {
  const { memoryMiB, args } = deployedContainer(name)
  expect(args).toEqual([])
  const sizes = serverSizes({}, memoryMiB)
  expect(sizes.maxRecvMessageSize).toBe(64)
  expect(serverMemoryMiB(sizes) + 384).toBeLessThanOrEqual(memoryMiB)
})

async function logsOf(name, container, args = []) {
  const server = await startFunction([...container, process.execPath, entryOf(name)], { args })
  onTestFinished(() => server.stop('SIGKILL'))
  return {
    sized: (await server.logged('listening')).sizes,
    warnings: server.logs.filter(({ level }) => level === 'warn'),
  }
}

test("with no flags, a server takes its container's limits and logs its sizes", async ({ skip }) => {
  skip(Boolean(NO_CONTAINER), String(NO_CONTAINER))
  expect(await logsOf('script', inContainer(1024, 0.5))).toMatchObject({
    sized: { maxWorkers: 2, maxScriptMemory: 256, maxCallMemory: 128, containerMiB: 1024, containerCpus: 0.5 },
    warnings: [],
  })
  expect((await logsOf('usages', inContainer(512))).sized).toMatchObject({ maxCallMemory: 128, maxRecvMessageSize: 32 })
})

test('flags that cannot fit win, with a warning that names them', async () => {
  const { sized, warnings } = await logsOf('script', [], ['--max-workers=100000', '--max-script-memory=512'])
  expect(sized).toMatchObject({ maxWorkers: 100_000, maxScriptMemory: 512 })
  expect(warnings.map(({ msg }) => msg)).toEqual([
    expect.stringMatching(
      /--max-workers=100000 --max-script-memory=512 .* can take \d+ MiB, but its container has \d+ MiB/,
    ),
  ])
})
