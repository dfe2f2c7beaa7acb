import type { Step } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'
import type { JsonValue } from '@crossweave/proto'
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
  const named = byName(step.functionName) ?? byName(repository)
  const guessed = byInput(step.input)
  // function-status-transformer takes the same input as ours, so whoever is running that one gets it.
  const builtin = named ?? (guessed === 'status' && isDevelopment ? undefined : guessed)
  if (builtin) return { builtin }
  if (isDevelopment) return { target: annotations[TARGET] || 'localhost:9443' }

  const problem = declared.kind ? 'its Function names no address' : 'no Function of that name was given'
  const reason =
    `"${step.functionName}" is not a Crossweave function, and ${problem}. Crossweave starts no containers: ` +
    `run it yourself with --insecure, and pass a file with its Function, annotated ${RUNTIME}: Development`
  throw new InputError(reason, step.source.manifest.placeOf([...step.source.path, 'functionRef', 'name']))
}

/** The functions of ours that a pipeline seems to use, going by its steps alone. */
export function likelyBuiltins(pipelineOwner: Manifest): BuiltinName[] {
  const steps = getField(pipelineOwner.value, 'spec.pipeline')
  return (Array.isArray(steps) ? steps : []).flatMap((step) => {
    return byName(String(getField(step, 'functionRef.name'))) ?? byInput(getField(step, 'input')) ?? []
  })
}

function byName(name: string): BuiltinName | undefined {
  const [, last] = /(?:^|\/)crossweave[-/](?:function-)?(\w+)$/.exec(name) ?? []
  return BUILTIN_NAMES.find((builtin) => builtin === last)
}

function byInput(input: JsonValue | undefined): BuiltinName | undefined {
  return BY_INPUT.get(`${String(getField(input, 'apiVersion')).split('/')[0]} ${getField(input, 'kind')}`)
}
