import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, it } from 'vitest'
import { crossweave } from '../../packages/cli/test/support/cli.ts'
import { eventually } from '../support/eventually.ts'
import { createApp, scriptStep, setPipeline, usagesStep } from './harness/app.ts'
import { QUOTA } from './harness/cloud.ts'
import { cluster, deletionIsRefused, kube, USAGE } from './harness/cluster.ts'
import { setPaused } from './harness/live-app.ts'
import { PLATFORM, SCOPES } from './harness/platform.ts'

const LIMIT_MS = 400_000

async function json(...args: string[]) {
  const { stdout, stderr } = await crossweave([...args, '--kube-context', 'admin', '--json'])
  if (!stdout) throw new Error(stderr)
  return JSON.parse(stdout)
}
const nameOf = ({ metadata }) => [metadata.namespace, metadata.name].filter(Boolean).join('/')
const choosing = (scope, fields) => (SCOPES[scope].scope ? { crossplane: fields } : fields)

function edited(step, from, to) {
  return { ...step, input: { ...step.input, composite: step.input.composite.replace(from, to) } }
}

function fileOf(name, scope, pipeline) {
  const file = join(cluster.folder, `${name}.json`)
  const spec = { compositeTypeRef: { apiVersion: PLATFORM, kind: SCOPES[scope].kind }, mode: 'Pipeline', pipeline }
  writeFileSync(
    file,
    JSON.stringify({ apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition', metadata: { name }, spec }),
  )
  return file
}

describe.concurrent.each(cluster.scopes.filter((scope) => scope !== 'cluster-scoped'))('a live %s XR', (scope) => {
  const rootCause = (expect, subject, fields) =>
    eventually(async () => expect((await json('explain', nameOf(subject))).causes[0]).toMatchObject(fields), LIMIT_MS)

  it('diff --all foretells what Crossplane then does, to a nested XR too and not to a pinned one', async ({
    expect,
  }) => {
    const step = scriptStep('stack.ts')
    const { name, xr, journal } = await createApp('review-all', scope, {
      pipeline: [step, usagesStep],
      parameters: { ttl: 5 },
      claim: true,
    })
    const parameters = { cloud: SCOPES[scope].cloud, networkOnly: true, ttl: 5 }
    const pinned = await kube.apply({
      apiVersion: PLATFORM,
      kind: xr.kind,
      metadata: { name: `${name}-pinned`, namespace: xr.metadata.namespace },
      spec: { parameters, ...choosing(scope, { compositionRef: { name }, compositionUpdatePolicy: 'Manual' }) },
    })
    const childSpec = { parameters, ...choosing(scope, { compositionRef: { name } }) }
    const parentPipeline = [scriptStep('parent.ts'), usagesStep]
    const parent = await createApp('review-parent', scope, { pipeline: parentPipeline, parameters: { childSpec } })
    await Promise.all([journal.untilReady(), parent.journal.untilReady()])
    const child = parent.journal.live().child
    const outcomes = async (pipeline) => {
      const { xrs } = await json('diff', '--all', fileOf(name, scope, pipeline))
      return Object.fromEntries(xrs.map((each) => [each.name, each]))
    }
    const unchanged = {
      [nameOf(xr)]: { outcome: 'unchanged' },
      [nameOf(child)]: { outcome: 'unchanged' },
      [nameOf(pinned)]: { reason: 'pinned' },
    }
    await eventually(async () => expect(await outcomes([step, usagesStep])).toMatchObject(unchanged), LIMIT_MS)

    const next = [
      edited(
        edited(edited(step, '10.0.0.0', '10.1.0.0'), "=== 'available'", "=== 'never'"),
        'outputs.networkId',
        'outputs.vpcId',
      ),
      usagesStep,
    ]
    const foretold = await outcomes(next)
    const { changed, deleted, composite } = foretold[nameOf(xr)].diff
    expect(changed).toMatchObject([
      { key: 'network', fields: [{ path: 'spec.forProvider.cidr', after: '10.1.0.0/16' }] },
    ])
    expect(deleted.filter(({ usage }) => !usage).map(({ key }) => key)).toEqual(['replica'])
    expect(composite.status.map(({ path }) => path)).toEqual(['status.outputs.networkId', 'status.outputs.vpcId'])
    const fromAbove = await json(
      'diff',
      nameOf(parent.xr),
      fileOf(parent.name, scope, parentPipeline),
      '--include',
      fileOf(name, scope, next),
    )
    expect([fromAbove.changed, fromAbove.children.child.changed]).toEqual([[], foretold[nameOf(child)].diff.changed])

    await setPipeline(name, scope, next)
    await journal.until(async () => {
      expect(journal.live().replica).toBeUndefined()
      expect(journal.live().network.spec.forProvider.cidr).toBe('10.1.0.0/16')
      expect((await kube.get(xr)).status.outputs).toEqual({ vpcId: composite.status[1].after })
    })
    await eventually(async () => expect(await outcomes(next)).toMatchObject(unchanged), LIMIT_MS)
    expect(Object.keys((await kube.get(pinned)).status.outputs)).toEqual(['networkId'])
  })

  it("explain finds a provider's error in a nested XR, a pause, and a failing pipeline", async ({ expect }) => {
    const childName = `review-child-${scope}`
    await setPipeline(childName, scope, [scriptStep('stack.ts')])
    const parameters = { cloud: SCOPES[scope].cloud, size: QUOTA + 1, ttl: 5 }
    const childSpec = { parameters, ...choosing(scope, { compositionRef: { name: childName } }) }
    const { xr, claim } = await createApp('review-why', scope, {
      pipeline: [scriptStep('parent.ts')],
      parameters: { childSpec },
      claim: true,
    })
    const subject = claim ?? xr
    await rootCause(expect, subject, {
      reason: 'provider',
      path: ['child', 'database'],
      message: expect.stringContaining('QuotaExceeded'),
    })
    await setPipeline(childName, scope, [
      edited(scriptStep('stack.ts'), 'if (ttl)', "throw new Error('broken'); if (ttl)"),
    ])
    await rootCause(expect, subject, {
      reason: 'pipeline',
      path: ['child'],
      message: expect.stringContaining('broken'),
    })
    await setPaused(xr, true)
    await rootCause(expect, subject, { reason: 'paused', path: [] })
  })

  it('explain finds a missing requirement', async ({ expect }) => {
    const { xr } = await createApp('review-needs', scope, {
      pipeline: [scriptStep('connected.ts')],
      parameters: { environment: 'nowhere' },
    })
    await rootCause(expect, xr, {
      reason: 'requirement',
      summary: expect.stringContaining('EnvironmentConfig nowhere (not found)'),
    })
    await setPaused(xr, true)
  })

  it('explain names the protected resource for which a deletion was refused', async ({ expect }) => {
    const { xr, journal } = await createApp('review-kept', scope, {
      pipeline: [scriptStep('protect.ts'), usagesStep],
      parameters: { protect: true },
    })
    await journal.untilReady()
    await eventually(async () => expect((await json('explain', nameOf(xr))).causes).toEqual([]), LIMIT_MS)
    expect(await deletionIsRefused(xr)).toBe(true)
    await rootCause(expect, xr, { reason: 'protected', path: ['database'] })
    await setPaused(xr, true)
  })

  it.for(['Foreground', 'Background'])(
    "explain finds another's Usage that holds a deletion in the %s",
    async (policy, { expect }) => {
      const pipeline = [scriptStep('stack.ts'), usagesStep]
      const { name, xr, journal } = await createApp(`review-${policy.toLowerCase()}`, scope, {
        pipeline,
        parameters: { ttl: 5 },
      })
      await journal.untilReady()
      const { apiVersion, kind, metadata } = journal.live().replica
      await kube.apply({
        ...(metadata.namespace ? USAGE.namespaced : USAGE.old),
        metadata: { name, namespace: metadata.namespace },
        spec: { of: { apiVersion, kind, resourceRef: { name: metadata.name } }, reason: 'an audit is running' },
      })
      await journal.until(() => expect(journal.live().replica.metadata.labels['crossplane.io/in-use']).toBe('true'))
      await kube.delete(xr, policy)
      await rootCause(expect, xr, {
        reason: 'usage',
        path: ['replica'],
        message: 'an audit is running',
        holdsUp: expect.arrayContaining(['network']),
      })
    },
  )
})
