import type { Step } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import { getField, metadataOf } from '@crossweave/resource'
import { BUILTIN_NAMES, type BuiltinName } from './builtins.ts'
import type { Runtime } from './functions.ts'

const RUNTIME = 'render.crossplane.io/runtime'
const TARGET = `${RUNTIME}-development-target`

const BY_INPUT = new Map<string, BuiltinName>([
  ['crossweave.fn.crossplane.io Composite', 'script'],
  ['crossweave.fn.crossplane.io Usages', 'usages'],
  ['function-status-transformer.fn.crossplane.io StatusTransformation', 'status'],
])

/** Decides where a step runs. `overrides` are annotations that hold for every Function. */
export function runtimeOf(step: Step, functions: readonly Manifest[], overrides: Record<string, string> = {}): Runtime {
  const declared = functions.find(({ value }) => metadataOf(value).name === step.functionName)?.value ?? {}
  const annotations = { ...metadataOf(declared).annotations, ...overrides }
  const isDevelopment = annotations[RUNTIME] === 'Development'

  const repository = String(getField(declared, 'spec.package') ?? '').replace(/(:[^/@]*)?(@.*)?$/, '')
  const named = BUILTIN_NAMES.find((name) => {
    const pattern = new RegExp(`(^|/)crossweave[-/](function-)?${name}$`)
    return pattern.test(step.functionName) || pattern.test(repository)
  })
  const byInput = BY_INPUT.get(`${String(step.input?.apiVersion).split('/')[0]} ${step.input?.kind}`)
  // function-status-transformer takes the same input as ours, so whoever is running that one gets it.
  const builtin = named ?? (byInput === 'status' && isDevelopment ? undefined : byInput)
  if (builtin) return { builtin }
  if (isDevelopment) return { target: annotations[TARGET] || 'localhost:9443' }

  const problem = declared.kind ? 'its Function names no address' : 'no Function of that name was given'
  const reason =
    `"${step.functionName}" is not a Crossweave function, and ${problem}. Crossweave starts no containers: ` +
    `run it yourself with --insecure, and pass a file with its Function, annotated ${RUNTIME}: Development`
  throw new InputError(reason, step.source.manifest.placeOf([...step.source.path, 'functionRef', 'name']))
}
