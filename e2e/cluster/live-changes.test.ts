import { mkdtempSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, it } from 'vitest'
import { run } from '../support/programs.js'
import { scriptStep, setPipeline, usagesStep } from './harness/app.ts'
import { idOf, QUOTA } from './harness/cloud.ts'
import { cluster, conditionOf, deletionIsRefused, eventsOf, isTrue, kube, logOf } from './harness/cluster.ts'
import { FUNCTION_NAMES, logOfPod, podsOf } from './harness/functions.ts'
import { isUsage, keyOf, record, usedPairs } from './harness/journal.ts'
import { comingsAndGoings, danglingReferences, history, liveApp, passwordIn, setPaused } from './harness/live-app.ts'
import { commandsUnder, shell } from './harness/manual.ts'
import { uidsIn, usagesIn } from './harness/stack.ts'

const PAGE = 'live-changes.md'
const APPLIED = { status: 'True', reason: 'Applied' }

function kubectl(verb: string, { apiVersion, kind, metadata: { name, namespace } }, ...args: string[]) {
  const type = `${kind}.${apiVersion.split('/').reverse().join('.')}`
  return run('kubectl', ...verb.split(' '), `${type}/${name}`, `--namespace=${namespace ?? 'default'}`, ...args)
}

const keysIn = (live) =>
  Object.keys(live)
    .filter((key) => !isUsage(live[key]))
    .sort()

describe.concurrent.each(cluster.scopes)('a %s XR', (scope) => {
  it.for([
    ['with', true],
    ['without', false],
  ])('replaceOn: creates, switches and deletes in order, or not at all, %s Usages', async ([word, usages], context) => {
    const { expect } = context
    const { journal, edit, submit, untilSays } = await liveApp(context, `replace-${word}`, scope, { usages })
    await journal.untilReady()
    const [start, before] = [journal.now(), journal.live()]

    await edit({ cidr: '10.0.2.0/24', size: QUOTA + 1 })
    await untilSays('ChangesApplied', { reason: 'Replacing', message: expect.stringContaining('QuotaExceeded') })
    await edit()
    expect(isTrue(journal.xrStates().at(-1), 'Ready')).toBe(false)
    await edit({ cidr: null, size: null })
    await journal.until(() => expect(uidsIn(journal.live())).toEqual(uidsIn(before)))
    await untilSays('ChangesApplied', APPLIED)
    expect(journal.failedReconciles(start)).toEqual([])

    await submit({ cidr: '10.0.2.0/24', name: before.subnet.metadata.name })
    await untilSays('Synced', { message: expect.stringMatching(/:\d+:\d+: .*the same metadata\.name as the old/) })
    await edit({ cidr: null, name: null })
    await journal.untilReady()
    expect(comingsAndGoings(journal, start)).toEqual(['create subnet~2', 'delete subnet~2'])

    const since = journal.now()
    await edit({ cidr: '10.0.3.0/24' })
    await journal.until(() => expect(keysIn(journal.live())).toEqual(['cache~2', 'database', 'subnet~2']))
    await untilSays('ChangesApplied', APPLIED)
    await journal.untilReady()
    const [oldId, newId] = [idOf(before.subnet), idOf(journal.live()['subnet~2'])]
    const subnetIds = (key) => history(journal, key, ({ spec }) => spec.forProvider.subnetId)
    expect(['database', 'cache', 'cache~2'].map(subnetIds)).toEqual([[oldId, newId], [oldId], [newId]])
    expect(history(journal, 'subnet', ({ spec }) => `${spec.forProvider.cidr} ${spec.forProvider.size}`)).toEqual([
      '10.0.1.0/24 20',
    ])

    const switched = journal
      .changes(since)
      .filter(({ object }) => keyOf(object) === 'database' && object.spec.forProvider.subnetId === newId)
    const inEffect = switched.find(
      ({ object }) => conditionOf(object, 'Synced').observedGeneration === object.metadata.generation,
    )
    const when = (key, moment) => journal.when(key, moment, since)
    expect(comingsAndGoings(journal, since)).toEqual([
      'create subnet~2',
      'create cache~2',
      'delete cache',
      'delete subnet',
    ])
    expect(when('subnet~2', 'ready')).toBeLessThan(Math.min(switched[0].revision, when('cache~2', 'created')))
    expect(when('cache~2', 'ready')).toBeLessThan(when('cache', 'terminating'))
    expect(Math.max(inEffect.revision, when('cache', 'gone'))).toBeLessThan(when('subnet', 'terminating'))
    expect([danglingReferences(journal), journal.failedReconciles(since)]).toEqual([[], []])
    expect(usedPairs(journal.live())).toEqual(usages ? ['cache~2 uses subnet~2', 'database uses subnet~2'] : [])

    // A late undo: the database has been given a third subnet, which its provider has yet to see.
    const [late, replaced] = [journal.now(), journal.live()]
    await setPaused(replaced.database, true)
    await edit({ cidr: '10.0.4.0/24' })
    await journal.until(() => expect(subnetIds('database')).toHaveLength(3))
    await edit({ cidr: '10.0.3.0/24' })
    await setPaused(replaced.database, false)
    await journal.until(() => expect(keysIn(journal.live())).toEqual(keysIn(replaced)))
    expect([idOf(journal.live()['subnet~2']), subnetIds('database').at(-1)]).toEqual([newId, newId])
    expect([danglingReferences(journal), journal.failedReconciles(late)]).toEqual([[], []])
  })

  it('protect: outlives its key, a change of kind and a replacement, until it is released', async (context) => {
    const { expect } = context
    const options = { parameters: { protect: true }, claim: true }
    const { journal, edit, untilSays, writesOnceSettled } = await liveApp(context, 'protect-edits', scope, options)
    await journal.untilReady()
    const [since, before] = [journal.now(), uidsIn(journal.live())]

    for (const [change, refusal] of [
      [{ protect: null, zone: 'b' }, 'is not replaced for spec.forProvider.zone'],
      [{ zone: null, kind: 'Subnet' }, 'does not become a Subnet'],
      [{ kind: null, dropped: true }, 'is no longer composed'],
    ]) {
      await edit(change)
      const message = expect.stringMatching(`${refusal}.*protect = false`)
      await untilSays('ChangesApplied', { status: 'False', reason: 'Protected', message })
      await edit()
      expect(uidsIn(journal.live()), refusal).toEqual(before)
    }
    expect(comingsAndGoings(journal, since)).toEqual([])
    expect(history(journal, 'database', ({ spec }) => spec.forProvider.zone)).toEqual(['a'])
    expect(await deletionIsRefused(journal.live().database)).toBe(true)
    await edit({ ttl: 1 })
    expect(await writesOnceSettled()).toEqual([])

    await edit({ protect: false, ttl: null })
    await journal.until(() => expect(journal.live()).toEqual({}))
    await untilSays('ChangesApplied', APPLIED)
    expect([danglingReferences(journal), journal.failedReconciles(since)]).toEqual([[], []])
  })

  it('protect: causes no writes, and refuses kubectl delete until it is released', async (context) => {
    const { expect } = context
    const options = { parameters: { protect: true }, claim: true, usages: false }
    const { xr, claim, journal, edit, untilSays, writesOnceSettled } = await liveApp(
      context,
      'protect-kubectl',
      scope,
      options,
    )
    await journal.untilReady()
    const [since, before] = [journal.now(), journal.live()]

    // A claim has a guard only if the request shows Crossplane v2.
    const owners = claim && cluster.advertises ? [xr, claim] : [xr]
    for (const object of [before.database, ...owners]) {
      for (const cascade of ['background', 'foreground']) {
        await expect(kubectl('delete', object, `--cascade=${cascade}`, '--wait=false')).rejects.toThrow(
          /in-use.*protect = false/,
        )
      }
    }
    const message = expect.stringMatching(/deletion of database was refused.*deletion of the XR was refused/)
    await untilSays('ChangesApplied', { message })

    await edit({ ttl: 1 })
    expect(await writesOnceSettled()).toEqual([])

    await edit({ protect: false, ttl: null })
    await journal.until(() => expect(usagesIn(journal.live())).toEqual([]))
    // Crossplane would replay a refused deletion two seconds after the guard went.
    await sleep(6000)
    expect([comingsAndGoings(journal, since), journal.failedReconciles(since)]).toEqual([[], []])

    await kubectl('delete', before.database, '--wait=false')
    await journal.until(() => expect(comingsAndGoings(journal, since)).toEqual(['delete database', 'create database']))
    await journal.untilReady()
    expect(journal.failedReconciles(since)).toEqual([])
    await kubectl('delete', claim ?? xr, '--wait=false')
    await journal.until(async () => expect([await kube.get(xr), journal.live()]).toEqual([undefined, {}]))
  })

  it('generate: gives one value, which survives the loss of its Secret, rotates, and is told to nobody', async (context) => {
    const { expect } = context
    const { name, xr, journal, edit, untilSays, whilePaused } = await liveApp(context, 'generate', scope)
    await journal.untilReady()
    /** As a provider would. */
    async function followReference() {
      const { key, ...ref } = journal.live().database.spec.forProvider.passwordSecretRef
      const metadata = { namespace: xr.metadata.namespace, ...ref }
      const secret = await kube.get({ apiVersion: 'v1', kind: 'Secret', metadata })
      return { secret, password: passwordIn(secret, key) }
    }
    const urls = () => history(journal, 'client', ({ spec }) => spec.forProvider.url)
    const urlWith = (password) => `postgres://app:${password}@db`
    const first = await followReference()
    expect(first.password).toMatch(/^[A-Za-z0-9]{24}$/)
    expect(first.secret).toMatchObject({ immutable: true, metadata: { namespace: name } })
    expect(journal.when('generated~password', 'created')).toBeLessThan(journal.when('client', 'created'))
    expect(danglingReferences(journal)).toEqual([])

    const beforeLoss = journal.now()
    await whilePaused(() =>
      journal.until(async () => {
        await kube.patch(first.secret, { metadata: { labels: { 'crossplane.io/in-use': null } } })
        await kube.delete(first.secret)
      }),
    )
    const lost = `lost Secret ${name}/${first.secret.metadata.name}`
    await untilSays('ResourcesComposed', { status: 'False', message: expect.stringContaining(lost) })
    await edit()
    expect(comingsAndGoings(journal, beforeLoss)).toEqual(['delete generated~password'])

    const folder = mkdtempSync(join(cluster.folder, 'restore-'))
    writeFileSync(join(folder, 'password.txt'), first.password)
    const values = { NAMESPACE: name, NAME: first.secret.metadata.name, XR: xr.metadata.name }
    const commands = commandsUnder('Generate a secret', 0, PAGE).replace(/\b[A-Z]+\b/g, (word) => values[word])
    await shell(`cd ${folder}\n${commands}`)
    await untilSays('ResourcesComposed', { status: 'True' })
    await journal.untilReady()
    const restored = await followReference()
    expect([restored.password, urls()]).toEqual([first.password, [urlWith(first.password)]])
    await journal.until(() =>
      expect(journal.live()['generated~password'].metadata.uid).toBe(restored.secret.metadata.uid),
    )

    const since = journal.now()
    await edit({ epoch: 2 })
    await journal.until(() => expect(keysIn(journal.live())).toEqual(['client', 'database', 'generated~password~2']))
    await journal.untilReady()
    const second = await followReference()
    expect(urls()).toEqual([first.password, second.password].map(urlWith))
    const lastSwitch = Math.max(
      ...[second.password, second.secret.metadata.name].map(
        (text) =>
          journal.changes(since).find(({ object }) => JSON.stringify(object.spec?.forProvider ?? {}).includes(text))
            .revision,
      ),
    )
    expect(lastSwitch).toBeLessThan(journal.when('generated~password', 'terminating', since))
    expect(journal.failedReconciles(since)).toEqual([])

    const pods = (await Promise.all(FUNCTION_NAMES.map((each) => podsOf(`crossweave-${each}`)))).flat()
    const told = {
      conditions: JSON.stringify(journal.xrStates()),
      // Crossplane may write an event long after it has logged it.
      events: JSON.stringify([await eventsOf(xr), logOf(xr)]),
      logs: pods.map(logOfPod).join(''),
    }
    const secrets = [first, second].flatMap(({ password, secret }) => [password, secret.data.value])
    for (const [place, text] of Object.entries(told)) {
      expect(text.includes('[withheld: made from the secret data.value of generated~password]'), place).toBe(true)
      expect(
        secrets.filter((secret) => text.includes(secret)),
        place,
      ).toEqual([])
    }
  })

  it('movedFrom: keeps every object and Usage through the move, the removal of the call and a rollback', async (context) => {
    const { expect } = context
    const stepWith = (parameters) => {
      const step = scriptStep('move.ts')
      return { ...step, input: { ...step.input, parameters } }
    }
    const { name, xr, journal, untilSays } = await liveApp(context, 'move', scope, { step: stepWith({ version: 1 }) })
    await journal.untilReady()
    const [since, before] = [journal.now(), journal.live()]
    const used = ['subnet-0', 'subnet-1', 'vpc']
    async function publish(parameters) {
      await setPipeline(name, scope, [stepWith(parameters), usagesStep])
      await journal.until(async () => {
        // Every look tries to delete what is in use. One that got through would be in the journal.
        await Promise.all(used.map((key) => deletionIsRefused(before[key])))
        for (const key of keysIn(before)) expect(journal.live()[key].spec.forProvider.version).toBe(parameters.version)
      })
    }

    const moving = { version: 2, renamed: true, saysSo: true }
    const fresh = await liveApp(context, 'move-fresh', scope, { step: stepWith(moving) })
    await publish(moving)
    await untilSays('ChangesApplied', { status: 'True', reason: 'Moved' })
    await fresh.journal.untilReady()
    expect(keysIn(fresh.journal.live())).toEqual(['database', 'network', 'subnet-a', 'subnet-b'])

    const table = await shell(commandsUnder('Rename a key', 0, PAGE).replace('xnetworks', `${xr.kind.toLowerCase()}s`))
    const rows = table.split('\n').map((line) => line.split(/ +/))
    const revisionOf = async (composition, number) => {
      const type = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositionRevision' }
      const revisions = await kube.list(type, `crossplane.io/composition-name=${composition}`)
      return revisions.find(({ spec }) => spec.revision === number).metadata.name
    }
    expect(rows[0]).toEqual(['NAME', 'REVISION', 'SYNCED', 'CHANGES'])
    expect(rows).toContainEqual([name, await revisionOf(name, 2), 'True', 'Moved'])
    expect(rows).toContainEqual([fresh.name, await revisionOf(fresh.name, 1), 'True', '<none>'])
    await setPaused(fresh.xr, true)

    await publish({ version: 3, renamed: true })
    await untilSays('ChangesApplied', APPLIED)
    await publish({ version: 1 })
    await journal.untilReady()

    expect(uidsIn(journal.live())).toEqual(uidsIn(before))
    const changes = journal.changes(since)
    expect(changes.filter(({ type, object }) => type !== 'MODIFIED' || object.metadata.deletionTimestamp)).toEqual([])
    const states = changes.map(({ object }) => object).filter((object) => used.includes(keyOf(object)))
    expect(states.filter(({ metadata }) => !metadata.labels['crossplane.io/in-use'])).toEqual([])
    expect(usedPairs(journal.live())).toEqual(usedPairs(before))
  })

  it('ignoreChanges: removes no field, and takes none back from another manager', async (context) => {
    const { expect } = context
    await record([{ apiVersion: 'apps/v1', kind: 'Deployment' }])
    const parameters = { version: 2, ignores: true }
    const { journal, edit, whilePaused } = await liveApp(context, 'ignore', scope, { parameters })
    await journal.untilReady()
    await edit({ version: 3 })
    const { app, database } = journal.live()
    const writeAsOthers = (value, ...morePaths) => {
      const patch = ['size', ...morePaths].map((path) => ({ op: 'replace', path: `/spec/forProvider/${path}`, value }))
      return Promise.all([
        kubectl('scale', app, `--replicas=${value}`),
        kubectl('set image', app, `web=web:${value}`),
        kubectl('patch', database, '--type=json', `--patch=${JSON.stringify(patch)}`),
      ])
    }

    await whilePaused(() => writeAsOthers(7, 'users/0/limit'))
    await edit({ version: 4 })
    // Crossplane no longer sends these fields, so no reconcile can undo this.
    await writeAsOthers(8)
    await edit({ version: 5 })
    const owners = (await kube.get(app)).metadata.managedFields.filter(
      ({ fieldsV1 }) => fieldsV1['f:spec']?.['f:replicas'],
    )
    expect(owners).toMatchObject([{ manager: 'kubectl', subresource: 'scale' }])
    await edit({ version: 6, ignores: false })

    const ofApp = (read) => history(journal, 'app', ({ spec }) => read(spec, spec.template.spec.containers[0]))
    const ofDatabase = (read) => history(journal, 'database', ({ spec }) => read(spec.forProvider))
    await journal.until(() =>
      expect([ofApp(({ replicas }) => replicas).at(-1), ofDatabase(({ size }) => size).at(-1)]).toEqual([6, 6]),
    )
    expect(ofApp(({ replicas }) => replicas)).toEqual([2, 7, 8, 6])
    expect(ofApp((_, { image }) => image)).toEqual(['web:2', 'web:7', 'web:8', 'web:6'])
    expect(ofDatabase(({ size }) => size)).toEqual([2, 7, 8, 6])
    expect(ofDatabase(({ users }) => users[0].limit)).toEqual([2, 7, 6])
    expect(ofApp((_, { args }) => Number(args[0]))).toEqual([2, 3, 4, 5, 6])
    expect(ofDatabase(({ users }) => users[0].version)).toEqual([2, 3, 4, 5, 6])
  })

  it("leads ResourcesComposed with a provider's error, with no status step", async (context) => {
    const options = { step: scriptStep('replace.ts'), parameters: { size: 500 } }
    const { untilSays } = await liveApp(context, 'failing', scope, options)
    const message = context.expect.stringMatching(
      /^subnet is not synced: create failed: api error QuotaExceeded: 500 GiB .*database/,
    )
    await untilSays('ResourcesComposed', { status: 'False', message })
  })
})
