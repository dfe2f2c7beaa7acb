import { isUtf8 } from 'node:buffer'
import { INPUT_API_VERSION, INPUT_KIND } from '../input-type.ts'
import { type ClusterFile, MODULE_LABEL, type WatchedKind } from './cluster-modules.ts'

type Tree = Record<string, unknown>

export interface WatchedObject {
  metadata: { name: string; namespace?: string; resourceVersion?: string; labels?: Record<string, string> }
  data?: Tree
  binaryData?: Tree
  spec?: { pipeline?: { input?: { apiVersion?: unknown; kind?: unknown; modules?: unknown } }[] }
}

interface Kind {
  apiVersion: string
  kind: string
  namespaced: boolean
  trees(object: WatchedObject): unknown[]
}

export const KINDS: Record<WatchedKind, Kind> = {
  configmaps: {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    namespaced: true,
    trees: ({ data, binaryData }) => [data, decoded(binaryData)],
  },
  secrets: { apiVersion: 'v1', kind: 'Secret', namespaced: true, trees: ({ data }) => [decoded(data)] },
  environmentconfigs: {
    apiVersion: 'apiextensions.crossplane.io/v1beta1',
    kind: 'EnvironmentConfig',
    namespaced: false,
    trees: ({ data }) => [data],
  },
  compositions: {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    namespaced: false,
    trees: ({ spec }) =>
      (spec?.pipeline ?? []).map(({ input }) =>
        input?.apiVersion === INPUT_API_VERSION && input.kind === INPUT_KIND ? input.modules : undefined,
      ),
  },
}

export function originOf(kind: WatchedKind, { metadata }: WatchedObject): string {
  return `${KINDS[kind].kind} ${metadata.namespace ? `${metadata.namespace}/` : ''}${metadata.name}`
}

/** The files that a labelled object holds, and the paths of the entries that can be no file. */
export function filesOf(kind: WatchedKind, object: WatchedObject): { files: ClusterFile[]; ignored: string[] } {
  const files: ClusterFile[] = []
  const ignored: string[] = []
  const origin = originOf(kind, object)
  const walk = (folder: string, tree: unknown) => {
    for (const [name, value] of isTree(tree) ? Object.entries(tree) : []) {
      const path = folder ? `${folder}/${name}` : name
      // An object may not reach out of the folder that its label gives it.
      if (name.split(/[/\\]/).some((segment) => /^\.{0,2}$/.test(segment))) ignored.push(path)
      else if (isTree(value)) walk(path, value)
      else
        files.push({ path, origin, secret: kind === 'secrets', source: typeof value === 'string' ? value : undefined })
    }
  }
  const folder = object.metadata.labels?.[MODULE_LABEL]
  if (folder !== undefined) for (const tree of KINDS[kind].trees(object)) walk(folder, tree)
  return { files, ignored }
}

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function decoded(data: Tree = {}): Tree {
  const text = (value: unknown) => {
    const bytes = Buffer.from(String(value ?? ''), 'base64')
    return isUtf8(bytes) ? bytes.toString() : undefined
  }
  return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, text(value)]))
}
