import { setTimeout as sleep } from 'node:timers/promises'
import { describe, it } from 'vitest'
import { createApp, scriptStep, setPipeline, usagesStep } from './harness/app.ts'
import { cluster, kube } from './harness/cluster.ts'
import { Journal } from './harness/journal.ts'
import { SCOPES } from './harness/platform.ts'

const HOLD = 'example.org/slow-to-delete'
/** Longer than Crossplane takes to poll a Usage that waits for its dependent, and then to replay a deletion. */
const SLOW_MS = 40_000

describe.concurrent.each(cluster.scopes)('what a nested %s XR uses', (scope) => {
  /** Has `start` begin a deletion in which the child's subnet is slow to go, and waits for its end. */
  async function tearDown(test, parameters, start) {
    const name = `${test}-child-${scope}`
    await setPipeline(name, scope, [scriptStep('child.ts')])
    const choice = { compositionRef: { name } }
    const childSpec = { ...(SCOPES[scope].scope ? { crossplane: choice } : choice) }
    childSpec.parameters = { cloud: SCOPES[scope].cloud }
    const pipeline = [scriptStep('parent.ts'), ...(parameters.inScript ? [] : [usagesStep])]
    const { xr, journal } = await createApp(test, scope, { pipeline, parameters: { childSpec, ...parameters } })
    await journal.untilReady()

    const below = new Journal(journal.live().child)
    const setFinalizers = async (change) => {
      const subnet = await kube.get(below.live().subnet)
      await kube.patch(subnet, { metadata: { finalizers: change(subnet.metadata.finalizers) } })
    }
    await setFinalizers((list) => [...list, HOLD])
    await start(xr)
    await journal.until(() => below.when('subnet', 'terminating'))
    await sleep(SLOW_MS)
    await setFinalizers((list) => list.filter((each) => each !== HOLD))
    await journal.until(() => [journal.when('network', 'gone'), below.when('subnet', 'gone')])
    return { journal, below }
  }

  it.for([
    ['the parent is deleted in the background', 'nested-back', {}, (xr) => kube.delete(xr)],
    ['the same, with no usages step', 'nested-script', { inScript: true }, (xr) => kube.delete(xr)],
    ['the same, while the child is in use itself', 'nested-used', { used: true }, (xr) => kube.delete(xr)],
    ['the parent is deleted in the foreground', 'nested-fore', {}, (xr) => kube.delete(xr, 'Foreground')],
    ['both are dropped', 'nested-drop', {}, (xr) => kube.patch(xr, { spec: { parameters: { empty: true } } })],
  ])('outlives the resources of that XR: %s', async ([, test, parameters, start], { expect }) => {
    const { journal, below } = await tearDown(test, parameters, start)
    expect(journal.when('network', 'terminating')).toBeGreaterThan(below.when('subnet', 'gone'))
    await journal.until(() => expect(journal.live()).toEqual({}))
  })
})
