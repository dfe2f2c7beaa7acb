import { readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError, type Manifest, parseValue, readManifests, readText } from '@crossweave/pipeline/files'
import type { Step, Surroundings } from '@crossweave/pipeline/render'
import type { JsonObject } from '@crossweave/proto'
import type { Track } from '../watch.ts'
import type { InputFlags } from './flags.ts'
import type { Functions, Runtime } from './functions.ts'
import { runtimeOf } from './runtime.ts'
import { readTargets } from './targets.ts'

/** What a command has while it runs. */
export interface Session {
  functions: Functions
  track: Track
  /** Called before each call of a function. */
  onCall?(step: Step, runtime: Runtime): void
}

export function loadSurroundings(functionsPath: string | undefined, flags: InputFlags, session: Session): Surroundings {
  const { requiredResources = [], extraResources = [], functionCredentials = [], contextFiles = {} } = flags
  const required = [...requiredResources, ...extraResources, ...functionCredentials]
  session.track(functionsPath, flags.requiredSchemas, ...required, ...Object.values(contextFiles))
  const functions = functionsPath === undefined ? [] : readFunctions(functionsPath)
  const context = [
    ...Object.entries(contextFiles).map(([key, file]) => [key, parseValue(readText(file), file)]),
    ...Object.entries(flags.contextValues ?? {}).map(([key, text]) => [
      key,
      parseValue(text, `--context-values ${key}`),
    ]),
  ]
  const overrides = { annotations: flags.functionAnnotations, targets: readTargets(flags.function) }
  return {
    required: required.flatMap(readManifests),
    schemas: flags.requiredSchemas === undefined ? [] : readSchemas(flags.requiredSchemas),
    context: Object.fromEntries(context),
    async run(step, request) {
      const runtime = runtimeOf(step, functions, overrides)
      if ('entry' in runtime) session.track(dirname(runtime.entry))
      const { timeout = 60_000 } = flags
      const signal = AbortSignal.timeout(timeout)
      session.onCall?.(step, runtime)
      try {
        return await session.functions.run(runtime, step, request, signal)
      } finally {
        // biome-ignore lint/correctness/noUnsafeFinally: whatever an aborted call gave, the cause is the limit.
        if (signal.aborted) throw new Error(`step "${step.name}" did not answer within ${timeout / 1000} s (--timeout)`)
      }
    },
  }
}

function readFunctions(path: string): Manifest[] {
  const all = readManifests(path)
  const functions = all.filter(({ value }) => value.kind === 'Function')
  if (functions.length > 0 || !all[0]) return functions
  throw new InputError(`expected Functions, but found ${all[0].value.kind ?? 'no kind'}`, all[0].placeOf(['kind']))
}

export function readSchemas(path: string): JsonObject[] {
  const nested = statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(path, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'))
    : []
  const manifests = (nested.length > 0 ? nested.sort().map((name) => join(path, name)) : [path]).flatMap(readManifests)
  const wrong = manifests.find(({ value }) => !value.components && !value.openapi)
  if (!wrong) return manifests.map(({ value }) => value)
  const reason = 'expected an OpenAPI v3 document, as from kubectl get --raw /openapi/v3/apis/GROUP/VERSION'
  throw new InputError(reason, wrong.placeOf())
}
