import { CLOUD } from './cloud.ts'

const GROUP = 'e2e.example.org'
const open = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }

/** One XR kind for each scope, with the version of the cloud's kinds that it composes. */
export const SCOPES = {
  namespaced: { kind: 'App', scope: 'Namespaced', cloud: CLOUD.Namespaced },
  'cluster-scoped': { kind: 'ClusterApp', scope: 'Cluster', cloud: CLOUD.Cluster },
  legacy: { kind: 'XLegacyApp', claim: 'LegacyApp', cloud: CLOUD.Cluster },
}
export type ScopeName = keyof typeof SCOPES

export const PLATFORM = `${GROUP}/v1`

export function xrdFor({ kind, scope, claim }: { kind: string; scope?: string; claim?: string }) {
  const names = (each: string) => ({ kind: each, plural: `${each.toLowerCase()}s` })
  const properties = {
    spec: { type: 'object', properties: { parameters: open } },
    status: { type: 'object', properties: { outputs: open } },
  }
  return {
    apiVersion: `apiextensions.crossplane.io/${scope ? 'v2' : 'v1'}`,
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${names(kind).plural}.${GROUP}` },
    spec: {
      group: GROUP,
      names: names(kind),
      ...(scope ? { scope } : { claimNames: names(claim) }),
      versions: [
        { name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema: { type: 'object', properties } } },
      ],
    },
  }
}
