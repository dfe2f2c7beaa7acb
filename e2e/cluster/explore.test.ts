import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { crossweave } from '../../packages/cli/test/support/cli.ts'
import { untilUsable } from './harness/app.ts'
import { CLOUD_TYPES, idOf } from './harness/cloud.ts'
import { isTrue, kube } from './harness/cluster.ts'
import { readYaml } from './harness/examples.ts'
import { Journal, record } from './harness/journal.ts'
import { untilCrossplaneMayCreate } from './harness/packages.ts'
import { installRealFunctions } from './harness/real-functions.ts'
import { expectTold, play } from './harness/story.ts'

const hasFunctions = await installRealFunctions(
  'function-go-templating',
  'function-patch-and-transform',
  'function-auto-ready',
)

const fileOf = (name: string) => join(import.meta.dirname, 'explore', `${name}.yaml`)

describe.skipIf(!hasFunctions).concurrent('each story that explore tells comes true', () => {
  beforeAll(async () => {
    const [xrd] = readYaml(fileOf('xrd'))
    await kube.define(xrd)
    await untilCrossplaneMayCreate(kube, xrd.spec)
  })

  test.for([
    ['template', ['deleted', 'placeholder', 'ready-too-early']],
    ['patches', ['changed']],
  ])('in %s.yaml', async ([source, harms]) => {
    const { stdout, stderr, code } = await crossweave(['explore', fileOf(source), '--runs=20', '--jobs=1', '--json'])
    expect(code, stderr).toBe(2)
    const { findings } = JSON.parse(stdout)
    expect(findings.map(({ harm }) => harm)).toEqual(harms)

    const { metadata } = await kube.apply(readYaml(fileOf(source))[0])
    await untilUsable(metadata.name)
    await Promise.all(findings.map((finding) => enact(finding, metadata.name)))
  })
})

async function enact({ harm, xr, events, details }, composition: string) {
  await record([xr, ...CLOUD_TYPES])
  const spec = { ...xr.spec, compositionRef: { name: composition } }
  const journal = new Journal(await kube.apply({ ...xr, metadata: { name: `${composition}-${harm}` }, spec }))
  await journal.until(() => {
    const { network, database } = journal.live()
    expect(isTrue(database, 'Ready')).toBe(true)
    expect(database.spec.forProvider.networkId).toBe(idOf(network))
  })

  const since = journal.now()
  const check = () => details.map((sentence) => expectTold(sentence, journal, since))
  if (events.length > 0) expect(check, 'the harm came before its events').toThrow()
  for (const event of events) await play(event, journal)
  await journal.until(check)
}
