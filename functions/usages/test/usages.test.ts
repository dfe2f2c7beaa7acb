import { GRAPH_KEY } from '@crossweave/graph'
import { describe, expect, test } from 'vitest'
import { AWS, call, created, edge, MODERN_HOST, mapValues, object, run, wrap, XR } from './support.ts'

const V2 = 'protection.crossplane.io/v1beta1'
const V1 = 'apiextensions.crossplane.io/v1beta1'
const pair = { vpc: object('VPC', 'vpc-1'), subnet: object('Subnet', 'subnet-1') }
const graph = { edges: [edge('subnet', 'vpc', 'spec.forProvider.vpcId')] }
const KEY = 'subnet_VPC_vpc-1'

test("a Usage has function-pythonic's key and fields, and nothing else changes", async () => {
  const { usages, response } = await run({ observed: pair, graph })
  expect(usages).toEqual({
    [KEY]: {
      apiVersion: V2,
      kind: 'ClusterUsage',
      spec: {
        by: { apiVersion: AWS, kind: 'Subnet', resourceRef: { name: 'subnet-1' } },
        of: { apiVersion: AWS, kind: 'VPC', resourceRef: { name: 'vpc-1' } },
        reason: 'spec.forProvider.vpcId = status.atProvider.id',
        replayDeletion: true,
      },
    },
  })
  expect(response.context).toEqual({ [GRAPH_KEY]: graph })
  expect(response.desired.composite).toBeUndefined()
})

test('a Usage is ready once it is observed to be, and S14: a settled XR has no events or requirements', async () => {
  const first = await run({ observed: pair, graph })
  expect(first.response.desired.resources[KEY].ready).toBeUndefined()
  const { response, usages } = await run({ observed: { ...pair, ...created(first.usages) }, graph })
  expect(response.desired.resources[KEY].ready).toBe('READY_TRUE')
  expect(usages).toEqual(first.usages)
  expect(response.results).toBeUndefined()
  expect(response.requirements).toBeUndefined()
})

test("an XR on its way to Ready is run again soon, as its circuit breaker may hide its resources' changes", async () => {
  const first = await run({ observed: pair, graph })
  const ttlWith = async (statuses) => {
    const conditions = Object.entries(statuses).map(([type, status]) => ({ type, status }))
    const observed = { ...pair, ...created(first.usages) }
    return (await run({ xr: { ...XR.cluster, status: { conditions } }, observed, graph })).response.meta.ttl
  }
  expect(first.response.meta.ttl).toBe('10s')
  expect(await ttlWith({ Responsive: 'False', Ready: 'False' })).toBe('10s')
  expect(await ttlWith({ Responsive: 'False', Ready: 'True' })).toBe('60s')
  expect(await ttlWith({ Responsive: 'True', Ready: 'False' })).toBe('60s')
})

test('a Usage that was edited by hand is mended in place', async () => {
  const { usages } = await run({ observed: pair, graph })
  const edited = structuredClone(created(usages))
  edited[KEY].spec.of.resourceRef.name = 'another'
  expect((await run({ observed: { ...pair, ...edited }, graph })).usages).toEqual(usages)
})

describe('S10: one lasting Usage for each pair', () => {
  const helm = { apiVersion: 'helm.crossplane.io/v1beta1' }
  const kubernetes = { apiVersion: 'kubernetes.crossplane.io/v1alpha1' }
  const observed = {
    helm: object('ProviderConfig', 'cluster', helm),
    kubernetes: object('ProviderConfig', 'cluster', kubernetes),
    a: object('Release', 'a-1', helm),
    b: object('Release', 'b-1', helm),
    c: object('Release', 'c-1', helm),
    d: object('Object', 'd-1', kubernetes),
  }
  const edges = [
    edge('a', 'helm', 'z'),
    edge('a', 'helm', 'y'),
    edge('b', 'helm'),
    edge('c', 'helm'),
    edge('d', 'kubernetes'),
  ]
  const keys = ['a', 'b', 'c', 'd'].map((by) => `${by}_ProviderConfig_cluster`)

  test('two fields share a Usage, and a pair with an end that is not live has none', async () => {
    const result = await run({ observed, graph: { edges: [...edges, edge('later', 'helm'), edge('a', 'later')] } })
    expect(result.keys).toEqual(keys)
    expect(result.reasons[keys[0]]).toBe('y = status.atProvider.id\nz = status.atProvider.id')
    expect(result.usages[keys[3]].spec.of.apiVersion).toBe(kubernetes.apiVersion)
    expect(result.messages).toEqual([])
  })

  test.each([
    ['turns unready', { conditions: [{ type: 'Ready', status: 'False' }] }],
    ['loses its status', {}],
  ])('they come back unchanged when every end %s', async (_, status) => {
    const { usages } = await run({ observed, graph: { edges } })
    const later = { ...mapValues(observed, (resource) => ({ ...resource, status })), ...created(usages) }
    expect((await run({ observed: later, graph: { edges } })).usages).toEqual(usages)
  })

  test('the API group tells colliding keys apart', async () => {
    const result = await run({ observed, graph: { edges: [edge('a', 'helm'), edge('a', 'kubernetes')] } })
    expect(result.keys).toEqual([
      'a_ProviderConfig.helm.crossplane.io_cluster',
      'a_ProviderConfig.kubernetes.crossplane.io_cluster',
    ])
    const alone = await run({
      observed: { ...observed, ...created(result.usages) },
      graph: { edges: [edge('a', 'helm')] },
    })
    expect(alone.keys).toEqual(['a_ProviderConfig.helm.crossplane.io_cluster'])
  })

  test('a collision that arises later replaces no Usage', async () => {
    const { usages } = await run({ observed, graph: { edges: [edge('a', 'kubernetes')] } })
    const both = { edges: [edge('a', 'helm'), edge('a', 'kubernetes')] }
    const result = await run({ observed: { ...observed, ...created(usages) }, graph: both })
    expect(result.keys).toEqual(['a_ProviderConfig.helm.crossplane.io_cluster', keys[0]])
    expect(result.usages[keys[0]]).toEqual(usages[keys[0]])
  })
})

describe('S11: the Usage fits the scope', () => {
  const inNamespace = (kind, namespace) => object(kind, 'x', { metadata: namespace && { namespace } })
  const scoped = (xr, by, of, rest) =>
    run({ xr: XR[xr], observed: { vpc: inNamespace('VPC', of), subnet: inNamespace('Subnet', by) }, graph, ...rest })
  const _ = undefined
  const modern = { capabilities: MODERN_HOST }

  test.each([
    ['legacy', _, _, {}, [V1, 'Usage', _, _]],
    ['legacy', _, _, modern, [V2, 'ClusterUsage', _, _]],
    ['legacy', _, _, { input: { usageVersion: 'v2' } }, [V2, 'ClusterUsage', _, _]],
    ['legacy', _, _, { ...modern, input: { usageVersion: 'v1' } }, [V1, 'Usage', _, _]],
    ['legacy', 'a', 'a', modern, [V2, 'Usage', 'a', _]],
    ['cluster', _, _, {}, [V2, 'ClusterUsage', _, _]],
    ['cluster', 'a', 'a', {}, [V2, 'Usage', 'a', _]],
    ['cluster', 'a', 'b', {}, [V2, 'Usage', 'a', 'b']],
    ['cluster', 'a', _, {}, [V2, 'Usage', 'a', '']],
    ['cluster', _, 'b', {}, [V2, 'Usage', 'b', _]],
    ['namespaced', 'a', 'a', {}, [V2, 'Usage', _, _]],
    ['namespaced', 'a', 'a', { input: { usageVersion: 'v1' } }, [V2, 'Usage', _, _]],
    ['namespaced', 'a', 'b', {}, [V2, 'Usage', _, 'b']],
    ['namespaced', 'a', _, {}, [V2, 'Usage', _, '']],
    ['namespaced', _, 'a', {}, [V2, 'Usage', _, _]],
  ])('%s XR, by in %s, of in %s, %j', async (xr, by, of, rest, expected) => {
    const { usages, keys } = await scoped(xr, by, of, rest)
    expect(keys).toEqual([of ? `subnet_VPC_${of}_x` : 'subnet_VPC_x'])
    const { apiVersion, kind, metadata, spec } = usages[keys[0]]
    expect([apiVersion, kind, metadata?.namespace, spec.of.resourceRef.namespace]).toEqual(expected)

    const live = created(usages, XR[xr].metadata.namespace)
    const observed = { vpc: inNamespace('VPC', of), subnet: inNamespace('Subnet', by), ...live }
    const again = await run({ xr: XR[xr], observed, graph, ...rest })
    expect([again.usages, again.messages, again.response.requirements]).toEqual([usages, [], undefined])
  })

  test.each([
    ['namespaced', 'b', 'a', "outside the XR's namespace"],
    ['legacy', 'a', _, 'v1 Usage cannot name a namespaced resource'],
  ])('%s XR, by in %s, of in %s: a warning names the pair', async (xr, by, of, why) => {
    const { keys, messages } = await scoped(xr, by, of)
    expect(keys).toEqual([])
    expect(messages).toEqual([expect.stringMatching(new RegExp(`subnet uses vpc, but .*${why}`))])
  })

  test('an observed Usage keeps its kind after Crossplane is upgraded', async () => {
    const { usages } = await run({ xr: XR.legacy, observed: pair, graph })
    const result = await run({ xr: XR.legacy, observed: { ...pair, ...created(usages) }, graph, ...modern })
    expect(result.usages[KEY].apiVersion).toBe(V1)
  })

  test('the key has a namespace only if the composition wrote one', async () => {
    const desired = { vpc: { apiVersion: AWS, kind: 'VPC' }, subnet: { apiVersion: AWS, kind: 'Subnet' } }
    expect((await scoped('namespaced', 'a', 'a', { desired })).keys).toEqual(['subnet_VPC_x'])
  })

  test('a Usage that lacks the empty namespace is mended in place', async () => {
    const observed = { vpc: inNamespace('VPC'), subnet: inNamespace('Subnet', 'a') }
    const { usages } = await run({ observed, graph })
    const broken = structuredClone(created(usages))
    delete broken.subnet_VPC_x.spec.of.resourceRef.namespace
    expect((await run({ observed: { ...observed, ...broken }, graph })).usages).toEqual(usages)
  })
})

describe('required resources', () => {
  const shared = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'shared', name: 'cidrs' }

  test('get a Usage keyed with their namespace', async () => {
    const observed = { subnet: object('Subnet', 's', { metadata: { namespace: 'a' } }) }
    const { usages } = await run({ xr: XR.namespaced, observed, graph: { edges: [edge('subnet', shared)] } })
    expect(usages.subnet_ConfigMap_shared_cidrs.spec.of.resourceRef).toEqual({ name: 'cidrs', namespace: 'shared' })
  })

  test('keep it while the requirement is unanswered', async () => {
    const { usages } = await run({ observed: pair, graph: { edges: [edge('subnet', shared)] } })
    const waits = [{ by: 'subnet', to: 'spec.forProvider.id', of: { requirement: 'cidrs' }, from: 'data.a' }]
    const observed = { ...pair, ...created(usages) }
    expect((await run({ observed, graph: { edges: [], waits } })).usages).toEqual(usages)
    expect((await run({ observed, graph: { edges: [] } })).usages).toEqual({})
  })

  test('the XR, its owner and the dependent itself get none, as nothing could then be deleted', async () => {
    const owner = { apiVersion: 'example.org/v1', kind: 'Platform', name: 'p' }
    const xr = { ...XR.cluster, metadata: { name: 'app', ownerReferences: [owner] } }
    const targets = [
      owner,
      { apiVersion: 'example.org/v1', kind: 'App', name: 'app' },
      { apiVersion: AWS, kind: 'VPC', name: 'vpc-1' },
    ]
    expect((await run({ xr, observed: pair, graph: { edges: targets.map((of) => edge('vpc', of)) } })).keys).toEqual([])
  })
})

describe('cycles', () => {
  const observed = mapValues({ a: 0, b: 0, c: 0, base: 0, top: 0 }, (_, key) => object('Thing', key))

  test('are printed, and only the edges outside them are protected', async () => {
    const edges = [
      edge('b', 'c'),
      edge('c', 'a'),
      edge('a', 'b'),
      edge('a', 'base'),
      edge('top', 'a'),
      edge('top', 'top'),
    ]
    const { keys, response } = await run({ observed, graph: { edges } })
    expect(keys).toEqual(['a_Thing_base', 'top_Thing_a'])
    expect(response.results).toEqual([
      {
        severity: 'SEVERITY_WARNING',
        reason: 'DependencyCycle',
        message: expect.stringContaining('a -> b -> c -> a; top -> top'),
      },
    ])
  })

  test('are not closed with a Usage that the user composed', async () => {
    const { usages } = await run({ observed, graph: { edges: [edge('a', 'b')] } })
    const { keys, messages } = await run({
      observed,
      desired: { ...observed, mine: usages.a_Thing_b },
      graph: { edges: [edge('b', 'a')] },
    })
    expect([keys, messages]).toEqual([[], [expect.stringContaining('a -> b -> a')]])
  })

  test('are not closed with a Usage that would stay for an unready end, or in a draft', async () => {
    const { usages } = await run({ observed, graph: { edges: [edge('a', 'b')] } })
    const later = {
      ...observed,
      a: { ...observed.a, status: { conditions: [{ type: 'Ready', status: 'False' }] } },
      ...created(usages),
    }
    const edges = [edge('b', 'a')]
    expect((await run({ observed: later, graph: { edges } })).keys).toEqual(['b_Thing_a'])
    const draft = [{ of: { resource: 'a' }, from: 'status.x' }]
    expect((await run({ observed: later, graph: { edges, draft } })).keys).toEqual(['a_Thing_b'])
  })
})

describe('Usages that the user composed', () => {
  test('pass through, and their pair gets no second one', async () => {
    const { usages } = await run({ observed: pair, graph })
    const mine = { ...usages[KEY], spec: { ...usages[KEY].spec, replayDeletion: false } }
    const { response } = await run({ observed: { ...pair, ...created({ mine }) }, desired: { ...pair, mine }, graph })
    expect(response.desired.resources).toEqual(wrap({ ...pair, mine }))
  })

  test('go when the user drops them', async () => {
    const { usages } = await run({ observed: pair, graph })
    const observed = { ...pair, ...created({ mine: usages[KEY] }) }
    expect((await run({ observed, desired: {} })).response.desired?.resources).toBeUndefined()
  })

  test('a resource whose key looks like a Usage is not overwritten', async () => {
    const { keys } = await run({ observed: pair, desired: { ...pair, [KEY]: object('Thing', 't') }, graph })
    expect(keys).toEqual(['subnet_VPC.ec2.aws.upbound.io_vpc-1'])
  })
})

test('the XR is not ready while anything is held, whatever an earlier step said', async () => {
  const composite = { resource: { status: { a: 1 } }, ready: 'READY_TRUE' }
  const context = { [GRAPH_KEY]: { edges: [], held: [{ resource: 'subnet' }] } }
  const response = await call({ desired: { composite }, context })
  expect(response.desired.composite).toEqual({ ...composite, ready: 'READY_FALSE' })
})

test('a resource that opted out in its script gets no Usage', async () => {
  expect((await run({ observed: pair, graph: { ...graph, unprotected: ['subnet'] } })).keys).toEqual([])
})

test('a malformed graph is fatal, and says where', async () => {
  const { response } = await run({ observed: pair, graph: { edges: [{ by: 'subnet', of: 'vpc', fields: [] }] } })
  expect(response.results).toEqual([
    {
      severity: 'SEVERITY_FATAL',
      message: expect.stringContaining('graph.edges[0].of must be an object, but is a string'),
    },
  ])
})

test('keys such as __proto__ are data, and the order of a request does not matter', async () => {
  const entries = ['__proto__', 'constructor', 'z'].map((key, i) => [key, object('Thing', `t${i}`)])
  const edges = [edge('constructor', 'z'), edge('z', '__proto__')]
  const one = await run({ observed: Object.fromEntries(entries), graph: { edges } })
  const other = await run({ observed: Object.fromEntries(entries.toReversed()), graph: { edges: edges.toReversed() } })
  expect(one.keys).toContain('constructor_Thing_t2')
  expect(JSON.stringify(other.usages)).toBe(JSON.stringify(one.usages))
})

test('an edge needs no fields', async () => {
  const { reasons } = await run({ observed: pair, graph: { edges: [{ by: 'subnet', of: { resource: 'vpc' } }] } })
  expect(reasons).toEqual({ [KEY]: 'Declared as a dependency' })
})

test('any capability proves Crossplane v2', async () => {
  const { usages } = await run({ xr: XR.legacy, observed: pair, graph, capabilities: ['CAPABILITY_CONDITIONS'] })
  expect(usages[KEY].kind).toBe('ClusterUsage')
})

test('a declared Usage goes with its edge, although its ends report no status', async () => {
  const { usages } = await run({ observed: pair, graph })
  const observed = { ...mapValues(pair, ({ status, ...resource }) => resource), ...created(usages) }
  expect((await run({ observed, graph })).keys).toEqual([KEY])
  expect((await run({ observed, graph: { edges: [] } })).keys).toEqual([])
})
