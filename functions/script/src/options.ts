import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Logger, ServerSizes } from '@crossweave/runner'
import { compositesPath } from './composites.ts'
import type { PoolLimits } from './limits.ts'
import { WATCHED_KINDS, type WatchedKind } from './modules/cluster-modules.ts'
import type { ScriptSettings } from './script-runner.ts'

export interface FunctionOptions extends Partial<PoolLimits>, Partial<ServerSizes> {
  /** The file of a module of composite classes, which serve the steps that bring no script. */
  composites?: string | URL
  /** Folders from which scripts import shared modules and npm packages. */
  modulePaths?: readonly string[]
  /** Packages that Node loads itself, once and uncompiled, such as `@aws-sdk/*`. */
  nativeModules?: readonly string[]
  /** The kinds of labelled objects from which scripts import shared modules. */
  watchModules?: readonly WatchedKind[]
  /** The only namespaces whose ConfigMaps and Secrets are watched. @default all */
  watchNamespaces?: readonly string[]
  /** Lets a step take its script from the composite resource, whose author may then run any code. */
  allowInlined?: boolean
  /** Composes for Crossplane v1 where the request cannot tell. */
  crossplaneV1?: boolean
  /** Adds each held resource to the context, with text in place of each unknown. */
  renderUnknowns?: boolean
  /** With `none`, scripts run in this process, where nothing can stop a loop or limit memory. @default 'pool' */
  isolation?: 'pool' | 'none'
  /** For what happens outside any call. */
  logger?: Logger
}

/** Checks the options that say where scripts come from. */
export function scriptSettings(options: FunctionOptions): ScriptSettings {
  const { modulePaths = [], nativeModules = [], watchModules = [], watchNamespaces = [] } = options
  for (const path of modulePaths) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`The module path ${path} is not a folder`)
    }
  }
  for (const kind of watchModules) {
    if (!WATCHED_KINDS.includes(kind)) {
      throw new Error(`Modules cannot be watched in "${kind}": the kinds are ${WATCHED_KINDS.join(', ')}`)
    }
  }
  for (const namespace of watchNamespaces) {
    if (!/^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/.test(namespace)) throw new Error(`"${namespace}" is not a namespace's name`)
  }
  if (watchNamespaces.length > 0 && !watchModules.some((kind) => kind === 'configmaps' || kind === 'secrets')) {
    throw new Error('--watch-namespace limits ConfigMaps and Secrets, but --watch-modules names neither')
  }
  return {
    composites: options.composites === undefined ? undefined : compositesPath(options.composites),
    modulePaths: [...new Set(modulePaths.map((path) => resolve(path)))],
    nativeModules,
    watching: watchModules.length > 0,
    allowInlined: options.allowInlined ?? false,
    crossplaneV1: options.crossplaneV1,
    renderUnknowns: options.renderUnknowns,
  }
}
