import { OWN_PREFIX } from '@crossweave/graph'
import { Severity } from '@crossweave/proto'
import {
  CONNECTION_SECRET_TYPE,
  connectionSecretMustBeControllableBy,
  NotControllableError,
} from '@crossweave/resource'
import { isUnknown, type Label, labelOf, Missing, marked, opaque, operations, raw, write } from '@crossweave/tracking'
import { bytesOf } from '../members/connection.ts'
import { rootOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'
import { StepError } from '../step-error.ts'
import { isAwaited, isUncertain } from './doubts.ts'

const REQUIREMENT = `${OWN_PREFIX}connection-secret`

/** Composes the Secret of an XR whose connection details Crossplane does not publish. */
export function composeConnectionSecret(pass: Pass): void {
  const { t, connection, xr } = pass
  if (!connection.isOpen || pass.isOperation || pass.options.crossplaneV1) return
  const [name, stated] = ['name', 'namespace'].map((field) => operations.get(t, connection.secret, field))
  const isGiven = (value: unknown) => raw(value) !== undefined || labelOf(value).waiting
  const hasDetails = [...connection.details.values()].some(isGiven)
  if (!isGiven(name) && !connection.isLegacy && hasDetails) {
    pass.options.logger.warn('The connection details go nowhere: a modern XR needs this.connectionSecret.name')
  }
  if (!isGiven(name) || (!hasDetails && !isUncertain(connection.shape))) return
  if (connection.isLegacy && raw(name) === xr.stringAt('spec', 'writeConnectionSecretToRef', 'name')) return
  const own = xr.stringAt('metadata', 'namespace')
  if (!own && !isGiven(stated))
    throw new StepError('The XR is cluster-scoped, so its connectionSecret needs a namespace')

  const secret = pass.resource(connection.resourceKey)
  const set = (path: string[], value: unknown) => {
    const holder = path.slice(0, -1).reduce((object: unknown, key) => operations.reach(t, object, key), secret.desired)
    operations.set(t, holder, path.at(-1), value)
  }
  // The script may have given it labels or the like, but none of its details makes an edge.
  secret.isOutput = true
  set(['apiVersion'], 'v1')
  set(['kind'], 'Secret')
  set(['metadata', 'name'], name)
  if (!own) set(['metadata', 'namespace'], stated)
  set(['type'], secret.desired.type ?? CONNECTION_SECRET_TYPE)
  for (const [key, detail] of connection.details) {
    // As on a legacy XR, a detail that will never come does not keep back the others.
    if (willNeverCome(labelOf(detail)) && !connection.published.has(key)) continue
    const encoded = raw(detail) === undefined ? undefined : Buffer.from(bytesOf(detail)).toString('base64')
    set(['data', key], isUnknown(detail) ? opaque(labelOf(detail)) : marked(encoded, labelOf(detail)))
  }
  if (connection.shape.unsure || connection.hasSecretKeys) {
    set(['data'], marked(secret.desired.data ?? t.realm.object(), connection.shape))
  }
  if (secret.live !== undefined) return
  const obstacle = findObstacle(pass, name, own ?? stated)
  secret.dependencies = [...(secret.dependencies ?? []), { subject: undefined, condition: () => obstacle }]
}

function willNeverCome({ influences }: Label): boolean {
  const awaited = influences.filter(isAwaited)
  return awaited.length > 0 && awaited.every(({ source }) => source.isSettled)
}

/** Crossplane would adopt any Secret that has no controller, and overwrite its data. So look before composing. */
function findObstacle(pass: Pass, matchName: unknown, namespace: unknown): unknown {
  const requirement = pass.requirement(REQUIREMENT)
  for (const [field, value] of Object.entries({ apiVersion: 'v1', kind: 'Secret', namespace, matchName }))
    write(pass.t, requirement.fields, field, value)
  const { found } = requirement.lookup
  if (found === undefined) return requirement.items()
  try {
    for (const { resource } of found)
      connectionSecretMustBeControllableBy(pass.xr.stringAt('metadata', 'uid') ?? '')(resource.resource.toJSON())
    return undefined
  } catch (error) {
    if (!(error instanceof NotControllableError)) throw error
    const taken = `Secret ${raw(namespace)}/${raw(matchName)}`
    const message = `${taken} exists and does not belong to this XR, so the connection details are not published: ${error.message}`
    pass.reports.results.push({ severity: Severity.WARNING, reason: 'ConnectionSecretNotOwned', message })
    return new Missing(rootOf({ requirement: REQUIREMENT }, `the removal of ${taken}, which is not this XR's`, false))
  }
}
