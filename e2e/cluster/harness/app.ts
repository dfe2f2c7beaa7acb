import { readFileSync } from 'node:fs'
import { eventually } from '../../support/eventually.ts'
import { CLOUD_TYPES } from './cloud.ts'
import { cluster, createNamespace, kube, USAGE_TYPES } from './cluster.ts'
import { installFromDeploy } from './functions.ts'
import { Journal, record } from './journal.ts'
import { PLATFORM, SCOPES, type ScopeName } from './platform.ts'

await installFromDeploy()

export function scriptStep(file: string) {
  const composite = readFileSync(new URL(`../scripts/${file}`, import.meta.url), 'utf8')
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  return { step: 'compose', functionRef: { name: 'crossweave-script' }, input }
}

export const usagesStep = { step: 'protect', functionRef: { name: 'crossweave-usages' } }

interface AppOptions {
  pipeline: object[]
  /** The script finds them in `spec.parameters`, beside `cloud` and `namespace`. */
  parameters?: object
  spec?: object
  /** Make a legacy XR through a claim. */
  claim?: boolean
}

/** Creates a namespace, a Composition and an XR, all named after the test and the scope. */
export async function createApp(test: string, scopeName: ScopeName, options: AppOptions) {
  const { kind, scope, cloud, claim: claimKind } = SCOPES[scopeName]
  const name = await createNamespace(`${test}-${scopeName}`)
  const type = { apiVersion: PLATFORM, kind }
  await record([type, ...CLOUD_TYPES, ...USAGE_TYPES, { apiVersion: 'v1', kind: 'Secret' }])
  await setPipeline(name, scopeName, options.pipeline, options.spec?.writeConnectionSecretToRef && name)

  const choice = { compositionRef: { name } }
  const parameters = { cloud, namespace: name, ...options.parameters }
  const spec = { parameters, ...(scope ? { crossplane: choice } : choice), ...options.spec }
  if (options.claim && claimKind) {
    const claim = await kube.apply({ ...type, kind: claimKind, metadata: { name, namespace: name }, spec })
    const xr = await eventually(async () => {
      const [bound] = await kube.list(type, `crossplane.io/claim-name=${name}`)
      if (!bound) throw new Error(`the claim ${name} has no XR`)
      return bound
    })
    return { name, xr, claim, journal: new Journal(xr) }
  }
  const xr = await kube.apply({
    ...type,
    metadata: { name, namespace: scope === 'Namespaced' ? name : undefined },
    spec,
  })
  return { name, xr, journal: new Journal(xr) }
}

/** Creates or changes a Composition for the XRs of a scope. */
export async function setPipeline(name: string, scopeName: ScopeName, pipeline: object[], secretsNamespace?: string) {
  await kube.apply({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name },
    spec: {
      compositeTypeRef: { apiVersion: PLATFORM, kind: SCOPES[scopeName].kind },
      mode: 'Pipeline',
      pipeline,
      writeConnectionSecretsToNamespace: secretsNamespace,
    },
  })
  await untilUsable(name)
}

/** An XR that comes before its Composition has been checked starts with a failed reconcile. */
export async function untilUsable(composition: string): Promise<void> {
  await eventually(async () => {
    const type = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'CompositionRevision' }
    const [revision] = await kube.list(type, `crossplane.io/composition-name=${composition}`)
    const conditions = revision?.status?.conditions
    const usable = cluster.v2 ? conditions?.every(({ status }) => status === 'True') : revision
    if (!usable) throw new Error(`the Composition ${composition} is not usable: ${JSON.stringify(conditions)}`)
  })
}
