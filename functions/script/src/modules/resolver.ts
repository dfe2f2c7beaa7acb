import { createRequire } from 'node:module'
import { isAbsolute } from 'node:path'
import type { ModuleResolver, Prepare } from '@crossweave/composite/host'
import type { ClusterModules } from './cluster-modules.ts'
import { ClusterStore, twoSources } from './cluster-store.ts'
import { DiskStore } from './disk-store.ts'
import type { ImportKind } from './lookup.ts'

export interface ModuleSettings {
  composites: string | undefined
  modulePaths: readonly string[]
  nativeModules: readonly string[]
}

/** Gives the resolver for one call, which sees the cluster as it was when the call began. */
export type Modules = (cluster: ClusterModules | undefined) => ModuleResolver

export function createModules(settings: ModuleSettings, prepare: Prepare): Modules {
  const disk = new DiskStore(settings.modulePaths)
  const natives = new Map<string, unknown>()
  const loadNative = (id: string) => {
    if (!natives.has(id))
      natives.set(
        id,
        prepare(() => createRequire(id)(id)),
      )
    return natives.get(id)
  }
  let store: ClusterStore | undefined
  return (cluster) => {
    if (cluster !== store?.modules) store = cluster && new ClusterStore(cluster)
    disk.lookAgain()
    return { resolve: createResolve(settings, disk, store, loadNative), prepare }
  }
}

function createResolve(
  settings: ModuleSettings,
  disk: DiskStore,
  cluster: ClusterStore | undefined,
  loadNative: (id: string) => unknown,
): ModuleResolver['resolve'] {
  function locate(specifier: string, importer: string | undefined, kind: ImportKind): string | undefined {
    const placed = importer !== undefined && /^(\.\.?(\/|$)|#)/.test(specifier)
    if (importer !== undefined && ClusterStore.holds(importer)) {
      if (placed) return cluster?.find(specifier, kind, importer)
    } else if (importer !== undefined) {
      const path = disk.findFrom(importer, specifier, kind)
      if (path || placed) return path
    }
    // No source outranks another: deleting the winner would silently put other code in its place.
    const paths = disk.findAll(specifier, kind)
    const id = cluster?.find(specifier, kind)
    const sources = cluster && id ? [...paths, cluster.describe(id)] : paths
    if (sources.length > 1) throw twoSources(specifier, sources)
    return paths[0] ?? id
  }

  function notFound(specifier: string, importer: string | undefined): Error {
    const places = [...settings.modulePaths, ...(cluster ? ['the watched objects'] : [])]
    const where = places.length === 0 || (importer && specifier.startsWith('.')) ? '' : ` in ${places.join(' or ')}`
    const message = `Cannot find module '${specifier}'${importer ? `, imported by ${importer},` : ''}${where}`
    // Packages test for this code to tell that an optional dependency is absent.
    return Object.assign(new Error(message.replace(/,$/, '')), { code: 'MODULE_NOT_FOUND' })
  }

  return (specifier, importer, kind) => {
    if (importer === undefined && specifier === settings.composites) return disk.read(specifier)
    if (isAbsolute(specifier)) throw new Error(`Cannot import '${specifier}': use a name or a relative path`)
    const id = locate(specifier, importer, kind)
    if (!id) throw notFound(specifier, importer)
    if (cluster && ClusterStore.holds(id)) return cluster.read(id)
    if (!settings.nativeModules.some((pattern) => namesPackage(pattern, specifier))) return disk.read(id)
    return { native: loadNative(id) }
  }
}

/** A pattern is a package's name, or the start of one followed by `*`. */
function namesPackage(pattern: string, specifier: string): boolean {
  if (specifier.startsWith('.')) return false
  if (pattern.endsWith('*')) return specifier.startsWith(pattern.slice(0, -1))
  return specifier === pattern || specifier.startsWith(`${pattern}/`)
}
