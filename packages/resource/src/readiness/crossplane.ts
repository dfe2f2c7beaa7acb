import type { LazyStruct } from '@crossweave/proto'
import { conditionStatus } from '../conditions.ts'
import { byConditions, EXISTS, each, isFalse, isTrue, NO_STATUS, type Rule, type Rules, whenTrue } from './rule.ts'

/** Crossplane v1 has one condition for a revision's health, and v2 has two. */
function revision({ hasRuntime }: { hasRuntime: boolean }): Rule {
  return byConditions((object) => {
    if (conditionStatus(object, 'RevisionHealthy') === undefined) return isTrue(object, 'Healthy')
    const runs = hasRuntime && object.stringAt('spec', 'desiredState') !== 'Inactive'
    return isTrue(object, 'RevisionHealthy') && (!runs || isTrue(object, 'RuntimeHealthy'))
  })
}

function isDefined(xrd: LazyStruct): boolean {
  return isTrue(xrd, 'Established') && (xrd.at('spec', 'claimNames') === undefined || isTrue(xrd, 'Offered'))
}

/** An inactive definition is never established, and is as it was asked to be. */
function isManagedDefined(definition: LazyStruct): boolean {
  if (definition.stringAt('spec', 'state') === 'Inactive') return isFalse(definition, 'Established')
  return isTrue(definition, 'Established')
}

export const CROSSPLANE: Rules = {
  'apiextensions.crossplane.io': {
    ...each(NO_STATUS, 'Composition', 'EnvironmentConfig'),
    CompositeResourceDefinition: byConditions(isDefined),
    CompositionRevision: EXISTS,
    ManagedResourceActivationPolicy: whenTrue('Healthy'),
    ManagedResourceDefinition: byConditions(isManagedDefined),
    Usage: whenTrue('Ready'),
  },
  'ops.crossplane.io': {
    CronOperation: whenTrue('Scheduling'),
    Operation: whenTrue('Succeeded'),
    WatchOperation: whenTrue('Watching'),
  },
  'pkg.crossplane.io': {
    ...each(whenTrue('Installed', 'Healthy'), 'Configuration', 'Function', 'Provider'),
    ...each(revision({ hasRuntime: true }), 'FunctionRevision', 'ProviderRevision'),
    ...each(NO_STATUS, 'ControllerConfig', 'DeploymentRuntimeConfig', 'ImageConfig'),
    ConfigurationRevision: revision({ hasRuntime: false }),
    Lock: EXISTS,
  },
  'protection.crossplane.io': each(whenTrue('Ready'), 'ClusterUsage', 'Usage'),
  'secrets.crossplane.io': { StoreConfig: EXISTS },
}
