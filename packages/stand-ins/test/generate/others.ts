import { type Call, XR } from '../call.ts'
import type { Random } from './random.ts'

const KINDS = [
  ...['ConfigMap', 'Namespace', 'Secret', 'ServiceAccount', 'PersistentVolumeClaim', 'Pod', 'Service'].map(
    (kind) => `v1 ${kind}`,
  ),
  ...['Deployment', 'StatefulSet', 'DaemonSet', 'ReplicaSet'].map((kind) => `apps/v1 ${kind}`),
  ...['batch/v1 Job', 'batch/v1 CronJob', 'networking.k8s.io/v1 Ingress', 'example.org/v1 Secret'],
  ...['autoscaling/v2 HorizontalPodAutoscaler', 'autoscaling/v1 HorizontalPodAutoscaler'],
]
const COUNTS = [
  ...['updatedReplicas', 'availableReplicas', 'readyReplicas', 'currentReplicas', 'observedGeneration'],
  ...['desiredNumberScheduled', 'numberReady', 'updatedNumberScheduled', 'numberAvailable'],
]
const CONDITIONS = [
  'Available',
  'Complete',
  'Failed',
  'Suspended',
  'ReplicaFailure',
  'ScalingActive',
  'ScalingLimited',
  'FailedGetScale',
]

export function autoReadyCall(random: Random): Call {
  const keys = ['a', 'b', 'c', 'd', 'e', 'f']
  const live = () => {
    const [apiVersion, kind] = random.pick(...KINDS).split(' ')
    const usual = random.pick(0, 1, 1, 2)
    const count = () => (random.chance(0.9) ? usual : 3)
    const spec = {
      replicas: random.maybe(0.7, count),
      type: random.pick('LoadBalancer', 'ClusterIP', undefined),
      restartPolicy: random.pick('Always', 'Never'),
      suspend: random.maybe(0.3, () => random.chance(0.5)),
    }
    // An API server gives a built-in kind one condition of each type, and no malformed time.
    const conditions = random.conditions(...CONDITIONS)
    const tidy = new Map(conditions.map(({ type, status }) => [type, { type, status }]))
    const status = {
      ...random.some(COUNTS, 0.92, count),
      ...random.some(['currentRevision', 'updateRevision'], 0.9, () => random.pick('r1', 'r1', 'r1', 'r2')),
      ...random.some(['lastScheduleTime', 'lastSuccessfulTime'], 0.7, () => `2024-01-0${random.pick(1, 2)}T00:00:00Z`),
      phase: random.pick('Bound', 'Running', 'Succeeded', 'Pending'),
      active: kind === 'CronJob' ? random.list(0, 1, () => ({ name: 'job' })) : undefined,
      loadBalancer: { ingress: random.list(0, 1, () => ({ ip: '192.0.2.1' })) },
      conditions: apiVersion?.startsWith('example') ? conditions : [...tidy.values()],
    }
    return {
      resource: {
        apiVersion,
        kind,
        metadata: { name: 'x', generation: count() },
        spec,
        status: random.maybe(0.9, () => status),
      },
    }
  }
  return {
    input: random.maybe(0.1, () => ({ ttl: random.pick('1m30s', '0', '5', '', '.5h') })),
    observed: random.some(keys, 0.9, live),
    desired: random.some(keys, 0.9, () => ({
      resource: { kind: 'Any' },
      ready: random.maybe(0.15, () => random.chance(0.5)),
    })),
  }
}

export function environmentConfigsCall(random: Random): Call {
  // Between different paths the real function's order of merging is random, so they do not overlap here.
  const sources = random.list(0, 3, () => {
    const made = source(random)
    const mode = random.pick('Single', 'Multiple', 'Multiple', 'Multiple', undefined)
    return {
      ...made,
      selector: { ...made.selector, mode },
      toFieldPath: random.maybe(0.3, () => random.pick('x.y', 'z[1]')),
    }
  })
  return {
    ...surroundings(
      random,
      sources.map((each, index) => [`environment-config-${index}`, each.type]),
    ),
    input: {
      spec: {
        environmentConfigs: random.maybe(0.95, () => sources),
        defaultData: random.maybe(0.5, () => random.map(3)),
        policy: policy(random),
      },
    },
  }
}

export function extraResourcesCall(random: Random): Call {
  const sources = random.list(0, 3, (index) => ({
    ...source(random),
    apiVersion: 'example.org/v1',
    kind: 'Other',
    namespace: random.maybe(0.3, () => 'ns'),
    into: `list${index}`,
  }))
  return {
    ...surroundings(
      random,
      sources.map(({ into, type }) => [into, type]),
    ),
    input: {
      spec: { extraResources: sources, context: random.maybe(0.2, () => ({ key: 'mine' })), policy: policy(random) },
    },
  }
}

export function sequencerCall(random: Random): Call {
  const keys = ['a', 'b', 'b-1', 'b-2', 'c', 'ab']
  const rule = () => ({
    sequence: random.list(0, 4, () => random.pick(...keys, ...keys, 'b-.*', '^b', 'b$', 'a|c', 'none')),
    ...random.some(['createOnly', 'deleteOnly'], 0.12, () => true),
  })
  const live = (key: string) => {
    const [apiVersion, kind] = random.pick(
      ['example.org/v1', 'Part'],
      ['example.org/v1', 'Other'],
      ['protection.crossplane.io/v1beta1', 'Usage'],
    )
    const name = `${key}-${'x-'.repeat(random.pick(0, 4, 19))}${random.pick('y', 'yy')}`
    return { resource: { apiVersion, kind, metadata: { name, namespace: random.maybe(0.4, () => 'ns') } } }
  }
  return {
    input: {
      rules: random.list(0, 3, rule),
      ...random.some(['enableDeletionSequencing', 'replayDeletion', 'resetCompositeReadiness'], 0.5, () => true),
      usageVersion: random.pick('v1', 'v2', undefined),
    },
    observed: random.some(keys, 0.45, live),
    desiredXr: { resource: XR },
    desired: random.some(keys, 0.85, () => ({
      resource: { kind: 'Any' },
      ready: random.pick(true, true, false, undefined),
    })),
  }
}

/** A sequencer's rule with a CEL condition. */
export function conditionCall(random: Random): Call {
  const fields = () => ({
    text: random.pick('a', 'ab', '', '😀'),
    number: random.pick(0, 1, 2, 1.5),
    flag: random.chance(0.5),
    list: random.list(0, 2, () => random.pick('a', 1)),
    map: random.map(1),
    any: random.value(1),
  })
  const root = () =>
    random.pick(
      'observed.composite.resource.spec',
      'observed.composite.resource.spec',
      'context["a/b"]',
      'observed.resources["a"].resource',
      'desired.resources.b.resource',
    )
  const field = (usual: string) =>
    `${root()}.${random.chance(0.85) ? usual : random.pick('any', 'missing', 'text', 'list[0]', 'map.a', 'any.a', 'any["a"]', 'any[0]')}`
  const order = () => random.pick('==', '!=', '<', '<=', '>', '>=')
  const test = (depth: number): string =>
    random.pick<() => string>(
      () => field('flag'),
      () => `${field('number')} ${order()} ${random.pick('1', '1.5', '-1', '2.0', field('number'))}`,
      () => `${field('text')} ${order()} ${random.pick('"a"', "'ab'", field('text'))}`,
      () =>
        `${field('any')} ${random.pick('==', '!=')} ${random.pick('null', 'true', '[]', '["a"]', '[1]', field('any'))}`,
      () => `has(${root()}.${random.pick('text', 'missing', 'map.a', 'any.a', 'missing.a')})`,
      () => `size(${random.pick(field('list'), field('text'), 'observed.resources')}) ${order()} 1`,
      () => `${field('text')}.${random.pick('startsWith', 'endsWith', 'contains')}("a")`,
      () => `${random.pick(field('text'), field('number'))} in ${random.pick('["a", "b"]', '[1, 2]', '[1.5]')}`,
      () => `"a" in ${random.pick(field('list'), field('map'), 'observed.resources')}`,
      ...(depth > 0 ? [() => `!(${test(depth - 1)})`] : []),
      ...Array(depth * 2).fill(() => `(${test(depth - 1)}) ${random.pick('&&', '||')} (${test(depth - 1)})`),
    )()
  return {
    input: { rules: [{ sequence: ['a', 'b'], condition: test(2) }] },
    xr: { ...XR, spec: fields() },
    context: { 'a/b': fields() },
    observed: random.some(['a'], 0.9, () => ({ resource: fields() })),
    desired: { a: {}, b: { resource: fields() } },
  }
}

function source(random: Random) {
  const label = () => ({
    key: random.pick('tier', 'zone'),
    type: random.pick('Value', 'FromCompositeFieldPath', undefined),
    value: 'given',
    valueFromFieldPath: random.chance(0.85) ? 'spec.text' : random.pick('spec.missing', 'spec.number'),
    fromFieldPathPolicy: random.pick('Optional', 'Required', undefined),
  })
  return {
    type: random.pick('Reference', 'Selector', 'Selector', undefined),
    ref: { name: 'one' },
    selector: {
      matchLabels: random.list(0, 2, label),
      ...random.some(['minMatch', 'maxMatch'], 0.25, () => random.pick(0, 1, 2)),
      sortByFieldPath: random.pick('weight', 'data.a', 'missing', undefined),
    },
  }
}

function policy(random: Random) {
  return random.maybe(0.6, () => ({ resolution: random.pick('Optional', 'Required') }))
}

function surroundings(random: Random, asked: [name: string, type: string | undefined][]): Call {
  const object = () => ({
    metadata: { name: random.text() },
    weight: random.maybe(0.8, () => random.number()),
    data: random.maybe(0.97, () => random.map(3)),
  })
  const count = (type: string | undefined) =>
    type === 'Selector' ? random.pick(0, 1, 1, 2, 4) : random.pick(0, 1, 1, 1, 1)
  const answers = asked.map(([name, type]) => [name, Array.from({ length: count(type) }, object)])
  return {
    xr: { ...XR, spec: { text: random.text(), number: 1 } },
    context: random.maybe(0.5, () => ({ 'apiextensions.crossplane.io/environment': random.map(3), other: 1 })),
    required: random.maybe(0.85, () => Object.fromEntries(answers.filter(() => random.chance(0.95)))),
  }
}
