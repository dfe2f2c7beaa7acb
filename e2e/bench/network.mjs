// The benchmark workload "network-N".
//   node network.mjs N fresh|steady   prints a RunFunctionRequest in protobuf JSON, without `input`.
// The XR is a namespaced example.org/v1 Network. In `steady` all N composed resources are observed
// and Ready; in `fresh` only the XR is observed. The output is deterministic.
//
// The composition must put exactly this in desired.resources (`spec` is the XR's), each resource
// with apiVersion ec2.aws.m.upbound.io/v1beta1, its kind, spec.forProvider and no other field:
//   vpc         kind VPC,    forProvider { region: spec.region, cidrBlock: spec.cidr, tags: spec.tags }
//   subnet-<i>  kind Subnet, forProvider { region: spec.region, tags: spec.tags,
//                 vpcId: status.atProvider.id of the observed `vpc`,
//                 cidrBlock: `10.${Math.floor(i / 256)}.${i % 256}.0/24`,
//                 availabilityZone: spec.region + 'abc'[i % 3] }      for i = 0 .. spec.count - 2
// It also sets status.vpcId on the desired XR to that same id, and marks a resource READY_TRUE when
// its observed Ready condition is "True". So `steady` yields N ready resources; `fresh`, where the
// id is not known yet, yields only `vpc`, not marked ready, and no status.vpcId.
import { createHash } from 'node:crypto'
import { realpathSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const API_VERSION = 'ec2.aws.m.upbound.io/v1beta1'
const [NAME, NAMESPACE, ACCOUNT, TIME] = ['bench', 'team-a', '123456789012', '2026-01-01T00:00:00Z']
const [REGION, CIDR] = ['us-east-1', '10.0.0.0/8']
const TAGS = { environment: 'production', team: 'platform', 'cost-center': 'cc-1042' }

const hex = (seed, length) => createHash('sha256').update(seed).digest('hex').slice(0, length)
const uid = (seed) => hex(`uid/${seed}`, 32).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
const awsId = (type, key) => `${type}-0${hex(`id/${key}`, 16)}`
const condition = (type, reason) => ({ type, status: 'True', reason, lastTransitionTime: TIME, observedGeneration: 2 })

/** The FieldsV1 set that owns every field of `value`; lists count as atomic. */
const fieldSet = (value) =>
  typeof value !== 'object' || Array.isArray(value)
    ? {}
    : Object.fromEntries(Object.entries(value).map(([key, child]) => [`f:${key}`, fieldSet(child)]))

const managedBy = (manager, operation, owned, extra) => ({
  manager,
  operation,
  apiVersion: API_VERSION,
  time: TIME,
  fieldsType: 'FieldsV1',
  fieldsV1: fieldSet(owned),
  ...extra,
})

/** `applied` is what the composition wrote, and `provided` what a controller added to the metadata. */
function observedMetadata(key, applied, provided, status) {
  const composed = {
    generateName: `${NAME}-`,
    labels: { 'crossplane.io/composite': NAME },
    annotations: { 'crossplane.io/composition-resource-name': key },
    ownerReferences: [
      {
        apiVersion: 'example.org/v1',
        kind: 'Network',
        name: NAME,
        uid: uid(NAME),
        controller: true,
        blockOwnerDeletion: true,
      },
    ],
  }
  return {
    name: `${NAME}-${hex(`name/${key}`, 12)}`,
    namespace: NAMESPACE,
    uid: uid(key),
    resourceVersion: String(parseInt(hex(key, 6), 16)),
    generation: 2,
    creationTimestamp: TIME,
    ...composed,
    ...provided,
    annotations: { ...composed.annotations, ...provided.annotations },
    managedFields: [
      managedBy(`apiextensions.crossplane.io/composed/${hex(NAME, 64)}`, 'Apply', { metadata: composed, ...applied }),
      managedBy('provider', 'Update', { metadata: provided }),
      managedBy('provider', 'Update', { status }, { subresource: 'status' }),
    ],
  }
}

/** A managed resource as the API server returns it once the provider has reconciled it. */
function observedResource(key, kind, forProvider, providerDefaults) {
  const type = kind.toLowerCase()
  const id = awsId(type, key)
  const provided = {
    annotations: {
      'crossplane.io/external-name': id,
      'crossplane.io/external-create-pending': TIME,
      'crossplane.io/external-create-succeeded': TIME,
    },
    finalizers: ['finalizer.managedresource.crossplane.io'],
  }
  const arn = `arn:aws:ec2:${REGION}:${ACCOUNT}:${type}/${id}`
  const status = {
    atProvider: { id, arn, ownerId: ACCOUNT, ...forProvider, ...providerDefaults, tagsAll: TAGS },
    conditions: [condition('Ready', 'Available'), condition('Synced', 'ReconcileSuccess')],
  }
  const metadata = observedMetadata(key, { spec: { forProvider } }, provided, status)
  const spec = {
    forProvider,
    managementPolicies: ['*'],
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
  }
  return { apiVersion: API_VERSION, kind, metadata, spec, status }
}

function observedResources(count) {
  const vpc = observedResource(
    'vpc',
    'VPC',
    { region: REGION, cidrBlock: CIDR, tags: TAGS },
    {
      enableDnsHostnames: false,
      enableDnsSupport: true,
      instanceTenancy: 'default',
      mainRouteTableId: awsId('rtb', 'main'),
      defaultSecurityGroupId: awsId('sg', 'default'),
    },
  )
  const resources = { vpc: { resource: vpc } }
  for (let i = 0; i < count - 1; i++) {
    const forProvider = {
      region: REGION,
      vpcId: vpc.status.atProvider.id,
      cidrBlock: `10.${Math.floor(i / 256)}.${i % 256}.0/24`,
      availabilityZone: REGION + 'abc'[i % 3],
      tags: TAGS,
    }
    const defaults = { availabilityZoneId: `use1-az${(i % 3) + 1}`, mapPublicIpOnLaunch: false, ipv6Native: false }
    resources[`subnet-${i}`] = { resource: observedResource(`subnet-${i}`, 'Subnet', forProvider, defaults) }
  }
  return resources
}

/** Adds to a steady request the Usage that protects the VPC from each subnet, as the API server returns it. */
export function withObservedUsages(request) {
  const { composite, resources } = structuredClone(request.observed)
  const vpc = resources.vpc.resource
  const endOf = ({ apiVersion, kind, metadata }) => ({ apiVersion, kind, resourceRef: { name: metadata.name } })
  for (const [byKey, { resource: subnet }] of Object.entries(resources).filter(([key]) => key !== 'vpc')) {
    const key = `${byKey}_VPC_${vpc.metadata.name}`
    const type = { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage' }
    const reason = `${byKey}.spec.forProvider.vpcId = vpc.status.atProvider.id`
    const spec = { by: endOf(subnet), of: endOf(vpc), reason, replayDeletion: true }
    const provided = {
      annotations: { 'crossplane.io/usage-details': `Subnet/${subnet.metadata.name} uses VPC/${vpc.metadata.name}` },
      finalizers: ['usage.apiextensions.crossplane.io'],
    }
    const status = { conditions: [condition('Ready', 'Available')] }
    const metadata = observedMetadata(key, { spec }, provided, status)
    metadata.ownerReferences = [
      ...metadata.ownerReferences,
      { apiVersion: API_VERSION, kind: 'Subnet', name: subnet.metadata.name, uid: subnet.metadata.uid },
    ]
    resources[key] = { resource: { ...type, metadata, spec, status } }
    composite.resource.spec.crossplane.resourceRefs.push({ ...type, name: metadata.name })
  }
  return { ...request, observed: { composite, resources } }
}

/** Builds the RunFunctionRequest (protobuf JSON, no `input`) for network-`count`. */
export function networkRequest(count, state) {
  if (!Number.isInteger(count) || count < 1 || count > 65537)
    throw new RangeError('N must be an integer from 1 to 65537')
  if (state !== 'fresh' && state !== 'steady') throw new RangeError('the state must be fresh or steady')
  const xr = {
    apiVersion: 'example.org/v1',
    kind: 'Network',
    metadata: { name: NAME, namespace: NAMESPACE, uid: uid(NAME), generation: 2, creationTimestamp: TIME },
    spec: { region: REGION, cidr: CIDR, count, tags: TAGS, crossplane: { compositionRef: { name: 'network' } } },
  }
  const observed = { composite: { resource: xr } }
  if (state === 'steady') {
    observed.resources = observedResources(count)
    xr.spec.crossplane.resourceRefs = Object.values(observed.resources).map(({ resource }) => ({
      apiVersion: API_VERSION,
      kind: resource.kind,
      name: resource.metadata.name,
    }))
    xr.status = {
      vpcId: awsId('vpc', 'vpc'),
      conditions: [condition('Synced', 'ReconcileSuccess'), condition('Ready', 'Available')],
    }
  }
  const capabilities = ['CAPABILITIES', 'REQUIRED_RESOURCES', 'CREDENTIALS', 'CONDITIONS', 'REQUIRED_SCHEMAS'].map(
    (name) => `CAPABILITY_${name}`,
  )
  // The round trip leaves no object shared, so a caller may edit the result.
  return JSON.parse(
    JSON.stringify({
      meta: { tag: hex(`network-${count}/${state}`, 64), capabilities },
      observed,
      desired: {},
      context: {},
    }),
  )
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  try {
    console.log(JSON.stringify(networkRequest(Number(process.argv[2]), process.argv[3])))
  } catch (error) {
    console.error(`${error.message}\nusage: node network.mjs N fresh|steady`)
    process.exitCode = 2
  }
}
