import { it } from 'vitest'
import { scriptStep } from './harness/app.ts'
import { idOf, QUOTA } from './harness/cloud.ts'
import { cluster, deletionIsRefused, kube, logOf } from './harness/cluster.ts'
import { killPod, logOfPod, podsOf, untilSettled } from './harness/functions.ts'
import { comingsAndGoings, danglingReferences, history, liveApp, passwordIn, setPaused } from './harness/live-app.ts'

const SCRIPT = 'crossweave-script'

// The scopes go in step, as they share the pods.
it('a move, a replacement, a rotation, protect and ignoreChanges survive lost statuses and a killed function', async (context) => {
  const { expect } = context
  const step = scriptStep('all-changes.ts')
  const apps = await Promise.all(cluster.scopes.map((scope) => liveApp(context, 'interrupted', scope, { step })))
  const inEach = (work) => Promise.all(apps.map(work))
  const managedIn = (journal) => Object.values(journal.live()).filter(({ spec }) => spec?.forProvider)
  const cutCalls = (xr) => logOf(xr).filter((line) => line.includes('code = Unavailable')).length

  /** Wipes every status, kills every replica in mid-call, and reconciles again before any provider reports. */
  async function interrupt(change = {}) {
    const marks = await inEach(async ({ xr, journal }) => {
      await Promise.all(managedIn(journal).map((object) => setPaused(object, true)))
      const since = journal.now()
      await journal.until(async () => {
        await Promise.all(
          [xr, ...Object.values(journal.live()).filter(({ status }) => status)].map((each) =>
            kube.patch(each, { status: null }, 'status'),
          ),
        )
        expect(managedIn(journal).filter(({ status }) => status)).toEqual([])
      })
      return { since, cut: cutCalls(xr) }
    })
    const replicas = await podsOf(SCRIPT)
    await inEach(async ({ name, journal, submit }) => {
      const line = `${name} lingers in edit ${await submit({ ...change, linger: true })}.`
      await journal.until(() => expect(replicas.some((pod) => logOfPod(pod).includes(line))).toBe(true))
    })
    await Promise.all(replicas.map(killPod))
    await inEach(async ({ xr, journal, edit }, index) => {
      await edit({ linger: null })
      await edit()
      expect(cutCalls(xr)).toBeGreaterThan(marks[index].cut)
      expect(comingsAndGoings(journal, marks[index].since)).not.toContainEqual(expect.stringMatching(/^delete/))
      const { database, archive } = journal.live()
      expect(await deletionIsRefused(archive)).toBe(true)
      await Promise.all(
        managedIn(journal).map((object) => setPaused(object, object.metadata.uid === database.metadata.uid)),
      )
    })
    await untilSettled(SCRIPT)
  }

  // The quota keeps the new subnet from being ready, and the paused database keeps the old objects in use.
  const starts = await inEach(async ({ journal, whilePaused }) => {
    await journal.untilReady()
    const [since, before] = [journal.now(), journal.live()]
    await setPaused(before.database, true)
    await whilePaused(() => kube.patch(before.database, { spec: { forProvider: { size: 50 } } }))
    return { since, before }
  })
  await interrupt({ after: true, subnetSize: QUOTA + 1 })

  await inEach(({ untilSays }) => untilSays('ChangesApplied', { message: expect.stringContaining('QuotaExceeded') }))
  await interrupt()

  await inEach(async ({ journal, edit }) => {
    await edit({ subnetSize: null })
    await journal.until(() =>
      expect(journal.live().database.spec.forProvider.subnetId).toBe(idOf(journal.live()['subnet~2'])),
    )
  })
  await interrupt()

  await inEach(async ({ journal, untilSays }, index) => {
    const { since, before } = starts[index]
    expect(comingsAndGoings(journal, since).sort()).toEqual(['create generated~password~2', 'create subnet~2'])
    await setPaused(before.database, false)
    await journal.until(() =>
      expect([journal.live().subnet, journal.live()['generated~password']]).toEqual([undefined, undefined]),
    )
    await journal.untilReady()
    await untilSays('ChangesApplied', { reason: 'Protected', message: expect.stringContaining('archive') })

    const after = journal.live()
    expect(comingsAndGoings(journal, since).slice(2).sort()).toEqual(['delete generated~password', 'delete subnet'])
    for (const key of ['vpc', 'database', 'archive', 'archive~guard', '~guard']) {
      expect(after[key].metadata.uid, key).toBe(before[key].metadata.uid)
    }
    const ofDatabase = (read) => history(journal, 'database', ({ spec }) => read(spec.forProvider))
    const secrets = [before['generated~password'], after['generated~password~2']]
    expect(ofDatabase(({ subnetId }) => subnetId)).toEqual([before.subnet, after['subnet~2']].map(idOf))
    expect(ofDatabase(({ passwordSecretRef }) => passwordSecretRef.name)).toEqual(
      secrets.map(({ metadata }) => metadata.name),
    )
    expect(ofDatabase(({ size }) => size)).toEqual([1, 50])
    expect(history(journal, 'generated~password~2', passwordIn)).toHaveLength(1)
    expect(danglingReferences(journal)).toEqual([])
  })
})
