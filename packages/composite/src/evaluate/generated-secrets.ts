import { type Holding, OWN_PREFIX } from '@crossweave/graph'
import { type LazyStruct, Severity } from '@crossweave/proto'
import { summarize } from '@crossweave/resource'
import { Missing, marked, operations, type Path, write } from '@crossweave/tracking'
import { ROTATION, VALUE, VALUE_KEY } from '../lifecycle/generated.ts'
import { type Generation, lostHolders } from '../members/generate.ts'
import { LifecycleCalls } from '../members/lifecycle.ts'
import { rootOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'

const COMPOSITE_LABEL = 'crossplane.io/composite'

/**
 * Composes the Secret of each generated value. Every pass draws a new value, which is written only at creation. The
 * Secret is immutable, so the API server refuses a second one, and to rotate is to replace it.
 */
export function composeGeneratedSecrets(pass: Pass): void {
  const { t, xr } = pass
  for (const [key, generation] of pass.generations) {
    const { name, namespace, rotation, control, label } = generation
    const secret = pass.resource(key)
    const set = (path: Path, value: unknown) => {
      const holder = path
        .slice(0, -1)
        .reduce((object: unknown, step) => operations.reach(t, object, step), secret.desired)
      operations.set(t, holder, path.at(-1), value)
    }
    const holders = lostHolders(pass, key)
    const [lost] = holders
    const { restored, unanswered } = lost === undefined ? {} : findRestored(pass, key, lost)

    secret.start()
    secret.doubt(control.doubts().join(label.doubts().asControl()))
    secret.isOutput = true
    set(['apiVersion'], 'v1')
    set(['kind'], 'Secret')
    set(['immutable'], true)
    set(ROTATION, marked(rotation, label))
    if (!xr.stringAt('metadata', 'namespace'))
      set(['metadata', 'namespace'], marked(lost?.namespace ?? namespace, label))
    if (restored) set(['metadata', 'name'], lost?.name)
    else
      set(
        ['metadata', 'generateName'],
        `${xr.stringAt('metadata', 'name')}-${name.toLowerCase()}-`.replace(/[^a-z0-9]+/g, '-'),
      )
    const source = rootOf({ requirement: `the generated value ${name}` }, undefined, true, true)
    set(VALUE, marked(restored?.stringAt(...VALUE) ?? draw(generation), source.label()))
    secret.settings = { ...secret.settings, autoReady: true }
    secret.lifecycle ??= new LifecycleCalls()
    secret.lifecycle.ignoreChanges.push({ path: ['data'], at: `generate("${name}")` })
    secret.lifecycle.replaceOn.push({ path: ROTATION, at: `generate("${name}")` })
    if (lost === undefined || restored) continue

    const about = `the lost Secret ${lost.namespace}/${lost.name} (restore it, or change rotateOn to make a new value)`
    secret.dependencies = [
      { subject: undefined, condition: () => new Missing(rootOf({ requirement: key }, about, false)) },
    ]
    if (unanswered) continue
    const message =
      `The Secret ${lost.namespace}/${lost.name} of the generated value ${name} is gone, and the value is still in use by ${summarize(holders.map(({ by }) => by).sort())}, so no new one is made. ` +
      `Restore the Secret, with the key "${VALUE_KEY}" and the label ${COMPOSITE_LABEL}=${compositeName(pass)}, or change rotateOn to make a new value`
    pass.reports.results.push({ severity: Severity.WARNING, reason: 'GeneratedSecretLost', message })
  }
}

/** Crossplane forgets a resource that is not desired, so one that comes back has to be looked for. By label, as v1 finds nothing namespaced by name. */
function findRestored(
  pass: Pass,
  key: string,
  { namespace, name }: Holding,
): { restored?: LazyStruct; unanswered?: boolean } {
  const requirement = pass.requirement(`${OWN_PREFIX}${key}`)
  const matchLabels = pass.t.realm.import({ [COMPOSITE_LABEL]: compositeName(pass) })
  for (const [field, value] of Object.entries({ apiVersion: 'v1', kind: 'Secret', namespace, matchLabels }))
    write(pass.t, requirement.fields, field, value)
  const { found } = requirement.lookup
  const isIt = (object: LazyStruct) =>
    object.stringAt('metadata', 'name') === name &&
    !!object.stringAt(...VALUE) &&
    !object.at('metadata', 'deletionTimestamp')
  return { restored: found?.map(({ resource }) => resource.resource).find(isIt), unanswered: found === undefined }
}

function compositeName({ xr }: Pass): string | undefined {
  return xr.stringAt('metadata', 'labels', COMPOSITE_LABEL) ?? xr.stringAt('metadata', 'name')
}

/** A new value, in base64. */
function draw({ length, characters }: Generation): string {
  const { randomInt } = process.getBuiltinModule('node:crypto')
  return Buffer.from(Array.from({ length }, () => characters[randomInt(characters.length)]).join('')).toString('base64')
}
