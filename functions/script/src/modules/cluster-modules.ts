/** Marks an object as holding modules. Its value is the folder that they are in, or empty for none. */
export const MODULE_LABEL = 'crossweave.fn.crossplane.io/module'

export const WATCHED_KINDS = ['configmaps', 'secrets', 'environmentconfigs', 'compositions'] as const
export type WatchedKind = (typeof WATCHED_KINDS)[number]

export interface ClusterFile {
  /** Such as `acme/network.ts`. */
  path: string
  /** Such as `ConfigMap team-a/helpers`. */
  origin: string
  secret: boolean
  /** Absent when the entry is not text. It still takes its path, so that importing it fails and says why. */
  source?: string
}

/** What the watches hold at one moment. It is replaced, never changed. */
export interface ClusterModules {
  files: readonly ClusterFile[]
  /** Why `files` cannot be trusted to be complete, if so. */
  unsynced?: string
}
