import { type Prepare, runPass } from '@crossweave/composite/host'
import type { FunctionRequest, FunctionResponse } from '@crossweave/proto'
import type { Logger } from '@crossweave/runner'
import { ownClassFor } from './composites.ts'
import { findScriptText, parseScriptText } from './find-script.ts'
import type { ClusterModules } from './modules/cluster-modules.ts'
import type { Modules } from './modules/resolver.ts'

/** What running a script depends on besides the request. It is JSON, as a worker gets it on its command line. */
export interface ScriptSettings {
  composites: string | undefined
  modulePaths: readonly string[]
  nativeModules: readonly string[]
  watching: boolean
  allowInlined: boolean
  crossplaneV1: boolean | undefined
  renderUnknowns: boolean | undefined
}

export type ScriptRunner = (
  request: FunctionRequest,
  call: { logger: Logger; signal: AbortSignal; cluster: ClusterModules | undefined },
) => Promise<FunctionResponse>

/** Runs scripts in this process, be it a worker or the caller's own. */
export async function createScriptRunner(
  settings: ScriptSettings,
  prepare: Prepare = (work) => work(),
): Promise<ScriptRunner> {
  const { composites, allowInlined, crossplaneV1, renderUnknowns } = settings
  const modules = await loadModules(settings, prepare)
  return (request, { logger, signal, cluster }) =>
    runPass(request, {
      script: ownClassFor(request, composites) ?? parseScriptText(findScriptText(request, allowInlined)),
      modules: modules(cluster),
      logger,
      signal,
      crossplaneV1,
      renderUnknowns,
    })
}

async function loadModules(settings: ScriptSettings, prepare: Prepare): Promise<Modules> {
  if (settings.watching || settings.composites || settings.modulePaths.length > 0) {
    return (await import('./modules/resolver.ts')).createModules(settings, prepare)
  }
  return () => ({
    prepare,
    resolve(specifier) {
      throw new Error(`Cannot find module '${specifier}': the function has neither --module-path nor --watch-modules`)
    },
  })
}
