import { createApp, scriptStep, usagesStep } from './app.ts'
import { idOf } from './cloud.ts'
import { conditionOf, kube, reconcilesOf } from './cluster.ts'
import { isUsage, type Journal, keyOf } from './journal.ts'
import type { ScopeName } from './platform.ts'

export const setPaused = (object, paused: boolean) =>
  kube.patch(object, { metadata: { annotations: { 'crossplane.io/paused': paused ? 'true' : null } } })

/** An app to edit while it runs. Its script has a short `ttl`, as an open circuit breaker would hide the edits. */
export async function liveApp(
  { expect, onTestFinished },
  test: string,
  scope: ScopeName,
  { usages = true, step = scriptStep(`${test.split('-')[0]}.ts`), ...options } = {},
) {
  const app = await createApp(test, scope, { pipeline: usages ? [step, usagesStep] : [step], ...options })
  const { xr, claim, journal } = app
  onTestFinished(async () => (await kube.get(xr)) && setPaused(xr, true))

  let edits = 0
  /** Changes the parameters, and gives the edit's number, which the script copies to the XR's status. */
  async function submit(parameters: object): Promise<number> {
    await kube.patch(claim ?? xr, { spec: { parameters: { ...parameters, edit: ++edits } } })
    return edits
  }

  return {
    ...app,
    submit,
    /** Changes the parameters, and waits until a reconcile has applied all that follows from them. */
    async edit(parameters: object = {}) {
      const edit = await submit(parameters)
      await journal.until(() => expect(journal.xrStates().at(-1).status.outputs.edit).toBe(edit))
    },
    /** Waits until a condition of the XR, and of its claim, has these fields. */
    untilSays: (type: string, fields: object) =>
      journal.until(async () => {
        expect(conditionOf(journal.xrStates().at(-1), type)).toMatchObject(fields)
        if (claim) expect(conditionOf(await kube.get(claim), type)).toMatchObject(fields)
      }),
    /** Keeps the work apart from any reconcile, which would apply what it had observed before. */
    async whilePaused(work: () => Promise<unknown>) {
      await setPaused(xr, true)
      await journal.until(() => expect(conditionOf(journal.xrStates().at(-1), 'Synced').reason).toBe('ReconcilePaused'))
      await work()
      await setPaused(xr, false)
      // An open circuit breaker drops all but a few events, and a paused XR is not polled.
      await journal.until(async () => {
        if (conditionOf(journal.xrStates().at(-1), 'Synced').reason !== 'ReconcilePaused') return
        await kube.patch(xr, { metadata: { annotations: { nudged: String(Date.now()) } } })
        throw new Error('the XR is still paused')
      })
    },
    /** The changes to the XR and its resources over several reconciles, once a few have gone by. */
    async writesOnceSettled() {
      const waitForPasses = async (count) => {
        const first = reconcilesOf(xr)
        await journal.until(() => expect(reconcilesOf(xr)).toBeGreaterThanOrEqual(first + count))
      }
      for (let tries = 1; ; tries++) {
        const first = journal.xrStates().length - 1
        await waitForPasses(4)
        const since = journal.now()
        await waitForPasses(6)
        const changes = journal.changes(since)
        if (changes.length === 0 || tries === 5 || !conditionsWentBack(journal.xrStates().slice(first))) return changes
      }
    },
  }
}

/**
 * Crossplane applies the conditions that it read from its cache, and then writes the new ones. While that cache lags, the
 * XR goes back and forth between the two, whatever the functions answer.
 */
function conditionsWentBack(states): boolean {
  return states
    .slice(1)
    .some((state, index) =>
      state.status.conditions.some(
        ({ type, lastTransitionTime }) => lastTransitionTime < conditionOf(states[index], type)?.lastTransitionTime,
      ),
    )
}

/** The keys of what was created, and of what began to go, in etcd's order. Usages come and go with their ends. */
export function comingsAndGoings(journal: Journal, since: number): string[] {
  const events = new Map()
  for (const { type, object } of journal.changes(since).filter(({ object }) => !isUsage(object))) {
    const verb = type === 'ADDED' ? 'create' : (type === 'DELETED' || object.metadata.deletionTimestamp) && 'delete'
    if (verb) events.set(`${verb} ${object.metadata.uid}`, `${verb} ${keyOf(object) ?? 'the XR'}`)
  }
  return [...events.values()]
}

/** The values that a resource has had for something, without repeats. */
export function history(journal: Journal, key: string, read: (object) => unknown) {
  const values = journal.changes().flatMap(({ object }) => (keyOf(object) === key ? [read(object)] : []))
  return values.filter((value, index) => index === 0 || value !== values[index - 1])
}

/** Each reference that, at some revision, pointed at an object that was going or gone. */
export function danglingReferences(journal: Journal): string[] {
  const [existing, dangling] = [new Map(), new Set<string>()]
  for (const { type, object } of journal.changes()) {
    if (type === 'DELETED') existing.delete(object.metadata.uid)
    else existing.set(object.metadata.uid, object)
    const standing = [...existing.values()]
      .filter(({ metadata }) => !metadata.deletionTimestamp)
      .map((each) => (each.kind === 'Secret' ? each.metadata.name : idOf(each)))
    for (const dependent of existing.values()) {
      const { networkId, subnetId, passwordSecretRef } = dependent.spec?.forProvider ?? {}
      for (const target of [networkId, subnetId, passwordSecretRef?.name]) {
        if (target && !standing.includes(target)) dangling.add(`${keyOf(dependent)} -> ${target}`)
      }
    }
  }
  return [...dangling]
}

export const passwordIn = (secret, key = 'value') => Buffer.from(secret.data[key], 'base64').toString()
